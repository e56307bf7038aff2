"""A league's spreadsheets and charts. A `row` is that of a league that has admitted the caller."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.league.book import paced
from scorekeeper.league.filters import Filter
from scorekeeper.league.ratings import FIRST_RATING
from scorekeeper.league.results import Result
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.reports import Question, standings_of
from scorekeeper.service.leagues.views import league_ratings, league_view, pause
from scorekeeper.sheets.charts.rating_chart import rating_chart
from scorekeeper.sheets.writing.csv_text import Cell
from scorekeeper.sheets.writing.league_sheets import games_sheet, standings_sheet
from scorekeeper.store import league_games
from scorekeeper.store.leagues import LeagueRow

_GAMES_AT_ONCE = 100


class Rows(NamedTuple):
    version: int
    league_name: str
    rows: Iterable[list[Cell]]  # made as they are sent


def games_rows(backend: Backend, row: LeagueRow, only: Filter) -> Rows:
    with league_view(backend, row, only.season) as view:
        row, roster, name = view.row, view.roster, view.charter.name
        results = list(view.book.results(view.narrowed(only)))
    most_sides = max((len(result.sides) for result in paced(results, pause)), default=2)
    return Rows(row.version, name, games_sheet(roster, _noted(backend, row, results), most_sides))


def _noted(
    backend: Backend, row: LeagueRow, results: Sequence[Result]
) -> Iterator[tuple[Result, str | None]]:
    """No connection is held while a slow client reads."""
    for start in range(0, len(results), _GAMES_AT_ONCE):
        some = results[start : start + _GAMES_AT_ONCE]
        with backend.database.reading() as connection:
            entries = league_games.entries_by_id(connection, row, [result.id for result in some])
            notes = {entry.id: entry.note for entry in entries}
        pause()
        yield from ((result, notes.get(result.id)) for result in some)


def standings_rows(backend: Backend, row: LeagueRow, question: Question) -> Rows:
    with league_view(backend, row, question.only.season) as view:
        found = standings_of(view, question)
        rows = standings_sheet(view.roster, found.by, list(paced(found.rows, pause)))
        return Rows(view.row.version, view.charter.name, paced(rows, pause))


def member_chart(backend: Backend, row: LeagueRow, by: str, member_id: str) -> tuple[int, bytes]:
    """With the league's version."""
    with league_ratings(backend, row, by) as rated:
        key = rated.roster.register(by).find(member_id).id
        steps = paced(rated.ratings.history(key), pause)
        history = [(result.played_at, rating.rating) for result, rating in steps]
        version, name = rated.version, rated.roster.name_of(key)
    return version, rating_chart(name, FIRST_RATING.rating, history)
