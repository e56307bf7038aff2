"""A season, its fixtures and its notices to the admin, as the API shows them."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import to_builtins

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json, without_none
from scorekeeper.common.words import series
from scorekeeper.game.game import ABANDONED, FINISHED, IN_PROGRESS
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import (
    DISPUTED,
    SCHEDULED,
    WAITING,
    WALKOVER,
    Entrants,
    Fixture,
    FixtureSide,
)
from scorekeeper.season.formats.swiss import rounds_planned
from scorekeeper.season.lineups import seated
from scorekeeper.season.plan import KNOCKOUTS, OPEN, SWISS, Plan
from scorekeeper.season.ranking import as_side, order_of
from scorekeeper.season.season import Season, Stage, StoredSeason
from scorekeeper.season.wording import (
    NameOf,
    clash_text,
    label,
    meeting,
    score_line,
    side_name,
    whereabouts,
)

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
        if 2 * sum(bool(game.play) and game.is_over for game in games) > len(games):
            passed = number
    for fixture in stage.fixtures:
        is_open = not fixture.is_over and fixture.status != DISPUTED
        if fixture.status == ABANDONED or (is_open and fixture.round < passed):
            yield fixture


_SUMMARY = ("id", "version", "name", "status", "created_at", "champion")
_FIXTURE_ID = re.compile(r"(\w{1,40})-([1-9]\d{0,8})", re.ASCII)


def fixture_id(season_id: str, number: int) -> FixtureId:
    return FixtureId(f"{season_id}-{number}")


def fixture_address(fixture_id: str) -> tuple[str, int]:
    """Its season's id and its number; or, for what is no fixture's id, those of none."""
    found = _FIXTURE_ID.fullmatch(fixture_id)
    return (found[1], int(found[2])) if found else ("-", 0)


class SeasonView:
    """Builds the JSON of a season and its fixtures, with the names from its league's roster."""

    def __init__(self, stored: StoredSeason, roster: Roster, league_name: str) -> None:
        self.stored, self.roster, self.league_name = stored, roster, league_name
        self.id, self.season, self.name_of = stored.id, stored.season, cache(roster.name_of)
        self._matches = {(f.stage, f.match): f for f in self.season.fixtures() if f.match}

    def summary(self) -> Json:
        """Return the few fields that a list of seasons shows."""
        return {name: value for name, value in self.whole().items() if name in _SUMMARY}

    def fixture(self, fixture: Fixture) -> Json:
        """Return a fixture with its players' names: a table's token cannot read the roster."""
        view, plan = self._fixture(fixture), self.season.stage(fixture.stage).plan
        for shown, side in zip(view["sides"], fixture.present, strict=True):
            people = seated(plan, side, self.roster)
            shown["players"] = [self.roster.label(player) for player in people]
        return view | {"league_name": self.league_name}

    def whole(self) -> Json:
        """Return the season with its stages and notices."""
        season = self.season
        stages = [self._stage(stage) for stage in season.stages]
        begun = any(stage["status"] in (IN_PROGRESS, FINISHED) for stage in stages)
        return without_none(
            id=self.id,
            version=self.stored.version,
            name=season.name,
            status=FINISHED if season.finished else IN_PROGRESS if begun else SCHEDULED,
            created_at=season.created_at,
            champion=season.champion and self._entrant(season.deciding_stage.plan, season.champion),
            withdrawn=[
                {"entrant_id": each.entrant, "name": self.name_of(each.entrant)}
                for each in season.withdrawals
            ],
            notices=list(self._notices()),
            stages=stages,
        )

    def _fixture(self, fixture: Fixture) -> Json:
        stage, play = self.season.stage(fixture.stage), fixture.play
        sides = [(at, side) for at, side in enumerate(fixture.sides) if not side.vacant]
        clash = fixture.open_clash
        return without_none(
            id=fixture_id(self.id, fixture.number),
            version=fixture.version,
            season_id=self.id,
            season_name=self.season.name,
            stage=stage.plan.name,
            group=group_name(stage, fixture),
            round=fixture.round,
            table=fixture.table,
            starts_at=stage.start_of(fixture),
            bracket=fixture.bracket or None,
            title=fixture.title or None,
            status=fixture.status,
            sides=[
                {"side": shown, **self._side(stage, side), **_score(fixture, at)}
                for shown, (at, side) in enumerate(sides)
            ],
            game_id=play and play.game_id,
            source=play and play.source,
            outcome=_outcome(fixture),
            dispute=fixture.dispute and to_builtins(fixture.dispute),
            settled=fixture.ruled,
            pinned=fixture.pinned,
            clash=clash
            and {"reason": clash.reason, "text": clash_text(self.season, fixture, self.name_of)},
            set_aside_game_ids=list(fixture.set_aside) or None,
        )

    def _stage(self, stage: Stage) -> Json:
        plan, groups = stage.plan, stage.field or ()
        field = [
            self._entrant(plan, entrant)
            | without_none(seed=seed, group=plan.groups[at].name if plan.groups else None)
            for at, entrants in enumerate(groups[: len(plan.groups) or 1])
            for seed, entrant in enumerate(entrants, 1)
        ]
        planned = rounds_planned(stage) if plan.format == SWISS and groups else stage.last_round
        return without_none(number=stage.number, **to_builtins(plan)) | without_none(
            by=plan.unit,
            status=_stage_status(stage),
            standings_order=list(order_of(self.season, stage)),
            rounds_planned=planned or None,
            current_round=stage.current_round or None,
            field=field,
            winner=self._entrant(plan, stage.leaders[0]) if len(stage.leaders) == 1 else None,
        )

    def _entrant(self, plan: Plan, entrant: str) -> Json:
        return {"entrant_id": entrant, "name": self.name_of(entrant), **_ids(plan, (entrant,))}

    def _side(self, stage: Stage, side: FixtureSide) -> Json:
        source, seed = side.source, None
        feeder = source and self._matches.get((stage.number, source.match))
        takes = "loser" if source and source.output else "winner"
        if side.entrants:
            name = side_name(side, self.name_of)
            if source and side.entrants[0] in stage.entrants:
                seed = stage.entrants.index(side.entrants[0]) + 1
        else:
            name, seed = self._awaited(stage, side)
        return without_none(
            name=name,
            **_ids(stage.plan, side.entrants),
            seed=seed,
            lineup=list(side.lineup) or None,
            withdrawn=side.withdrawn,
            **{
                "from": feeder
                and {"fixture_id": fixture_id(self.id, feeder.number), "takes": takes}
            },
        )

    def _awaited(self, stage: Stage, side: FixtureSide) -> tuple[str, int | None]:
        """What to call a side that is not known yet, and its seed if it has only had byes."""
        assert side.origin
        feeder = self._matches.get((stage.number, side.origin.match))
        if feeder is None:
            return f"Seed {side.origin.output + 1}", side.origin.output + 1
        if len(feeder.present) == 1:
            return self._awaited(stage, feeder.present[0])
        return f"{'Loser' if side.origin.output else 'Winner'} of {label(feeder)}", None

    def _notices(self) -> Iterator[Json]:
        season, name_of = self.season, self.name_of
        for stage in season.stages:
            for kind, text, fixture in stage_notices(season, stage, name_of):
                of = fixture and fixture_id(self.id, fixture.number)
                yield without_none(kind=kind, text=text, stage=stage.plan.name, fixture_id=of)


def group_name(stage: Stage, fixture: Fixture) -> str | None:
    groups = stage.plan.groups
    return next((group.name for at, group in enumerate(groups) if at == fixture.group), None)


def _stage_status(stage: Stage) -> str:
    if stage.field is None:
        return WAITING
    if stage.finished:
        return FINISHED
    return IN_PROGRESS if stage.begun or stage.plan.format == OPEN else SCHEDULED


def _ids(plan: Plan, entrants: Entrants) -> Json:
    if not entrants:
        return {}
    side = as_side(plan, entrants)
    return without_none(team_id=side.team, player_ids=list(side.players) or None)


def _score(fixture: Fixture, at: int) -> Json:
    play = fixture.play
    if not (play and play.totals):
        return {"forfeit": False}
    return without_none(total=play.totals[at], forfeit=at in play.forfeited)


def _outcome(fixture: Fixture) -> Json | None:
    if fixture.status == WALKOVER:
        return without_none(winner=fixture.winner, reason=WALKOVER)
    if not (fixture.play and fixture.play.status == FINISHED):
        return None
    return without_none(winner=fixture.play.winner, reason=fixture.play.ending)
