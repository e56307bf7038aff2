"""What needs the admin's attention."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.common.pacing import paced
from scorekeeper.common.words import series
from scorekeeper.game.game import ABANDONED
from scorekeeper.league.league_game import FINAL_SCORE
from scorekeeper.season.fixtures import DISPUTED, Fixture
from scorekeeper.season.lineups import UsualTotals
from scorekeeper.season.old_pairings import late_result_text
from scorekeeper.season.season import PENDING, Season, Stage
from scorekeeper.season.tables import sharing_its_table
from scorekeeper.season.wording import NameOf, clash_text, meeting, score_line, whereabouts

UNUSUAL_SCORE, STARTING_TOTAL, TABLE_TAKEN = "unusual_score", "starting_total", "table_taken"
NOTICES = (
    *("clash", "dispute", "left_behind", "provisional", "level_at_cut", "level_at_top"),
    *("late_result", UNUSUAL_SCORE, STARTING_TOTAL, TABLE_TAKEN),
)


class Notice(NamedTuple):
    kind: str
    text: str
    fixture: int | None = None
    late_result: int | None = None


class OddScore(NamedTuple):
    """A score that was taken, but that the admin should look at."""

    kind: str
    totals: tuple[int | None, ...]

    @property
    def key(self) -> str:
        """What a fixture keeps once the admin has accepted it."""
        return " ".join(map(str, (self.kind, *self.totals)))


def stage_notices(
    season: Season, stage: Stage, usual: UsualTotals, name_of: NameOf
) -> Iterator[Notice]:
    """Yield a stage's notices: those about its fixtures first, then those about the whole."""
    for fixture in paced(stage.fixtures):
        if fixture.has_started:
            yield from _about_a_result(season, fixture, usual, name_of)
    for pairing in season.old_pairings:
        if pairing.status == PENDING and pairing.fixture.stage == stage.number:
            text = late_result_text(season, pairing, name_of)
            yield Notice("late_result", text, pairing.fixture.number, pairing.number)
    at_table: dict[int | None, list[Fixture]] = {}
    moved = [fixture for fixture in stage.fixtures if fixture.moved and not fixture.is_over]
    for fixture in season.fixtures() if moved else ():
        at_table.setdefault(fixture.table, []).append(fixture)
    for fixture in paced(moved):
        if other := next(sharing_its_table(season, fixture, at_table[fixture.table]), None):
            yield Notice(
                TABLE_TAKEN, table_taken_text(season, fixture, other, name_of), fixture.number
            )
    for fixture in _left_behind(stage):
        text = f"{whereabouts(season, fixture)} has no result: {meeting(fixture, name_of)}."
        yield Notice(
            "left_behind", f"{text} {stage.plan.name} cannot finish without it.", fixture.number
        )
    yield from _about_the_stage(season, stage, name_of)


def table_taken_text(season: Season, fixture: Fixture, other: Fixture, name_of: NameOf) -> str:
    text = f"{meeting(fixture, name_of)} is down for table {fixture.table} at the same time"
    return f"{text} as {meeting(other, name_of)} ({whereabouts(season, other)})."


def odd_scores(fixture: Fixture, usual: UsualTotals) -> list[OddScore]:
    """List the starting totals, and final scores far from the target, that are not accepted."""
    found = []
    for game in fixture.own_games:
        if game.game_id in fixture.starting_totals:
            found.append(OddScore(STARTING_TOTAL, fixture.starting_totals[game.game_id]))
        if game.source == FINAL_SCORE and not game.forfeited and None not in game.totals:
            largest = max(abs(total or 0) for total in game.totals)
            if not usual.least <= largest <= usual.most:
                found.append(OddScore(UNUSUAL_SCORE, game.totals))
    return [score for score in found if score.key not in fixture.accepted_scores]


def _about_a_result(
    season: Season, fixture: Fixture, usual: UsualTotals, name_of: NameOf
) -> Iterator[Notice]:
    if fixture.open_clash:
        yield Notice("clash", clash_text(season, fixture, name_of), fixture.number)
    if fixture.dispute:
        text = (
            f"{whereabouts(season, fixture)}: it is disputed that {score_line(fixture, name_of)}."
        )
        yield Notice("dispute", text, fixture.number)
    for kind, (first, second) in odd_scores(fixture, usual):
        text = f"{whereabouts(season, fixture)}: {meeting(fixture, name_of)}"
        if kind == STARTING_TOTAL:
            text += f" began at {first} to {second}, not at 0."
        else:
            game = f"a game to {usual.target}" if usual.target else "one game"
            text += f" was reported as {first} to {second}, which is unusual for {game}."
        yield Notice(kind, text, fixture.number)


def _about_the_stage(season: Season, stage: Stage, name_of: NameOf) -> Iterator[Notice]:
    plan = stage.plan
    if plan.qualify and not plan.listed and stage.field is not None:
        source = plan.qualify.source
        if not season.stage_named(source).finished:
            yield Notice("provisional", f"{source} is open again, so {plan.name} may be redrawn.")
        elif stage.level_at_cut and not stage.begun:
            level = f"{series(map(name_of, stage.level_at_cut))} finished level in {source}"
            choose = f"To choose among them, seed {plan.name} by hand."
            yield Notice("level_at_cut", f"{level}, and went by their seeds. {choose}")
    if stage is season.deciding_stage and len(stage.leaders) > 1:
        level = f"{series(map(name_of, stage.leaders))} finished level at the top"
        yield Notice("level_at_top", f"{level}. For one champion, add a stage for a play-off.")


def _left_behind(stage: Stage) -> Iterator[Fixture]:
    """Yield the fixtures that were abandoned, or are open when most of a later round is over."""
    if stage.finished:
        return
    # With few tables, a fixture may wait its turn while later rounds go ahead.
    passed = 0 if stage.plan.tables else stage.last_round_mostly_over
    for fixture in paced(stage.fixtures):
        is_late = fixture.round < passed and not fixture.is_over and fixture.status != DISPUTED
        if is_late or (fixture.has_started and fixture.status == ABANDONED):
            yield fixture
