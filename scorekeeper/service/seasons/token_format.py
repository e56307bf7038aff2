"""The tokens that a season hands out: a table's, an entrant's, an entry's, and one for sign-up.

An entrant's or an entry's token says whose it is, so that checking it needs no search.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.results import PAIR_JOINER
from scorekeeper.season.fixtures import Fixture, fixture_id, takes_part
from scorekeeper.season.merges import key_today
from scorekeeper.season.season import Entry, Season, StoredSeason
from scorekeeper.service.backend import Backend
from scorekeeper.service.tokens import claimed_role, same_secret
from scorekeeper.store.games import GameRow
from scorekeeper.store.leagues import load_roster
from scorekeeper.store.seasons import find_fixture, fixture_of_game

SEASON_ROLES = FIXTURE, ENTRANT, ENTRY, SIGN_UP = ("fixture", "entrant", "entry", "sign_up")


class Holder(NamedTuple):
    """Whose token it is. An entry that has been admitted has the role of its entrant."""

    role: str
    entrant: str = ""
    entry: Entry | None = None


def claimed_kind(token: str) -> str:
    """Return the role that a token says it has, if that is one of a season's."""
    return next((role for role in SEASON_ROLES if token.startswith(f"{role}_")), "")


def fixture_resource(league_id: str, season_id: str, fixture: Fixture) -> str:
    """Name a fixture with its league, since a restored league has its original's fixture ids."""
    return f"{league_id}/{fixture_id(season_id, fixture.number)}"


def fixture_token(backend: Backend, league_id: str, season_id: str, fixture: Fixture) -> str:
    resource = fixture_resource(league_id, season_id, fixture)
    return backend.signer.derive(resource, FIXTURE, fixture.generation)


def sign_up_token(backend: Backend, league_id: str, stored: StoredSeason) -> str:
    generation = stored.season.sign_up.generation
    return backend.signer.derive(f"{league_id}/{stored.id}", SIGN_UP, generation)


def entry_token(backend: Backend, league_id: str, stored: StoredSeason, entry: Entry) -> str:
    role = f"{ENTRY}_{entry.number}"
    return backend.signer.derive(f"{league_id}/{stored.id}", role, entry.generation)


def entrant_token(backend: Backend, league_id: str, stored: StoredSeason, *keys: str) -> str:
    """Derive the token of the first key. Any other is whom it has since been merged into."""
    generation = sum(stored.season.generations.get(key, 0) for key in set(keys))
    role = f"{ENTRANT}_{keys[0].replace(PAIR_JOINER, '.')}"
    return backend.signer.derive(f"{league_id}/{stored.id}", role, generation)


def token_holders(season: Season) -> list[str]:
    """List the entrants who have tokens: all who are in a stage, or have been admitted."""
    staged = (e for stage in season.stages for e in (*stage.plan.listed, *stage.entrants))
    admitted = (entry.entrant for entry in season.sign_up.entries if entry.entrant)
    return list(dict.fromkeys((*staged, *admitted)))


def holder_of(
    backend: Backend, connection: Connection, league_id: str, stored: StoredSeason, token: str
) -> Holder | None:
    """Say whose token this is, if it is the season's sign-up token, an entry's or an entrant's."""
    kind = claimed_kind(token)
    which = claimed_role(token).removeprefix(f"{kind}_")
    holder, expected = Holder(SIGN_UP), sign_up_token(backend, league_id, stored)
    if kind == ENTRY:
        for entry in (each for each in stored.season.sign_up.entries if str(each.number) == which):
            holder = Holder(ENTRANT if entry.entrant else ENTRY, entry.entrant, entry)
            expected = entry_token(backend, league_id, stored, entry)
    elif kind == ENTRANT:
        key, holders = which.replace(".", PAIR_JOINER), token_holders(stored.season)
        today = key if key in holders else _merged_into(connection, league_id, key)
        if today in holders:
            holder = Holder(ENTRANT, today)
            expected = entrant_token(backend, league_id, stored, key, today)
    return holder if same_secret(token, expected) else None


def table_of_game(
    backend: Backend, connection: Connection, row: GameRow, token: str
) -> tuple[str, str] | None:
    """Return the role and season of a token that opens a game as its table's or its entrant's."""
    if row.league_id is None or row.in_hidden_league:
        return None
    of_fixture = fixture_of_game(connection, row.league_id, row.id)
    stored, fixture = find_fixture(connection, row.league_id, of_fixture)
    if not (stored and fixture) or row.id not in fixture.games or row.id in fixture.of_other_sides:
        return None
    if same_secret(token, fixture_token(backend, row.league_id, stored.id, fixture)):
        return FIXTURE, stored.id
    holder = holder_of(backend, connection, row.league_id, stored, token)
    return (ENTRANT, stored.id) if holder and takes_part(fixture, holder.entrant) else None


def has_ended_tokens(old: Season, new: Season) -> bool:
    """Say whether a change to a season may have taken a game away from some token."""
    if old.generations != new.generations or not _admitted(old) <= _admitted(new):
        return True
    now = {fixture.number: fixture for fixture in new.fixtures()}
    changed = ((was, now.get(was.number)) for was in old.fixtures() if was != now.get(was.number))
    return any(was.games and not (f and _openers(was) == _openers(f)) for was, f in changed)


def _admitted(season: Season) -> set[tuple[int, str]]:
    return {(entry.number, entry.entrant) for entry in season.sign_up.entries if entry.entrant}


def _openers(fixture: Fixture) -> object:
    return fixture.generation, [(side.entrants, side.lineup) for side in fixture.sides]


def _merged_into(connection: Connection, league_id: str, key: str) -> str:
    try:
        return key_today(load_roster(connection, league_id), key)
    except Refusal:
        return ""
