"""The operator's way back to a lost link: finding a league or a game, and its tokens."""

import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import printable, quoted
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.tokens import tokens_of
from scorekeeper.service.leagues.lifecycle import league_tokens
from scorekeeper.store import games as store
from scorekeeper.store.leagues import league_ids, league_row, league_settings, load_roster

GAMES_AT_ONCE = 200


class Listing(NamedTuple):
    at: datetime
    id: str
    title: str


def find_leagues(backend: Backend, words: str) -> list[Listing]:
    """List the leagues whose name or roster holds all of the words, newest first."""
    matches = []
    with backend.database.reading() as connection:
        for league_id in league_ids(connection):
            if row := league_row(connection, league_id):
                name, roster = league_settings(row).name, load_roster(connection, league_id)
                members = [member.name for member in roster.players.current()]
                members += [member.name for member in roster.teams.current()]
                if _has_words([name, *members], words):
                    matches.append(
                        Listing(datetime.fromtimestamp(row.created_at, UTC), row.id, name)
                    )
    return sorted(matches, reverse=True)


def find_games(backend: Backend, words: str) -> list[Listing]:
    """List the games outside leagues whose players and sides hold the words, newest first."""
    matches, last = [], ""
    with backend.database.reading() as connection:
        while rows := store.rows_after(connection, last, GAMES_AT_ONCE):
            last = rows[-1].id
            for row in (row for row in rows if row.league_id is None):
                setup = store.game_of(connection, row).record.setup
                sides = [setup.side_name(side) for side in range(len(setup.sides))]
                if _has_words([*setup.players, *sides], words):
                    matches.append(Listing(setup.played_at, row.id, " v ".join(sides)))
    return sorted(matches, reverse=True)


def _has_words(names: Iterable[str], words: str) -> bool:
    text = _without_case_or_accents(" ".join(names))
    return all(word in text for word in _without_case_or_accents(words).split())


def _without_case_or_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u2019", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def recover_tokens(backend: Backend, resource_id: str) -> Json:
    with backend.database.reading() as connection:
        if row := store.whole_row(connection, GameId(printable(resource_id))):
            return tokens_of(backend, store.game_of(connection, row), row.generations)
        if (league := league_row(connection, printable(resource_id))) and not league.hidden:
            return league_tokens(backend, league.id, league.generations)
    raise Refusal("not_found", f"Nothing here has the id {quoted(resource_id)}.")
