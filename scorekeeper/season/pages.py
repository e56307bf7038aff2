"""A season and its fixtures, as the API shows them."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import to_builtins

from scorekeeper.game.ledger import FINISHED, IN_PROGRESS
from scorekeeper.game.pages import Json, present
from scorekeeper.season.draws.swiss import rounds_planned
from scorekeeper.season.fixtures import SCHEDULED, WAITING, WALKOVER, Entrants, Fixture, Side
from scorekeeper.season.notices import stage_notices
from scorekeeper.season.plan import OPEN, SWISS, Plan
from scorekeeper.season.ranking import as_side, order_of
from scorekeeper.season.record import Season, Stage
from scorekeeper.season.wording import NameOf, clash_text, label, side_name

_FIXTURE_ID = re.compile(r"(\w{1,40})-([1-9]\d{0,8})", re.ASCII)


def fixture_id(season_id: str, number: int) -> str:
    return f"{season_id}-{number}"


def fixture_address(fixture_id: str) -> tuple[str, int]:
    """Its season's id and its number; or, for what is no fixture's id, those of none."""
    found = _FIXTURE_ID.fullmatch(fixture_id)
    return (found[1], int(found[2])) if found else ("-", 0)


class Pages:
    def __init__(self, season_id: str, season: Season, name_of: NameOf) -> None:
        self.id, self.season, self.name_of = season_id, season, cache(name_of)
        self._matches = {(f.stage, f.match): f for f in season.fixtures() if f.match}

    def season_page(self, version: int) -> Json:
        season = self.season
        stages = [self._stage(stage) for stage in season.stages]
        begun = any(stage["status"] in (IN_PROGRESS, FINISHED) for stage in stages)
        return present(
            id=self.id,
            version=version,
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

    def fixture_page(self, fixture: Fixture) -> Json:
        stage, play = self.season.stage(fixture.stage), fixture.play
        sides = [(at, side) for at, side in enumerate(fixture.sides) if not side.vacant]
        clash = fixture.open_clash
        return present(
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
            | present(seed=seed, group=plan.groups[at].name if plan.groups else None)
            for at, entrants in enumerate(groups[: len(plan.groups) or 1])
            for seed, entrant in enumerate(entrants, 1)
        ]
        planned = rounds_planned(stage) if plan.format == SWISS and groups else stage.last_round
        return present(number=stage.number, **to_builtins(plan)) | present(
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

    def _side(self, stage: Stage, side: Side) -> Json:
        source, seed = side.source, None
        feeder = source and self._matches.get((stage.number, source.match))
        takes = "loser" if source and source.output else "winner"
        if side.entrants:
            name = side_name(side, self.name_of)
            if source and side.entrants[0] in stage.entrants:
                seed = stage.entrants.index(side.entrants[0]) + 1
        else:
            name, seed = self._awaited(stage, side)
        return present(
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

    def _awaited(self, stage: Stage, side: Side) -> tuple[str, int | None]:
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
                yield present(kind=kind, text=text, stage=stage.plan.name, fixture_id=of)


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
    return present(team_id=side.team, player_ids=list(side.players) or None)


def _score(fixture: Fixture, at: int) -> Json:
    play = fixture.play
    if not (play and play.totals):
        return {"forfeit": False}
    return present(total=play.totals[at], forfeit=at in play.forfeited)


def _outcome(fixture: Fixture) -> Json | None:
    if fixture.status == WALKOVER:
        return present(winner=fixture.winner, reason=WALKOVER)
    if not (fixture.play and fixture.play.status == FINISHED):
        return None
    return present(winner=fixture.play.winner, reason=fixture.play.ending)
