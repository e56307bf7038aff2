"""Imported games settle the fixtures of a schedule, which is a season's manual stage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.common.words import printable
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import PAIR_JOINER, PLAYER, Result
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixture_actions import fixture_game_of, record_game
from scorekeeper.season.fixtures import SCHEDULED, Fixture
from scorekeeper.season.plan import MANUAL, MAX_SEASONS
from scorekeeper.season.season import SeasonEvent, SeasonUpdate, Stage, StoredSeason
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.seasons.access import require_season
from scorekeeper.service.seasons.write import open_season
from scorekeeper.store import league_games, seasons

SEASONS_SEARCHED = 3  # the latest, for one that a file belongs to
_EARLIEST = timedelta(days=7)  # a game longer before a stage's first is another season's


class Settlement(NamedTuple):
    game_id: GameId
    fixture: int  # its number


def recent_seasons(connection: Connection, league_id: str) -> list[StoredSeason]:
    latest = seasons.seasons_before(connection, league_id, MAX_SEASONS * 1000)
    return list(islice(latest, SEASONS_SEARCHED))


class OpenFixtures:
    """Finds the fixtures that a file's games were played for, in one season or the recent ones."""

    def __init__(self, connection: Connection, league_id: str, season_id: str | None) -> None:
        if season_id:
            found = seasons.find_season(connection, league_id, printable(season_id))
            self._seasons = [require_season(found)]
        else:
            self._seasons = recent_seasons(connection, league_id)
        self._wanted = {
            (stage.plan.unit, frozenset(fixture.entrants))
            for stored in self._seasons
            for stage in _schedules(stored)
            for fixture in paced(stage.fixtures)
            if _is_open(fixture)
        }
        self._units = {unit for unit, _ in self._wanted}
        self._games: dict[tuple[str, frozenset[str]], list[Result]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._wanted)

    def offer(self, result: Result, roster: Roster) -> None:
        """Keep a game of the file, if it is in no season and its sides have a fixture to play."""
        for unit in self._units if result.counts and not result.season_ref else ():
            if (key := (unit, frozenset(_entrants(result, roster, unit)))) in self._wanted:
                self._games[key].append(result)

    def best_match(self) -> tuple[StoredSeason | None, list[Settlement]]:
        """Return the season in which the games settle most fixtures, and those settlements."""
        found = [(stored, list(self._match(stored))) for stored in self._seasons if self._games]
        return max(found, key=lambda each: len(each[1]), default=(None, []))

    def _match(self, stored: StoredSeason) -> Iterator[Settlement]:
        used: set[GameId] = set()
        for stage in _schedules(stored):
            meetings = defaultdict(list)
            for fixture in stage.fixtures:
                meetings[stage.plan.unit, frozenset(fixture.entrants)].append(fixture)
            first = min(filter(None, map(stage.start_of, stage.fixtures)), default=None)
            for key, fixtures in paced(meetings.items()):
                games = (game for game in self._games.get(key, ()) if game.id not in used)
                timely = [game for game in games if not first or game.played_at > first - _EARLIEST]
                for settlement in _pair_off(stage, fixtures, timely):
                    used.add(settlement.game_id)
                    yield settlement


def _pair_off(stage: Stage, fixtures: list[Fixture], games: list[Result]) -> Iterator[Settlement]:
    """Match two sides' games to their fixtures by day, and the games of other days in order."""

    def day(moment: datetime | None) -> date | None:
        return moment and moment.astimezone(ZoneInfo(stage.plan.time_zone)).date()

    by_day: dict[date | None, list[GameId]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.played_at):
        by_day[day(game.played_at)].append(game.id)
    left = []
    for fixture in filter(_is_open, fixtures):
        if own := by_day.get(day(stage.start_of(fixture))):
            yield Settlement(own.pop(0), fixture.number)
        else:
            left.append(fixture.number)
    # An extra game on a fixture's own day does not stand for the return fixture.
    taken = {day(stage.start_of(fixture)) for fixture in fixtures}
    others = (game_id for when, own in by_day.items() if when not in taken for game_id in own)
    yield from map(Settlement, others, left)


def settle(league: LeagueWrite, season_id: str, settlements: Sequence[Settlement]) -> None:
    """Make each game its fixture's, unless either has changed since they were matched."""
    write, events = open_season(league, season_id), list[SeasonEvent]()
    season = write.season
    for game_id, number in settlements:
        old = league_games.find_game(league.connection, league.row, game_id)
        fixture = season.fixture(number)
        if not (old and old.result.counts and fixture and _is_open(fixture)):
            continue
        new = _facing(old, fixture.entrants, league.roster, season.stage(fixture.stage).plan.unit)
        if new and not old.result.season_ref:
            league.save(old, new if new is old else replace(new, version=old.version + 1))
            if update := record_game(season, fixture, fixture_game_of(new), write.name_of):
                season, events = update.season, [*events, *update.events]
    write.apply(SeasonUpdate(season, tuple(events)) if events else None)


def _facing(
    game: LeagueGame, entrants: Sequence[str], roster: Roster, unit: str
) -> LeagueGame | None:
    """Return the game with its sides in the order of `entrants`, or None if it cannot have that."""
    own = _entrants(game.result, roster, unit)
    if own == list(entrants):
        return game
    if own[::-1] != list(entrants) or game.has_hands:  # whose seats cannot be turned round
        return None
    return turned(game)


def turned(game: LeagueGame) -> LeagueGame:
    """Return a final score with its sides the other way round."""
    game = game.with_result(sides=game.result.sides[::-1])
    return replace(game, side_identities=game.side_identities[::-1])


def _schedules(stored: StoredSeason) -> Iterable[Stage]:
    return (s for s in stored.season.stages if s.plan.format == MANUAL and not s.plan.closed)


def _is_open(fixture: Fixture) -> bool:
    return fixture.status == SCHEDULED and fixture.best_of == 1


def _entrants(result: Result, roster: Roster, unit: str) -> list[str]:
    sides = roster.resolved(result).sides
    return [PAIR_JOINER.join(side.players) if unit == PLAYER else side.team_key for side in sides]
