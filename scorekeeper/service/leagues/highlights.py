"""A league's leaders and its recap. A `row` is that of a league that the caller may read."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import islice

from msgspec import json
from msgspec.structs import replace

from scorekeeper.common.json import Json
from scorekeeper.common.pacing import paced, pause
from scorekeeper.league import recap
from scorekeeper.league.leaders import Leaders
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.result_index import Filter
from scorekeeper.league.results import PLAYER, TEAM, Result
from scorekeeper.league.standings import StandingsRow
from scorekeeper.league.views import league_game_view
from scorekeeper.season.fixtures import SCHEDULED
from scorekeeper.season.season import StoredSeason
from scorekeeper.season.selection import Selection, select_fixtures
from scorekeeper.season.views import SeasonView
from scorekeeper.service.backend import Backend
from scorekeeper.service.games.lifecycle import Document
from scorekeeper.service.leagues.cache import CachedLeague, cached_league
from scorekeeper.service.leagues.queries import StandingsRequest, standings_of
from scorekeeper.store import league_games, seasons
from scorekeeper.store.leagues import LeagueRow

GAMES_AT_ONCE = 200
SEASONS_LOOKED_AT = 10  # the newest, for the next fixtures of a recap that names none
_END_OF_TIME = datetime.max.replace(tzinfo=UTC)


class _Period:
    """The games that were asked about. It may be used once the cached league has been let go."""

    def __init__(self, backend: Backend, cached: CachedLeague, only: Filter) -> None:
        self.backend, self.row, self.roster = backend, cached.row, cached.roster
        self.results = [r for r in cached.result_index.results(cached.narrowed(only)) if r.counts]

    def games(self, results: Sequence[Result]) -> Iterator[tuple[Result, LeagueGame]]:
        for start in range(0, len(results), GAMES_AT_ONCE):
            some = {result.id: result for result in results[start : start + GAMES_AT_ONCE]}
            with self.backend.database.reading() as connection:
                found = list(league_games.games_by_id(connection, self.row, list(some)))
            # A game that has been changed meanwhile waits for the league's next version.
            yield from ((some[game.id], game) for game in paced(found) if game.result.counts)

    def leaders(self, by: str | None) -> Leaders:
        """Sum the games: by default for players, unless no game says who played."""
        has_players = (side.players for result in paced(self.results) for side in result.sides)
        leaders = Leaders(self.roster, by or (PLAYER if any(has_players) else TEAM))
        for result, league_game in self.games(self.results):
            leaders.add(result, league_game.stats)
        return leaders


def _answer(
    backend: Backend,
    row: LeagueRow,
    only: Filter,
    request: Hashable,
    begin: Callable[[CachedLeague], Callable[[], Json]],
) -> Document:
    """Answer from memory, or `begin` with the cached league and finish without holding it."""
    key = (only, request)
    with cached_league(backend, row, only.season) as cached:
        row = cached.row
        if known := cached.remembered(key):
            return Document(row.version, known)
        finish = begin(cached)
    answer = json.encode(finish())
    with cached_league(backend, row, only.season) as cached:
        if cached.row.version == row.version:
            cached.memoised(key, lambda: answer)
    return Document(row.version, answer)


def read_leaders(
    backend: Backend, row: LeagueRow, only: Filter, by: str | None, top: int, min_games: int | None
) -> Document:
    def begin(cached: CachedLeague) -> Callable[[], Json]:
        period = _Period(backend, cached, only)

        def finish() -> Json:
            found = period.leaders(by)
            return {"by": found.by, "games": found.games, "leaders": found.view(top, min_games)}

        return finish

    return _answer(backend, row, only, ("leaders", by, top, min_games), begin)


def read_recap(
    backend: Backend, row: LeagueRow, only: Filter, by: str | None, zone: tzinfo
) -> Document:
    def begin(cached: CachedLeague) -> Callable[[], Json]:
        period, settings = _Period(backend, cached, only), cached.settings
        unit, standings = _standings(cached, only, by)
        stored = cached.season if only.season else None

        def finish() -> Json:
            results, roster = period.results, period.roster
            latest = period.games(results[-recap.MAX_RESULTS :])
            views = (SeasonView(s, roster, settings) for s in _seasons(backend, row, stored))
            view = {
                "by": unit,
                "games": len(results),
                "results": [
                    league_game_view(roster, replace(game, result=result))
                    for result, game in latest
                    if len(game.result.sides) == len(result.sides)
                ],
                "standings": standings,
                "leaders": period.leaders(by).view(top=1),
                "next_fixtures": list(islice(_next_fixtures(views, only), recap.MAX_FIXTURES)),
            }
            names = [settings.name, stored.season.name] if stored else [settings.name]
            played = (results[0].played_at, results[-1].played_at) if results else None
            return view | {"text": recap.recap_text(view, names, played, zone)}

        return finish

    return _answer(backend, row, only, ("recap", by, zone), begin)


def _standings(cached: CachedLeague, only: Filter, by: str | None) -> tuple[str, list[Json]]:
    """Return the standings as the period left them, with how far it moved each row."""
    if not (by or only.season):  # where there are no teams, partners usually change
        by = TEAM if cached.roster.teams.all else PLAYER

    def up_to(until: datetime | None) -> tuple[str, Iterator[StandingsRow]]:
        found = standings_of(cached, StandingsRequest(by, replace(only, since=None, until=until)))
        return found.by, paced(found.rows)

    before: list[StandingsRow] = []
    if only.since and only.since.year > 1:
        before = list(up_to(only.since - timedelta(microseconds=1))[1])
    # Both with an end, since a whole knockout is ranked in another way than a part of one.
    unit, after = up_to(only.until or (_END_OF_TIME if before else None))
    rows = islice(after, recap.MAX_STANDINGS)
    return unit, recap.standings_with_moves(cached.roster, before, rows)


def _seasons(backend: Backend, row: LeagueRow, named: StoredSeason | None) -> list[StoredSeason]:
    if named:
        return [named]
    with backend.database.snapshot() as connection:
        return seasons.newest_seasons(connection, row.id, SEASONS_LOOKED_AT)


def _next_fixtures(views: Iterator[SeasonView], only: Filter) -> Iterator[Json]:
    """Yield the fixtures that have yet to start, up to the round that each stage is playing."""
    wanted = Selection(
        stage=only.stage, group=only.group, team=only.team, player=only.player, status=SCHEDULED
    )
    for view in views:
        fixtures, last = select_fixtures(view.stored, wanted, view.roster), dict[int, int]()
        for fixture in fixtures:
            if fixture.stage not in last:
                in_play = view.season.stage(fixture.stage).round_in_play
                last[fixture.stage] = max(in_play, fixture.round)
            if fixture.round <= last[fixture.stage]:
                yield view.fixture(fixture)
        pause()
