"""What is read from a league: standings, ratings, statistics, games and history.

A `row` is that of a league to which the caller has been admitted.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from scorekeeper.game.document import render
from scorekeeper.game.pages import Json, present
from scorekeeper.league.book import Order, paced
from scorekeeper.league.filters import EVERY_GAME, Filter
from scorekeeper.league.history import Happening
from scorekeeper.league.pages import entry_page, rating_page, rating_rows, row_page, whole_page
from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.league.standings import Row, standings
from scorekeeper.league.statistics import statistics
from scorekeeper.season.standings import Table
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.games import Document
from scorekeeper.service.leagues.access import admit_to_league
from scorekeeper.service.leagues.views import View, league_ratings, league_view, pause
from scorekeeper.service.leagues.writing import living
from scorekeeper.store import games, league_games, leagues
from scorekeeper.store.leagues import LeagueRow


class Question(NamedTuple):
    """Which standings."""

    by: str | None = None  # teams, or whatever a season's entrants are
    only: Filter = EVERY_GAME
    tie_breaks: tuple[str, ...] | None = None  # in place of the league's


class Standings(NamedTuple):
    by: str
    tie_breaks: Sequence[str]
    games: int
    rows: Iterator[Row]  # to be read while the view is held


def standings_of(view: View, question: Question) -> Standings:
    """The view must have the season, if one is asked about."""
    order, name_of = question.tie_breaks, view.roster.name_of
    if question.only.season and view.season:
        table = Table(view.season.season, question.only)
        if question.by in (None, table.by):
            tally = table.tally(view.book.results())
            rows = table.rows(tally, name_of, order)
            return Standings(tally.by, order or table.order, tally.games, rows)
    order = order or view.charter.tie_breaks
    tally = view.book.tally(question.by or TEAM, view.narrowed(question.only))
    return Standings(tally.by, order, tally.games, standings(tally, name_of, order))


def read_standings(
    backend: Backend, row: LeagueRow, question: Question, start: int, most: int
) -> Document:
    def work_out() -> bytes:
        found = standings_of(view, question)
        rows = list(islice(paced(found.rows, pause), start, start + most + 1))
        page = present(
            by=found.by,
            tie_breaks=found.tie_breaks,
            games=found.games,
            rows=[row_page(view.roster, row) for row in rows[:most]],
            next=str(start + most) if len(rows) > most else None,
        )
        return json.encode(page)

    with league_view(backend, row, question.only.season) as view:
        return Document(view.row.version, view.remembered((question, start, most), work_out))


def read_ratings(backend: Backend, row: LeagueRow, by: str, start: int, most: int) -> Document:
    with league_ratings(backend, row, by) as rated:
        if rated.rows is None:
            rated.rows = list(paced(rating_rows(rated.roster, rated.ratings), pause))
        version, rows = rated.version, rated.rows
    following = str(start + most) if len(rows) > start + most else None
    page = present(by=by, rows=rows[start : start + most], next=following)
    return Document(version, json.encode(page))


def read_rating_history(
    backend: Backend, row: LeagueRow, by: str, member_id: str, start: int, most: int
) -> Document:
    with league_ratings(backend, row, by) as rated:
        version, key = rated.version, rated.roster.register(by).find(member_id).id
        steps = list(islice(rated.ratings.history(key), start, start + most + 1))
    items = [
        {"game_id": result.id, "played_at": result.played_at, **rating_page(rating)}
        for result, rating in steps[:most]
    ]
    page = present(items=items, next=str(start + most) if len(steps) > most else None)
    return Document(version, json.encode(page))


def read_statistics(
    backend: Backend, row: LeagueRow, by: str, member_id: str, only: Filter
) -> Document:
    def work_out() -> bytes:
        key = view.roster.register(by).find(member_id).id
        theirs = view.narrowed(
            replace(only, player=key) if by == PLAYER else replace(only, team=key)
        )
        results = {result.id: result for result in view.book.results(theirs) if result.counts}
        with backend.database.reading() as connection:
            entries = league_games.entries_by_id(connection, view.row, list(results))
            played = ((results[entry.id], entry) for entry in paced(entries, pause))
            return json.encode(statistics(view.roster, by, key, played))

    with league_view(backend, row, only.season) as view:
        return Document(view.row.version, view.remembered((by, member_id, only), work_out))


def list_games(
    backend: Backend, row: LeagueRow, only: Filter, before: Order | None, most: int
) -> tuple[list[Json], Order | None]:
    """Newest first, and where the next page starts."""
    with league_view(backend, row, only.season) as view:
        found = list(islice(view.book.newest(view.narrowed(only), before), most + 1))
    with backend.database.snapshot() as connection:
        ids = [result.id for result in found[:most]]
        entries = list(league_games.entries_by_id(connection, view.row, ids))
        # A game may have taken on a new player since the view was made.
        roster = leagues.load_roster(connection, row.id)
    following = found[most - 1].order if len(found) > most else None
    return [entry_page(roster, entry) for entry in entries], following


def read_league_game(backend: Backend, league_id: str, caller: Caller, game_id: str) -> Json:
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        row, _ = admit_to_league(backend, row, caller, Right.WATCH)
        entry = living(league_games.find_entry(connection, row, game_id))
        roster = leagues.load_roster(connection, league_id)
        if entry.has_hands and (game := games.whole_row(connection, game_id)):
            return whole_page(roster, entry, render(games.game_of(connection, game)))
        return entry_page(roster, entry)


def read_league_history(
    backend: Backend, league_id: str, after: int, before: int, most: int, newest: bool
) -> list[Happening]:
    with backend.database.reading() as connection:
        return leagues.history_between(connection, league_id, after, before, most, newest)
