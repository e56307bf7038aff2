"""A season as it stands. Stored: never rename or remove a field."""

from collections.abc import Iterator
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.refusal import Path, Refusal, suggestion
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.brackets import Source
from scorekeeper.season.plan import OPEN, Plan

Field = tuple[tuple[str, ...], ...]  # the entrants of each group, best seed first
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

    @property
    def entrants(self) -> tuple[str, ...]:
        return tuple(entrant for group in self.field or () for entrant in group)

    @property
    def begun(self) -> bool:
        return any(fixture.play for fixture in self.fixtures)

    @property
    def last_round(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def current_round(self) -> int:
        unsettled = (fixture.round for fixture in self.fixtures if not fixture.is_over)
        return min(unsettled, default=self.last_round)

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

    def fixtures(self) -> Iterator[Fixture]:
        return (fixture for stage in self.stages for fixture in stage.fixtures)

    def clashing(self) -> Iterator[Fixture]:
        return (fixture for fixture in self.fixtures() if fixture.open_clash)

    def stage(self, number: int) -> Stage:
        return next(stage for stage in self.stages if stage.number == number)

    def stage_named(self, name: str, *at: Path) -> Stage:
        """By its name or, failing that, its number."""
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
