"""What needs the admin's attention."""

from collections.abc import Iterator

from scorekeeper.game.ledger import ABANDONED
from scorekeeper.rules.words import series
from scorekeeper.season.fixtures import DISPUTED, Fixture
from scorekeeper.season.plan import KNOCKOUTS
from scorekeeper.season.record import Season, Stage
from scorekeeper.season.wording import NameOf, clash_text, meeting, score_line, whereabouts

NOTICES = ("clash", "dispute", "left_behind", "provisional", "level_at_cut", "level_at_top")


def stage_notices(
    season: Season, stage: Stage, name_of: NameOf
) -> Iterator[tuple[str, str, Fixture | None]]:
    plan = stage.plan
    for fixture in stage.fixtures:
        if fixture.open_clash:
            yield "clash", clash_text(season, fixture, name_of), fixture
        if fixture.dispute:
            line = score_line(fixture, name_of)
            yield "dispute", f"{whereabouts(season, fixture)}: it is disputed that {line}.", fixture
    for fixture in _left_behind(stage):
        text = f"{whereabouts(season, fixture)} has no result: {meeting(fixture, name_of)}."
        yield "left_behind", f"{text} {plan.name} cannot finish without it.", fixture
    if plan.qualify and not plan.listed and stage.field is not None:
        source = plan.qualify.source
        if not season.stage_named(source).finished:
            yield "provisional", f"{source} is open again, so {plan.name} may be redrawn.", None
        elif stage.level_at_cut and not stage.begun:
            level = f"{series(map(name_of, stage.level_at_cut))} finished level in {source}"
            choose = f"To choose among them, seed {plan.name} by hand."
            yield "level_at_cut", f"{level}, and went by their seeds. {choose}", None
    if stage is season.deciding_stage and len(stage.leaders) > 1:
        level = f"{series(map(name_of, stage.leaders))} finished level at the top"
        yield "level_at_top", f"{level}. For one champion, add a stage for a play-off.", None


def _left_behind(stage: Stage) -> Iterator[Fixture]:
    """Abandoned, or still open when most of a later round is over, as a late entry's may be."""
    if stage.finished:
        return
    passed, rounds = 0, [] if stage.plan.format in KNOCKOUTS else stage.rounds()
    for number, fixtures in enumerate(rounds, 1):
        games = [fixture for fixture in fixtures if fixture.is_game]
        if 2 * sum(bool(game.play) and game.settled for game in games) > len(games):
            passed = number
    for fixture in stage.fixtures:
        is_open = not fixture.settled and fixture.status != DISPUTED
        if fixture.status == ABANDONED or (is_open and fixture.round < passed):
            yield fixture
