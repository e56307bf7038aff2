"""What every draw works from, and how new pairings take over from old ones."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.season.fixtures import NOT_ENTERED, NOT_NEEDED, Clash, Fixture, FixtureSide
from scorekeeper.season.season import Season, Stage


class StageDraw(Struct, frozen=True):
    season: Season
    stage: Stage  # with its new field and its old fixtures
    numbers: Iterator[int]
    # The first round that may be drawn afresh. None: nothing has happened to call for that.
    afresh_from: int | None = None

    @property
    def active(self) -> list[str]:
        withdrawn = self.season.withdrawn
        return [entrant for entrant in self.stage.entrants if entrant not in withdrawn]

    def active_in(self, number: int) -> list[str]:
        """List who is there for one round: a leaver may finish it, and a newcomer may wait."""
        stage, absent = self.stage, self.season.absent(self.stage.number, number)
        arrived = (each for each in stage.entrants if stage.first_rounds.get(each, 0) <= number)
        return [entrant for entrant in arrived if entrant not in absent]

    def pairing(self, number: int, *sides: Sequence[str], group: int | None = None) -> Fixture:
        """Build a fixture for a round. `numbered` gives it its number."""
        return Fixture(
            0, self.stage.number, number, tuple(FixtureSide(tuple(s)) for s in sides), group
        )

    def under_way(self, fixtures: Sequence[Fixture]) -> bool:
        """Say whether a round is being played. Tables that score on paper show no sign of it."""
        return any(f.has_started or f.round < (self.afresh_from or 1) for f in fixtures)

    def numbered(self, drawn: Iterable[Fixture]) -> list[Fixture]:
        """Number new pairings. One that was there before keeps its fixture; others reuse spares."""
        drawn = list(drawn)
        kept = {fixture.number for fixture in drawn}
        spare = [
            old for old in self.stage.fixtures if old.number not in kept and not old.has_started
        ]
        for likeness in (_same_meeting, _same_sides, _same_round):
            alike: dict[object, list[Fixture]] = {}
            for old in reversed(spare):
                alike.setdefault(likeness(old), []).append(old)
            for at, new in enumerate(paced(drawn)):
                if not new.number and (olds := alike.get(likeness(new))):
                    drawn[at] = _taken_over(olds.pop(), new)
            kept = {fixture.number for fixture in drawn}
            spare = [old for old in spare if old.number not in kept]
        return [new if new.number else replace(new, number=next(self.numbers)) for new in drawn]


def resided(old: Fixture, sides: Sequence[FixtureSide]) -> Fixture:
    """Give a fixture these sides and, if they differ, a new token: the old must not score it."""
    new, changed = [], False
    for was, side in zip(old.sides, sides, strict=True):
        known = was.entrants or was.last_known
        same = side.entrants in ((), known)
        changed |= bool(known) and not same
        last_known = () if side.entrants else known
        lineup, credits = (was.lineup, was.credits_lineup) if same else ((), False)
        new.append(replace(side, lineup=lineup, credits_lineup=credits, last_known=last_known))
    if changed:
        old = replace(old, generation=old.generation + 1, of_other_sides=old.set_aside)
        old = replace(old, at_table=False, names_added=0)
    return replace(old, sides=tuple(new))


def out_of_place(stage: Stage, fixture: Fixture) -> Clash | None:
    """Return the clash of a started fixture whose sides or round its stage no longer has."""
    groups = stage.field or ((),)
    group = fixture.group or 0
    members = groups[group] if group < len(groups) else ()
    if strangers := tuple(entrant for entrant in fixture.entrants if entrant not in members):
        return Clash(NOT_ENTERED, strangers)
    return Clash(NOT_NEEDED) if fixture.round > (stage.plan.rounds or fixture.round) else None


def _taken_over(old: Fixture, new: Fixture) -> Fixture:
    if old.round != new.round:
        old = replace(old, round=new.round, table=None, starts_at=None)
        old = replace(old, at_table=False, moved=False, chosen_table=False)
    sides = new.sides
    if _same_sides(old) == _same_sides(new):
        # As they were, so that a score which is on its way is not read back to front.
        wins = {frozenset(side.entrants): side.wins for side in new.sides}
        sides = tuple(replace(side, wins=wins[frozenset(side.entrants)]) for side in old.sides)
    return replace(resided(old, sides), group=new.group, pinned=False)


def _same_sides(fixture: Fixture) -> object:
    return fixture.meeting_key


def _same_meeting(fixture: Fixture) -> object:
    return fixture.round, _same_sides(fixture)


def _same_round(fixture: Fixture) -> object:
    return fixture.round, len(fixture.sides)
