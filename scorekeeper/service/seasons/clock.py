"""Calling time, by the admin or by a season's clock."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count
from scorekeeper.game.game import IN_PROGRESS
from scorekeeper.game.rulings import make_ruling
from scorekeeper.rules.hand import Ruling
from scorekeeper.season import clock
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.season import Season, SeasonEvent, SeasonUpdate
from scorekeeper.service.access import Call
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.games.write import save_change
from scorekeeper.service.leagues.games import locked_game
from scorekeeper.service.leagues.write import LeagueWrite, own_write
from scorekeeper.service.seasons.write import SeasonWrite, open_season, season_write
from scorekeeper.service.slow_work import rerunnable, try_each
from scorekeeper.store import seasons

CLOCK_ROLE = "clock"  # in the history
TABLES_AT_ONCE = 12  # in one transaction, so that a large hall does not hold the lock for long
_TIME = Ruling("last_hand", note="Time was called.")


class _TimeCall(NamedTuple):
    """How far a calling of time has come. It goes round the hall a few tables to a transaction."""

    visited: frozenset[GameId] = frozenset()
    told: int = 0
    is_finished: bool = False

    def after_more(self, write: SeasonWrite, live: list[Fixture]) -> "_TimeCall":
        """Tell the next few tables. If they were the last, say so in the history too."""
        games = (game for fixture in live for game in fixture.own_games)
        due = [
            g.game_id for g in games if g.status == IN_PROGRESS and g.game_id not in self.visited
        ]
        some = due[:TABLES_AT_ONCE]
        told = self.told + sum(_rule_last_hand(write.league, game) for game in some)
        if some == due and told:
            write.tell([SeasonEvent("time_called", f"Time was called at {count(told, 'table')}.")])
        return _TimeCall(self.visited.union(some), told, is_finished=some == due)


def call_time(
    call: Call, season_id: str, stage: str | None = None, round: int | None = None
) -> list[Json]:
    """Make the hand being played the last, and return the fixtures at which it now is."""

    @rerunnable
    def go_on(so_far: _TimeCall) -> tuple[_TimeCall, list[Json]]:
        with season_write(call, season_id) as write:
            league, season = write.league, write.season
            timed = season.stage_named(stage, ("stage",)) if stage else None
            if timed and round is not None:
                clock.check_round(timed, round)
            live = _live(season, timed.number if timed else None, round)
            is_retry = league.is_key_used() and league.is_retry()
            if not (so_far.visited or is_retry):
                league.check_version(write.stored.version, "season")
            so_far = _TimeCall(is_finished=True) if is_retry else so_far.after_more(write, live)
            if not so_far.is_finished:
                return so_far, []
            league.is_retry()  # saves the key only now, so that a call which broke off goes on
            return so_far, list(map(write.season_view.fixture, live))

    time_call, fixtures = go_on(_TimeCall())
    while not time_call.is_finished:
        pause()
        time_call, fixtures = go_on(time_call)
    return fixtures


def change_clock(call: Call, season_id: str, decide: Callable[..., SeasonUpdate | None]) -> Json:
    """Set or change a season's clock by `decide(season, now)`, and return the clock."""
    with season_write(call, season_id) as write:
        write.decide(lambda: decide(write.season, now()))
        return clock.clock_view(write.season, clock.require_clock(write.season), now())


def call_time_where_due(backend: Backend) -> None:
    """Call time for every clock that has reached zero. Every worker may run this at once."""
    with backend.database.reading() as connection:
        due = seasons.clocks_due(connection, now())

    def call_time_at(season: tuple[str, str]) -> None:
        with suppress(Refusal):  # the league or the season has just been deleted
            _run_out(backend, *season)

    try_each(due, call_time_at)


def _run_out(backend: Backend, league_id: str, season_id: str) -> None:
    @rerunnable
    def go_on(so_far: _TimeCall) -> _TimeCall:
        with own_write(backend, league_id, CLOCK_ROLE) as league:
            write = open_season(league, season_id)
            timer, due = write.season.clock, write.season.time_due
            if not (timer and due and due <= now()):  # another worker, or the admin, came first
                return _TimeCall(is_finished=True)
            so_far = so_far.after_more(write, _live(write.season, timer.stage, timer.round))
            if so_far.is_finished:
                write.apply(clock.end_clock(write.season))
            return so_far

    time_call = _TimeCall()
    while not (time_call := go_on(time_call)).is_finished:
        pause()


def _live(season: Season, stage: int | None, round: int | None) -> list[Fixture]:
    """List the fixtures of a stage and round, or of any, that have a game in progress."""
    return [
        fixture
        for fixture in season.fixtures()
        if stage in (None, fixture.stage)
        and round in (None, fixture.round)
        and any(game.status == IN_PROGRESS for game in fixture.own_games)
    ]


def _rule_last_hand(league: LeagueWrite, game_id: GameId) -> bool:
    """Make the open hand the last or, at a table that enters whole hands, the next one."""
    game = locked_game(league, game_id)
    if game.state.time_called:
        return False
    hand = None if game.open_index is None else game.record.hands[game.open_index]
    number, rulings = (hand.number, len(hand.rulings)) if hand else (game.record.next_number, 0)
    try:
        change = make_ruling(game, number, rulings + 1, _TIME)
    except Refusal:  # one table at its limit of rulings or hands must not hold up the hall
        return False
    assert change
    save_change(league.backend, league.connection, game, change, league.grant.role)
    return True
