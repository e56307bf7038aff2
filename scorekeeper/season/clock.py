"""A round's countdown. The server keeps it, so that every screen shows the same time."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.refusal import Refusal, check_range
from scorekeeper.common.words import printable
from scorekeeper.season.formats.swiss import rounds_planned
from scorekeeper.season.plan import MAX_GAME_MINUTES, SWISS
from scorekeeper.season.season import Clock, Season, SeasonEvent, SeasonUpdate, Stage

CLOCK_STATUSES = RUNNING, PAUSED, ENDED = ("running", "paused", "ended")


def start_clock(
    season: Season,
    now: datetime,
    minutes: float,
    stage: str | None = None,
    round: int | None = None,
    paused: bool = False,
) -> SeasonUpdate:
    """Set a new countdown in place of any other, by default for the round being played."""
    timed = season.stage_named(stage, ("stage",)) if stage else _stage_in_play(season)
    number = timed.round_in_play if round is None else check_round(timed, round)
    if not number:
        raise Refusal("stage_not_open", f"{timed.plan.name} has no round to time yet.")
    seconds = _seconds(minutes, "minutes", 0)
    clock = _with_time_left(Clock(timed.number, number, minutes), seconds, paused, now)
    return _changed(season, clock, f"was set to {minutes:g} minutes")


def change_clock(
    season: Season, now: datetime, paused: bool | None = None, add_minutes: float | None = None
) -> SeasonUpdate | None:
    """Pause the countdown, let it run again, or give it more or less time."""
    clock = require_clock(season)
    is_paused = clock.ends_at is None
    if not add_minutes and paused in (None, is_paused):
        return None
    if clock.time_called or (clock.ends_at and clock.ends_at <= now):
        raise Refusal("clock_ended", "Time is up already. Set the clock again instead.")
    seconds, what = seconds_left(clock, now), "was paused" if paused else "is running again"
    if add_minutes:
        seconds = max(0, seconds + _seconds(add_minutes, "add_minutes", -MAX_GAME_MINUTES))
        seconds = min(seconds, MAX_GAME_MINUTES * 60)
        what = f"was given {abs(add_minutes):g} minutes {'more' if add_minutes > 0 else 'less'}"
    clock = _with_time_left(clock, seconds, is_paused if paused is None else paused, now)
    return _changed(season, clock, what)


def remove_clock(season: Season) -> SeasonUpdate | None:
    if season.clock is None:
        return None
    event = SeasonEvent("clock_changed", "The clock was taken away.")
    return SeasonUpdate(replace(season, clock=None), (event,))


def end_clock(season: Season) -> SeasonUpdate:
    """Note that time has been called, so that it is not called again."""
    return _changed(season, replace(require_clock(season), time_called=True), "ran out")


def require_clock(season: Season) -> Clock:
    if season.clock is None:
        raise Refusal("not_found", f"{season.name} has no clock.")
    return season.clock


def check_round(stage: Stage, number: int) -> int:
    """Refuse a round that the stage does not have."""
    planned = rounds_planned(stage) if stage.plan.format == SWISS and stage.field else 0
    last = max(stage.last_round, planned, 1)
    return check_range(f"A round of {stage.plan.name}", number, 1, last, ("round",))


def seconds_left(clock: Clock, now: datetime) -> int:
    if clock.ends_at is None:
        return clock.seconds_left
    return max(0, int((clock.ends_at - now).total_seconds()))


def clock_view(season: Season, clock: Clock, now: datetime | None = None) -> Json:
    """Return the clock's JSON. Without `now` it has nothing that changes as time passes."""
    is_paused = clock.ends_at is None
    has_ended = clock.time_called or bool(now and clock.ends_at and clock.ends_at <= now)
    return without_none(
        stage=season.stage(clock.stage).plan.name,
        round=clock.round,
        minutes=clock.minutes,
        status=ENDED if has_ended else PAUSED if is_paused else RUNNING,
        ends_at=clock.ends_at,
        seconds_left=seconds_left(clock, now) if now else clock.seconds_left if is_paused else None,
        now=now,
    )


def _stage_in_play(season: Season) -> Stage:
    playing = [stage for stage in season.stages if stage.in_play()]
    return next((stage for stage in playing if stage.begun), (playing or season.stages)[0])


def _seconds(minutes: float, field: str, least: int) -> int:
    if not least < minutes <= MAX_GAME_MINUTES:
        detail = f"The minutes must be above {least} and at most {MAX_GAME_MINUTES}"
        raise Refusal("out_of_range", f"{detail}, not {printable(f'{minutes:g}')}.", (field,))
    return round(minutes * 60) or (1 if minutes > 0 else -1)


def _with_time_left(clock: Clock, seconds: int, paused: bool, now: datetime) -> Clock:
    if paused:
        return replace(clock, ends_at=None, seconds_left=seconds)
    return replace(clock, ends_at=now + timedelta(seconds=seconds), seconds_left=0)


def _changed(season: Season, clock: Clock, what: str) -> SeasonUpdate:
    text = f"The clock for round {clock.round} of {season.stage(clock.stage).plan.name} {what}."
    return SeasonUpdate(replace(season, clock=clock), (SeasonEvent("clock_changed", text),))
