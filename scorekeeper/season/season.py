"""A season as it stands. Stored: never rename or remove a field."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Path, Refusal, suggestion
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.season.fixtures import (
    Fixture,
)
from scorekeeper.season.formats.brackets import Source
from scorekeeper.season.plan import KNOCKOUTS, MAX_ENTRANTS, OPEN, Plan

Field = tuple[tuple[str, ...], ...]  # the entrants of each group, best seed first
BY_SHARE, BY_WINS = "share", "wins"  # how head to head is judged
LATE_STATUSES = UNREPORTED, PENDING, COUNTED, DISMISSED = (
    "unreported",
    "pending",
    "counted",
    "dismissed",
)
_NEVER = datetime(9999, 1, 1, tzinfo=UTC)


class Stage(Struct, frozen=True, omit_defaults=True):
    number: int
    plan: Plan
    field: Field | None = None  # none until its entrants are known
    fixtures: tuple[Fixture, ...] = ()
    swaps: tuple[tuple[Source, Source], ...] = ()  # a knockout's, by the admin
    # These follow from the results, and are worked out at each draw.
    finished: bool = False
    leaders: tuple[str, ...] = ()
    level_at_cut: tuple[str, ...] = ()
    # Those who qualified, in that order, where they were then shuffled or kept from their rivals.
    qualified: tuple[str, ...] = ()
    head_to_head: str = ""  # as it was judged when the stage first finished
    first_rounds: dict[str, int] = {}  # of late entrants who let a round finish without them
    # Off in a stage from 0.1.0, so that an upgrade does not reorder an event that is under way.
    unbeaten_first: bool = False

    @property
    def entrants(self) -> tuple[str, ...]:
        return tuple(entrant for group in self.field or () for entrant in group)

    @property
    def begun(self) -> bool:
        return any(fixture.has_started for fixture in self.fixtures)

    @property
    def last_round(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def current_round(self) -> int:
        unsettled = (fixture.round for fixture in paced(self.fixtures) if not fixture.is_over)
        return min(unsettled, default=self.last_round)

    @property
    def ranks_by_wins_alone(self) -> bool:
        """Say whether it finished under 0.1.0, whose head to head it keeps, and so its champion."""
        return self.head_to_head == BY_WINS or (self.finished and not self.head_to_head)

    @property
    def last_round_mostly_over(self) -> int:
        """The latest round in which most games have a result. A knockout has none."""
        balance = [0] * (self.last_round + 1)
        for fixture in paced(self.fixtures) if self.plan.format not in KNOCKOUTS else ():
            if fixture.is_game:
                balance[fixture.round] += 1 if fixture.has_started and fixture.is_over else -1
        return max((number for number, lead in enumerate(balance) if lead > 0), default=0)

    @property
    def round_in_play(self) -> int:
        """The round that the room is playing. One late or disputed table does not hold it back."""
        unplayed = {fixture.round for fixture in paced(self.fixtures) if fixture.awaits_result}
        if not unplayed:
            return self.current_round
        passed = self.last_round_mostly_over
        number = min((each for each in unplayed if each >= passed), default=max(unplayed))
        started = {fixture.round for fixture in self.fixtures if fixture.has_started}
        while number + 1 in started and number < max(unplayed):
            number += 1
        return number

    def in_play(self) -> list[Fixture]:
        """List the fixtures that may be under way, on paper if not on a pad."""
        last = self.last_round if self.plan.format in KNOCKOUTS else self.round_in_play
        return [
            fixture
            for fixture in paced(self.fixtures)
            if (fixture.round <= last or fixture.at_table or fixture.has_started)
            and fixture.awaits_result
        ]

    def rounds(self) -> list[list[Fixture]]:
        rounds: list[list[Fixture]] = [[] for _ in range(self.last_round)]
        for fixture in self.fixtures:
            rounds[fixture.round - 1].append(fixture)
        return rounds

    def start_of(self, fixture: Fixture) -> datetime | None:
        return fixture.starts_at or self.plan.start_of(fixture.round)

    def group_named(self, name: str, *at: Path) -> int:
        names = [group.name for group in self.plan.groups]
        for index, known in enumerate(names):
            if name_key(known) == name_key(name):
                return index
        detail = f"{self.plan.name} has no group called {quoted(name)}.{suggestion(name, names)}"
        raise Refusal("out_of_range" if at else "not_found", detail, *at)


class Withdrawal(Struct, frozen=True, omit_defaults=True):
    entrant: str
    stays_in: tuple[int, ...] = ()  # the stages whose draw still has a place for it
    plays_on: dict[int, tuple[int, ...]] = {}  # for each stage, the rounds that it stays to finish


class OldPairing(Struct, frozen=True, omit_defaults=True):
    """A fixture as it was before a draw ended it, with any score that its table has sent since."""

    fixture: Fixture
    was_in_play: bool = False
    status: str = UNREPORTED
    number: int = 0  # of its late result
    note: str | None = None


class Clock(Struct, frozen=True, omit_defaults=True):
    stage: int
    round: int
    minutes: float
    ends_at: datetime | None = None  # none while it is paused
    seconds_left: int = 0  # while it is paused
    time_called: bool = False


class Entry(Struct, frozen=True, omit_defaults=True):
    """A team or a player who has signed up."""

    number: int
    name: str
    created_at: datetime
    players: tuple[str, ...] = ()  # names
    note: str = ""  # for the admin alone
    present: bool = False
    entrant: str = ""  # once it is admitted
    generation: int = 0  # of its token


class SignUp(Struct, frozen=True, omit_defaults=True):
    is_open: bool = True
    capacity: int = MAX_ENTRANTS
    entries: tuple[Entry, ...] = ()
    entries_made: int = 0
    generation: int = 0  # of its token


class Season(Struct, frozen=True, omit_defaults=True):
    name: str
    created_at: datetime
    tie_breaks: tuple[str, ...]  # for the stages that name none
    stages: tuple[Stage, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    # The duplicate whose places a survivor holds, so that undoing the merge gives them back.
    merged_from: dict[str, str] = {}
    # Numbers are never used twice, so that a token never opens a fixture it was not made for.
    fixtures_made: int = 0
    stages_made: int = 0
    late_results_made: int = 0
    old_pairings: tuple[OldPairing, ...] = ()
    clock: Clock | None = None
    sign_up: SignUp = SignUp()
    generations: dict[str, int] = {}  # of the entrants' tokens that have been replaced
    salt: str = ""  # random, for its random draws

    @property
    def withdrawn(self) -> frozenset[str]:
        return frozenset(withdrawal.entrant for withdrawal in self.withdrawals)

    @property
    def finished(self) -> bool:
        return all(stage.finished for stage in self.stages) and not any(self.clashing())

    @property
    def deciding_stage(self) -> Stage:
        """The last stage that is not a consolation for those who missed a cut."""
        consolations: set[str] = set()
        for stage in self.stages:
            qualify = stage.plan.qualify
            if qualify and (qualify.skip or qualify.source in consolations):
                consolations.add(stage.plan.name)
        return [stage for stage in self.stages if stage.plan.name not in consolations][-1]

    @property
    def champion(self) -> str | None:
        leaders = self.deciding_stage.leaders
        return leaders[0] if len(leaders) == 1 and not any(self.clashing()) else None

    @property
    def size(self) -> int:
        return sum(len(stage.fixtures) for stage in self.stages)

    @property
    def open_play_until(self) -> datetime | None:
        """The latest time at which a game outside any fixture counts in a stage that has closed."""
        closed = (s.plan for s in self.stages if s.plan.format == OPEN and s.plan.closed)
        return max((plan.ends_at or _NEVER for plan in closed), default=None)

    @property
    def time_due(self) -> datetime | None:
        """When its clock is to call time."""
        return self.clock.ends_at if self.clock and not self.clock.time_called else None

    def absent(self, stage: int, round: int) -> frozenset[str]:
        """Return those who have withdrawn, and are not staying to finish this round."""
        gone = (each for each in self.withdrawals if round not in each.plays_on.get(stage, ()))
        return frozenset(withdrawal.entrant for withdrawal in gone)

    def feeds(self, earlier: Stage, later: Stage) -> bool:
        """Say whether a stage's entrants qualify from another, directly or not."""
        source = later.plan.qualify and self.stage_named(later.plan.qualify.source)
        return bool(source and (source.number == earlier.number or self.feeds(earlier, source)))

    def fixtures(self) -> Iterator[Fixture]:
        return (fixture for stage in self.stages for fixture in stage.fixtures)

    def clashing(self) -> Iterator[Fixture]:
        return (fixture for fixture in self.fixtures() if fixture.open_clash)

    def stage(self, number: int) -> Stage:
        return next(stage for stage in self.stages if stage.number == number)

    def stage_named(self, name: str, *at: Path) -> Stage:
        """Find a stage by its name or, failing that, its number."""
        found = [stage for stage in self.stages if name_key(stage.plan.name) == name_key(name)]
        found += [stage for stage in self.stages if str(stage.number) == name]
        if not found:
            hint = suggestion(name, [stage.plan.name for stage in self.stages])
            detail = f"{self.name} has no stage called {quoted(name)}.{hint}"
            raise Refusal("out_of_range" if at else "not_found", detail, *at)
        return found[0]

    def fixture(self, number: int) -> Fixture | None:
        return next((fixture for fixture in self.fixtures() if fixture.number == number), None)

    def with_stage(self, new: Stage) -> "Season":
        stages = tuple(new if stage.number == new.number else stage for stage in self.stages)
        return replace(self, stages=stages)

    def with_fixture(self, new: Fixture) -> "Season":
        stage = self.stage(new.stage)
        fixtures = tuple(new if old.number == new.number else old for old in stage.fixtures)
        return self.with_stage(replace(stage, fixtures=fixtures))


class StoredSeason(Struct, frozen=True):
    """A season as its league keeps it."""

    id: str
    number: int  # in the order of creation
    version: int
    season: Season


class SeasonEvent(NamedTuple):
    """A line for the league's history."""

    kind: str
    text: str
    fixture: int | None = None


class SeasonUpdate(NamedTuple):
    """A season that has been changed, and has yet to be drawn again. It is not stored."""

    season: Season
    events: tuple[SeasonEvent, ...]
    afresh: Mapping[int, int] = {}  # as `redraw_season` takes it
    # A result is taken whatever it upsets. A change of plan may not upset a game that has started.
    may_clash: bool = True
    keeps_tables: bool = False  # nor, if this is set, one that may be under way on paper


def group_name(stage: Stage, fixture: Fixture) -> str | None:
    groups = stage.plan.groups
    return next((group.name for at, group in enumerate(groups) if at == fixture.group), None)
