"""Imported games settle the fixtures of a schedule, which is a season's manual stage."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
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
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.plan import MANUAL
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate, Stage, StoredSeason
from scorekeeper.service.leagues.write import LeagueWrite
from scorekeeper.service.seasons.access import require_season
from scorekeeper.service.seasons.write import SeasonWrite, open_season
from scorekeeper.store import league_games, seasons

SEASONS_SEARCHED = 3  # the latest, for one that a file belongs to
_EARLIEST = timedelta(days=7)  # a game longer before a stage's first is another season's


class GameForFixture(NamedTuple):
    game_id: GameId
    fixture: int  # its number


class _Candidate(NamedTuple):
    id: GameId
    played_at: datetime
    seated: tuple[str, ...]  # the entrants of a game with hands, which cannot be turned round
    winner: str | None  # its entrant
    best: int | None  # its highest total


class OpenFixtures:
    """Finds the fixtures that a file's games were played for, in one season or the recent ones."""

    def __init__(self, connection: Connection, league_id: str, season_id: str | None) -> None:
        if season_id:
            found = seasons.find_season(connection, league_id, printable(season_id))
            self._seasons = [require_season(found)]
        else:
            self._seasons = seasons.newest_seasons(connection, league_id, SEASONS_SEARCHED)
        self._wanted = {
            (stage.plan.unit, frozenset(fixture.entrants))
            for stored in self._seasons
            for stage in _schedules(stored)
            for fixture in paced(stage.fixtures)
            if _is_open(fixture)
        }
        self._units = {unit for unit, _ in self._wanted}
        self._games: dict[tuple[str, frozenset[str]], list[_Candidate]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._wanted)

    def wants(self, result: Result, roster: Roster) -> bool:
        """Say whether a game is in no season, and its sides have a fixture to play."""
        units = self._units if result.counts and not result.season_ref else ()
        return any((u, frozenset(_entrants(result, roster, u))) in self._wanted for u in units)

    def offer(self, game: LeagueGame, roster: Roster) -> None:
        """Keep a game of the file, if it is wanted."""
        for unit in self._units if self.wants(game.result, roster) else ():
            entrants = _entrants(game.result, roster, unit)
            result = game.result
            candidate = _Candidate(
                game.id,
                result.played_at,
                entrants if game.has_hands else (),
                None if result.winner is None else entrants[result.winner],
                max(filter(None, (side.total for side in result.sides)), default=None),
            )
            self._games[unit, frozenset(entrants)].append(candidate)

    def best_match(self) -> tuple[StoredSeason | None, list[GameForFixture]]:
        """Return the season in which the games settle most fixtures, and those settlements."""
        found = [(stored, list(self._match(stored))) for stored in self._seasons if self._games]
        return max(found, key=lambda each: len(each[1]), default=(None, []))

    def count_left(self, stored: StoredSeason, settled: Sequence[GameForFixture]) -> int:
        """Count the matches of several games that a game of their sides does not fit."""
        games = {each.game_id for each in settled}
        return sum(
            any(game.id not in games and not _fits(game, fixture, fixture.entrants) for game in own)
            for stage in _schedules(stored)
            for fixture in paced(filter(_is_open, stage.fixtures))
            if fixture.best_of > 1
            if (own := self._games.get((stage.plan.unit, frozenset(fixture.entrants))))
        )

    def _match(self, stored: StoredSeason) -> Iterator[GameForFixture]:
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


def _pair_off(
    stage: Stage, fixtures: list[Fixture], games: list[_Candidate]
) -> Iterator[GameForFixture]:
    """Match two sides' games to their fixtures by day, and the games of other days in order."""

    def day(moment: datetime | None) -> date | None:
        return moment and moment.astimezone(ZoneInfo(stage.plan.time_zone)).date()

    by_day: dict[date | None, list[_Candidate]] = defaultdict(list)
    # An extra game on a fixture's own day does not stand for the return fixture.
    days = {day(stage.start_of(fixture)) for fixture in fixtures} - {None}
    for game in sorted(paced(games), key=lambda game: game.played_at):
        by_day[when if (when := day(game.played_at)) in days else None].append(game)
    left = list(filter(_is_open, fixtures))
    # A game with hands goes first to a fixture that it faces, since that must otherwise be turned.
    for may_turn in (False, True):
        for fixture in paced(list(left)):
            own = by_day[day(stage.start_of(fixture))] or by_day[None]
            if taken := _games_for(fixture, own, may_turn):
                left.remove(fixture)
            for game in taken:
                own.remove(game)
                yield GameForFixture(game.id, fixture.number)


def _games_for(fixture: Fixture, games: list[_Candidate], may_turn: bool) -> list[_Candidate]:
    """Return the first games that fit a fixture, as many as decide it."""
    wins = Counter[str | None](dict(zip(fixture.entrants, fixture.games_won, strict=False)))
    order, taken = () if may_turn and not fixture.has_started else fixture.entrants, []
    for game in games:
        if _fits(game, fixture, order):
            taken.append(game)
            order = order or game.seated or fixture.entrants
            wins[game.winner] += 1
        if max(wins.values()) > fixture.best_of // 2:
            break
    return taken


def _fits(game: _Candidate, fixture: Fixture, order: tuple[str, ...]) -> bool:
    """Say whether a game can join a fixture, whose sides are in `order` if it has a game already.

    A result such as 2-1 is that of a whole match, and not of one of its games.
    """
    is_match_score = fixture.best_of > 1 and (game.best or fixture.best_of + 1) <= fixture.best_of
    return not (is_match_score or (order and game.seated and game.seated != order))


def settle(league: LeagueWrite, season_id: str, settlements: Sequence[GameForFixture]) -> None:
    """Put each game in its fixture, unless either has changed since they were matched."""
    write, events = open_season(league, season_id), list[SeasonEvent]()
    season = write.season
    for game_id, number in settlements:
        old = league_games.find_game(league.connection, league.row, game_id)
        fixture = season.fixture(number)
        is_free = old and old.result.counts and not old.result.season_ref
        if not (old and is_free and fixture and _is_open(fixture)):
            continue
        if update := _record(write, season, fixture, old, len(fixture.own_games) + 1):
            season, events = update.season, [*events, *update.events]
    write.apply(SeasonUpdate(season, tuple(events)) if events else None)


def replace_in_fixture(league: LeagueWrite, old: LeagueGame, new: LeagueGame) -> None:
    """Give a game the place in its fixture that `old` has, if it has one and the sides agree."""
    if not (old.result.season_ref and old.result.season_ref.fixture):
        return
    stored, fixture = seasons.find_fixture(
        league.connection, league.id, old.result.season_ref.fixture
    )
    if stored and fixture and old.id in (ids := [game.game_id for game in fixture.own_games]):
        write = SeasonWrite(league, stored)
        write.apply(_record(write, stored.season, fixture, new, ids.index(old.id) + 1))


def _record(
    write: SeasonWrite, season: Season, fixture: Fixture, game: LeagueGame, number: int
) -> SeasonUpdate | None:
    """Put a game in a fixture, turning one of them round if need be. None if they do not fit."""
    league = write.league
    entrants = _entrants(game.result, league.roster, season.stage(fixture.stage).plan.unit)
    if entrants[::-1] == fixture.entrants and not game.has_hands:
        game = league.save(game, replace(turned(game), version=game.version + 1))
    elif entrants[::-1] == fixture.entrants and not fixture.has_started:
        fixture = replace(fixture, sides=fixture.sides[::-1])
    elif entrants != fixture.entrants:
        return None
    return record_game(season, fixture, fixture_game_of(game), write.name_of, number=number)


def turned(game: LeagueGame) -> LeagueGame:
    """Return a final score with its sides the other way round."""
    game = game.with_result(sides=game.result.sides[::-1])
    return replace(game, side_identities=game.side_identities[::-1])


def _schedules(stored: StoredSeason) -> Iterable[Stage]:
    return (s for s in stored.season.stages if s.plan.format == MANUAL and not s.plan.closed)


def _is_open(fixture: Fixture) -> bool:
    """Say whether it awaits a game, and none of its own is under way or disputed."""
    return fixture.awaits_result and not (fixture.open_game or fixture.dispute)


def _entrants(result: Result, roster: Roster, unit: str) -> tuple[str, ...]:
    sides = roster.resolved(result).sides
    return tuple(PAIR_JOINER.join(s.players) if unit == PLAYER else s.team_key for s in sides)
