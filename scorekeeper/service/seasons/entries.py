"""Sign-up and check-in, and the tokens that entries and entrants are given."""

import time
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import series
from scorekeeper.season import sign_up
from scorekeeper.season.season import Entry, Season, SeasonEvent, SeasonUpdate
from scorekeeper.season.sign_up import EntryRequest, find_entry
from scorekeeper.season.views import SeasonView
from scorekeeper.service.access import Call, Caller, Right
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.games.lifecycle import REST_SECONDS
from scorekeeper.service.leagues.game_tokens import GAMES_AT_ONCE
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.leagues.write import league_write
from scorekeeper.service.seasons.admin import find_any_entrant
from scorekeeper.service.seasons.fixtures import rotate_game_tokens
from scorekeeper.service.seasons.queries import read_as
from scorekeeper.service.seasons.tokens import (
    ENTRANT,
    ENTRY,
    SIGN_UP,
    entrant_token,
    entry_token,
    holder_of,
    sign_up_token,
    token_holders,
)
from scorekeeper.service.seasons.write import SeasonWrite, season_write


def read_sign_up(backend: Backend, league_id: str, season_id: str, caller: Caller) -> Json:
    view, _ = read_as(backend, league_id, season_id, caller, Right.WATCH, (SIGN_UP, ENTRY, ENTRANT))
    return sign_up.sign_up_view(view.season, view.league_name)


def change_sign_up(
    call: Call, season_id: str, open: bool | None = None, capacity: int | None = None
) -> Json:
    with season_write(call, season_id) as write:
        write.decide(lambda: sign_up.change_sign_up(write.season, open, capacity))
        return sign_up.sign_up_view(write.season, write.league.settings.name)


def list_entries(backend: Backend, league_id: str, season_id: str, caller: Caller) -> list[Json]:
    view, _ = read_as(backend, league_id, season_id, caller, Right.ADMIN, ())
    return _views(view, view.season.sign_up.entries, for_admin=True)


def read_entry(
    backend: Backend, league_id: str, season_id: str, caller: Caller, number: int
) -> Json:
    """Return an entry to the admin, or to its own token."""
    view, holder = read_as(backend, league_id, season_id, caller, Right.ADMIN, (ENTRY, ENTRANT))
    if holder and not (holder.entry and holder.entry.number == number):
        raise Refusal("forbidden", "This link is not for that entry.")
    return _views(view, [find_entry(view.season, number)], for_admin=not holder)[0]


def add_entry(call: Call, season_id: str, request: EntryRequest) -> WriteResult:
    """Add an entry, and return it with its token."""
    with season_write(call, season_id, (SIGN_UP,)) as write:
        league, number = write.league, write.season.sign_up.entries_made + 1
        earlier = league.earlier_result(str(number))
        if earlier is None:
            write.apply(
                sign_up.add_entry(write.season, request, write.by_admin, league.roster, now())
            )
        entry = find_entry(write.season, int(earlier or number))
        # Whoever repeats the request may be the very person whom a new token shut out.
        token = (
            None if entry.generation else entry_token(call.backend, league.id, write.stored, entry)
        )
        return WriteResult(_view(write, entry) | without_none(token=token), earlier is None)


def change_entry(call: Call, season_id: str, number: int, request: EntryRequest) -> Json:
    return _decide(
        call, season_id, number, lambda w, entry: sign_up.change_entry(w.season, entry, request)
    )


def admit(call: Call, season_id: str, number: int, entrant_id: str | None = None) -> Json:
    def decide(write: SeasonWrite, entry: Entry) -> SeasonUpdate | None:
        return sign_up.admit(write.season, entry, entrant_id, write.league.roster_editor)

    return _decide(call, season_id, number, decide)


def remove_entry(call: Call, season_id: str, number: int) -> None:
    with season_write(call, season_id) as write:
        write.decide(lambda: sign_up.remove_entry(write.season, find_entry(write.season, number)))


def check_in(call: Call, season_id: str, token: str) -> Json:
    """Mark as present the entry whose token this is. The caller's own token is the door's."""
    with season_write(call, season_id, (SIGN_UP,)) as write:
        league = write.league
        holder = holder_of(call.backend, league.connection, league.id, write.stored, token)
        entries = write.season.sign_up.entries
        entry = holder and (
            holder.entry
            or next((e for e in entries if holder.entrant and e.entrant == holder.entrant), None)
        )
        if not entry:
            detail = f"That is not the link of an entry for {write.season.name}. Sign up first."
            raise Refusal("not_found", detail, ("token",))
        write.decide(lambda: sign_up.change_entry(write.season, entry, EntryRequest(present=True)))
        return _view(write, find_entry(write.season, entry.number))


def read_tokens(backend: Backend, league_id: str, season_id: str, caller: Caller) -> Json:
    view, _ = read_as(backend, league_id, season_id, caller, Right.ADMIN, ())
    return _tokens(backend, league_id, view)


def replace_tokens(
    call: Call, season_id: str, sign_up: bool = False, entrant_ids: Sequence[str] = ()
) -> Json:
    """Replace the sign-up token or some entrants', and return all of the season's."""
    with season_write(call, season_id) as write:
        entrants = _holders_named(write, entrant_ids)
        if not (sign_up or entrants):
            detail = 'Say whose tokens to replace: "sign_up", or some "entrant_ids".'
            raise Refusal("invalid_request", detail)
        is_new = write.decide(lambda: _with_new_tokens(write, sign_up, entrants))
        games = _games_of(write.season, set(entrants))
        if is_new:
            rotate_game_tokens(write.league, games[:GAMES_AT_ONCE])
        view = write.season_view
    # The rest go a few at a time, so that no write waits. A retry does them again, after a crash.
    for start in range(GAMES_AT_ONCE, len(games), GAMES_AT_ONCE):
        time.sleep(REST_SECONDS)
        with league_write(call, Right.ADMIN) as league:
            rotate_game_tokens(league, games[start : start + GAMES_AT_ONCE])
    return _tokens(call.backend, call.league_id, view)


def _games_of(season: Season, entrants: set[str]) -> list[GameId]:
    """List the games that these entrants' tokens open, those still being played first."""
    theirs = (
        fixture
        for fixture in season.fixtures()
        if fixture.games and any(entrants & {*s.entrants, *s.lineup} for s in fixture.sides)
    )
    return [game for f in sorted(theirs, key=lambda f: not f.awaits_result) for game in f.games]


def _holders_named(write: SeasonWrite, entrant_ids: Sequence[str]) -> list[str]:
    holders, entrants = set(token_holders(write.season)), []
    for index, given in enumerate(entrant_ids):
        entrants.append(find_any_entrant(write, given, at := ("entrant_ids", index)))
        if entrants[-1] not in holders:
            detail = f"{write.name_of(entrants[-1])} is not in {write.season.name}."
            raise Refusal("out_of_range", detail, at)
    return list(dict.fromkeys(entrants))


def _with_new_tokens(write: SeasonWrite, for_sign_up: bool, entrants: list[str]) -> SeasonUpdate:
    season, old = write.season, write.season.sign_up
    entries = (replace(e, generation=e.generation + (e.entrant in entrants)) for e in old.entries)
    season = replace(
        season,
        sign_up=replace(old, entries=tuple(entries), generation=old.generation + for_sign_up),
        generations=season.generations | {e: season.generations.get(e, 0) + 1 for e in entrants},
    )
    whose = series([*["sign-up"] * for_sign_up, *map(write.name_of, entrants)])
    return SeasonUpdate(season, (SeasonEvent("token_rotated", f"Links were replaced: {whose}."),))


def _tokens(backend: Backend, league_id: str, view: SeasonView) -> Json:
    entrants = [
        {
            "entrant_id": key,
            "name": view.name_of(key),
            "token": entrant_token(backend, league_id, view.stored, key),
        }
        for key in token_holders(view.season)
    ]
    return {"sign_up": sign_up_token(backend, league_id, view.stored), "entrants": entrants}


def _decide(
    call: Call,
    season_id: str,
    number: int,
    decide: Callable[[SeasonWrite, Entry], SeasonUpdate | None],
) -> Json:
    with season_write(call, season_id) as write:
        write.decide(lambda: decide(write, find_entry(write.season, number)))
        return _view(write, find_entry(write.season, number))


def _view(write: SeasonWrite, entry: Entry) -> Json:
    return _views(write.season_view, [entry], write.by_admin)[0]


def _views(view: SeasonView, entries: Sequence[Entry], for_admin: bool) -> list[Json]:
    roster = view.roster if for_admin else None
    return sign_up.entry_views(view.season, entries, view.league_name, roster)
