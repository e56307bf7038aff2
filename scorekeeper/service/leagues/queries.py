"""Reading a league: standings, ratings, statistics, games, history, spreadsheets and charts.

A `row` is that of a league for which the caller has been authorised.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec import json

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced, pause
from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.ratings import FIRST_RATING
from scorekeeper.league.result_index import EVERY_GAME, Filter, Order
from scorekeeper.league.results import TEAM, Result
from scorekeeper.league.standings import StandingsRow, standings
from scorekeeper.league.statistics import statistics
from scorekeeper.league.views import (
    league_game_view,
    rating_rows,
    rating_view,
    standings_row_view,
    whole_game_view,
)
from scorekeeper.season.fixtures import fixture_address, fixture_id
from scorekeeper.season.standings import SeasonStandings
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import Document
from scorekeeper.service.leagues.access import authorise_league
from scorekeeper.service.leagues.cache import CachedLeague, cached_league, cached_ratings
from scorekeeper.service.leagues.write import require_game
from scorekeeper.sheets.charts import rating_chart
from scorekeeper.sheets.writing.csv_text import Cell
from scorekeeper.sheets.writing.league_sheets import games_sheet, standings_sheet, widest_table
from scorekeeper.store import games, league_games, leagues
from scorekeeper.store.leagues import LeagueRow


class StandingsRequest(NamedTuple):
    """Which standings are asked for."""

    by: str | None = None  # teams, or whatever a season's entrants are
    only: Filter = EVERY_GAME
    tie_breaks: tuple[str, ...] | None = None  # in place of the league's


class Standings(NamedTuple):
    by: str
    tie_breaks: Sequence[str]
    games: int
    rows: Iterator[StandingsRow]  # to be read while the view is held


def standings_of(cached: CachedLeague, request: StandingsRequest) -> Standings:
    """Work out the standings. The cached league must hold the season, if one is asked about."""
    order, name_of = request.tie_breaks, cached.roster.name_of
    if request.only.season and cached.season:
        table = SeasonStandings(cached.season.season, request.only)
        only = request.only
        if request.by in (None, table.by) and not (only.player or only.team or only.status):
            tally = table.tally(cached.result_index.results())
            rows = table.rows(tally, name_of, order)
            return Standings(tally.by, order or table.order, tally.games, rows)
        request = request._replace(by=request.by or table.by)
    order = order or cached.settings.tie_breaks
    tally = cached.result_index.tally(request.by or TEAM, cached.narrowed(request.only))
    return Standings(tally.by, order, tally.games, standings(tally, name_of, order))


def read_standings(
    backend: Backend, row: LeagueRow, request: StandingsRequest, start: int, most: int
) -> Document:
    def work_out() -> bytes:
        found = standings_of(cached, request)
        rows = list(islice(paced(found.rows), start, start + most + 1))
        page = without_none(
            by=found.by,
            tie_breaks=found.tie_breaks,
            games=found.games,
            rows=[standings_row_view(cached.roster, row) for row in rows[:most]],
            next=str(start + most) if len(rows) > most else None,
        )
        return json.encode(page)

    with cached_league(backend, row, request.only.season) as cached:
        return Document(cached.row.version, cached.memoised((request, start, most), work_out))


def read_ratings(
    backend: Backend, row: LeagueRow, by: str, only: Filter, start: int, most: int
) -> Document:
    with cached_ratings(backend, row, by, only) as rated:
        if rated.rows is None:
            rated.rows = list(paced(rating_rows(rated.roster, rated.ratings)))
        version, rows = rated.version, rated.rows
    next_cursor = str(start + most) if len(rows) > start + most else None
    page = without_none(by=by, rows=rows[start : start + most], next=next_cursor)
    return Document(version, json.encode(page))


def read_rating_history(
    backend: Backend, row: LeagueRow, by: str, member_id: str, only: Filter, start: int, most: int
) -> Document:
    with cached_ratings(backend, row, by, only) as rated:
        version, key = rated.version, rated.roster.register(by).find(member_id).id
        steps = list(islice(rated.ratings.history(key), start, start + most + 1))
    items = [
        {"game_id": result.id, "played_at": result.played_at, **rating_view(rating)}
        for result, rating in steps[:most]
    ]
    page = without_none(items=items, next=str(start + most) if len(steps) > most else None)
    return Document(version, json.encode(page))


def read_statistics(
    backend: Backend, row: LeagueRow, by: str, member_id: str, only: Filter
) -> Document:
    def work_out() -> bytes:
        key = cached.roster.register(by).find(member_id).id
        meant = cached.result_index.results(cached.narrowed(only))
        results = {each.id: each for each in meant if each.counts and each.side_of(by, key)}
        with backend.database.reading() as connection:
            stored = league_games.games_by_id(connection, cached.row, list(results))
            played = ((results[league_game.id], league_game) for league_game in paced(stored))
            return json.encode(statistics(cached.roster, by, key, played))

    with cached_league(backend, row, only.season) as cached:
        return Document(cached.row.version, cached.memoised((by, member_id, only), work_out))


def list_games(
    backend: Backend, row: LeagueRow, only: Filter, before: Order | None, most: int
) -> tuple[list[Json], Order | None]:
    """Return a page of games, newest first, and where the next page starts."""
    with cached_league(backend, row, only.season) as cached:
        found = list(islice(cached.result_index.newest(cached.narrowed(only), before), most + 1))
    with backend.database.snapshot() as connection:
        ids = [result.id for result in found[:most]]
        stored = list(league_games.games_by_id(connection, cached.row, ids))
        # A game may have taken on a new player since the view was made.
        roster = leagues.load_roster(connection, row.id)
    next_cursor = found[most - 1].order if len(found) > most else None
    return [league_game_view(roster, league_game) for league_game in paced(stored)], next_cursor


def read_league_game(backend: Backend, league_id: str, caller: Caller, game_id: GameId) -> Json:
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        row, _ = authorise_league(backend, row, caller, Right.WATCH)
        league_game = require_game(league_games.find_game(connection, row, game_id))
        roster = leagues.load_roster(connection, league_id)
        if league_game.has_hands and (game := games.whole_row(connection, game_id)):
            return whole_game_view(roster, league_game, games.game_of(connection, game))
        return league_game_view(roster, league_game)


def read_league_history(
    backend: Backend,
    league_id: str,
    season: str | None,
    fixture: str | None,
    after: int,
    before: int,
    most: int,
    newest: bool,
) -> list[LeagueEvent]:
    """Return a page of the history, or of the part that is about one season or fixture."""
    # What cannot be an id is never shown to the database.
    about = {"season_id": fixture_address(fixture_id(season, 1))[0]} if season else {}
    if fixture:
        about["fixture_id"] = fixture_id(*fixture_address(fixture))
    with backend.database.reading() as connection:
        return leagues.history_between(connection, league_id, after, before, most, newest, **about)


_GAMES_AT_ONCE = 100


class Rows(NamedTuple):
    version: int
    league_name: str
    rows: Iterable[list[Cell]]  # made as they are sent


def games_rows(backend: Backend, row: LeagueRow, only: Filter) -> Rows:
    with cached_league(backend, row, only.season) as cached:
        row, roster, name = cached.row, cached.roster, cached.settings.name
        results = list(cached.result_index.results(cached.narrowed(only)))
    shape = widest_table(paced(results))
    return Rows(row.version, name, games_sheet(roster, _with_notes(backend, row, results), *shape))


def _with_notes(
    backend: Backend, row: LeagueRow, results: Sequence[Result]
) -> Iterator[tuple[Result, str | None]]:
    """Yield each result with its note, holding no connection while a slow client reads."""
    for start in range(0, len(results), _GAMES_AT_ONCE):
        some = results[start : start + _GAMES_AT_ONCE]
        with backend.database.reading() as connection:
            stored = league_games.games_by_id(connection, row, [result.id for result in some])
            notes = {league_game.id: league_game.note for league_game in stored}
        pause()
        yield from ((result, notes.get(result.id)) for result in some)


def standings_rows(backend: Backend, row: LeagueRow, request: StandingsRequest) -> Rows:
    with cached_league(backend, row, request.only.season) as cached:
        found = standings_of(cached, request)
        rows = standings_sheet(cached.roster, found.by, list(paced(found.rows)))
        return Rows(cached.row.version, cached.settings.name, paced(rows))


def member_chart(
    backend: Backend, row: LeagueRow, by: str, member_id: str, only: Filter
) -> tuple[int, bytes]:
    """Draw a member's rating, and return the league's version with the chart."""
    with cached_ratings(backend, row, by, only) as rated:
        key = rated.roster.register(by).find(member_id).id
        steps = paced(rated.ratings.history(key))
        history = [(result.played_at, rating.rating) for result, rating in steps]
        version, name = rated.version, rated.roster.name_of(key)
    return version, rating_chart(name, FIRST_RATING.rating, history)
