"""A season and its fixtures, as the API shows them."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import starmap

from msgspec import to_builtins

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced
from scorekeeper.game.game import FINISHED, IN_PROGRESS
from scorekeeper.league.results import players_in
from scorekeeper.league.roster import Roster
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.season.clock import clock_view
from scorekeeper.season.fixtures import (
    SCHEDULED,
    WAITING,
    WALKOVER,
    Entrants,
    Fixture,
    FixtureGame,
    FixtureSide,
    fixture_id,
    takes_part,
)
from scorekeeper.season.formats.swiss import rounds_planned
from scorekeeper.season.lineups import seated, usual_totals
from scorekeeper.season.notices import stage_notices
from scorekeeper.season.old_pairings import is_back
from scorekeeper.season.plan import OPEN, SWISS, Plan
from scorekeeper.season.ranking import as_side, order_of
from scorekeeper.season.season import (
    UNREPORTED,
    OldPairing,
    Stage,
    StoredSeason,
    Withdrawal,
    group_name,
)
from scorekeeper.season.wording import (
    clash_text,
    label,
    meeting,
    side_name,
)

_OF_AN_OLD_PAIRING = (
    *("league_name", "season_id", "season_name", "stage", "round", "table", "title"),
    *("target", "usual_totals", "sides"),
)
CREDITS = DRAWN, SUBSTITUTES = ("drawn", "substitutes")


class SeasonView:
    """Builds the JSON of a season and its fixtures, with the names from its league's roster."""

    def __init__(self, stored: StoredSeason, roster: Roster, settings: LeagueSettings) -> None:
        self.stored, self.roster, self.league_name = stored, roster, settings.name
        self.id, self.season, self.name_of = stored.id, stored.season, cache(roster.name_of)
        # Not through `self`: a cycle would keep a large season until the next full collection.
        self.usual_totals = cache(lambda n: usual_totals(stored.season.stage(n).plan, settings))

    @cached_property
    def _matches(self) -> dict[tuple[int, str], Fixture]:
        return {(f.stage, f.match): f for f in self.season.fixtures() if f.match}

    def summary(self) -> Json:
        """Return the few fields that a list of seasons shows."""
        season = self.season
        begun = any(_stage_status(stage) in (IN_PROGRESS, FINISHED) for stage in season.stages)
        return without_none(
            id=self.id,
            version=self.stored.version,
            name=season.name,
            status=FINISHED if season.finished else IN_PROGRESS if begun else SCHEDULED,
            created_at=season.created_at,
            champion=season.champion and self._entrant(season.deciding_stage.plan, season.champion),
        )

    def fixture(self, fixture: Fixture) -> Json:
        """Return a fixture with its players' names: a table's token cannot read the roster."""
        view, plan = self._fixture(fixture), self.season.stage(fixture.stage).plan
        for shown, side in zip(view["sides"], fixture.present, strict=True):
            people = seated(plan, side, self.roster)
            shown["players"] = [self.roster.label(player) for player in people]
        return view | {"league_name": self.league_name}

    def old_pairing(self, pairing: OldPairing) -> Json:
        """Return a pairing that a draw ended, with any score that its table has sent."""
        shown, game = self.fixture(pairing.fixture), pairing.fixture.result
        view = {name: value for name, value in shown.items() if name in _OF_AN_OLD_PAIRING}
        number, winner = pairing.number or None, game and game.winner
        return view | without_none(
            fixture_id=shown["id"], status=pairing.status, number=number, winner=winner
        )

    def entrant(self, entrant: str) -> Json:
        """Return what one entrant needs all night: its fixtures, and which of them is next."""
        season = self.season
        own = [f for f in season.fixtures() if takes_part(f, entrant) and f.present]
        unplayed = (f for f in own if f.awaits_result or f.status == WAITING)
        coming = min(unplayed, key=_how_far_off, default=None)
        played = [
            (f.result.played_at, at) for at, f in enumerate(own) if f.result and not f.awaits_result
        ]
        views = [self.fixture(fixture) for fixture in paced(own)]
        pairings = (p for p in season.old_pairings if takes_part(p.fixture, entrant))
        shown = (
            p
            for p in pairings
            if p.status != UNREPORTED or (p.was_in_play and not is_back(season, p))
        )
        return without_none(
            entrant_id=entrant,
            name=self.name_of(entrant),
            team_id=entrant if entrant in self.roster.teams.all else None,
            player_ids=None if entrant in self.roster.teams.all else players_in(entrant),
            league_name=self.league_name,
            season_id=self.id,
            season_name=season.name,
            withdrawn=entrant in season.withdrawn,
            next=coming and views[own.index(coming)],
            last=views[max(played)[1]] if played else None,
            fixtures=views,
            old_pairings=list(map(self.old_pairing, shown)),
        )

    def whole(self) -> Json:
        """Return the season with its stages and notices."""
        season = self.season
        return self.summary() | without_none(
            withdrawn=list(map(self._withdrawal, season.withdrawals)),
            notices=list(self._notices()),
            stages=[self._stage(stage) for stage in paced(season.stages)],
            clock=season.clock and clock_view(season, season.clock),
        )

    def _fixture(self, fixture: Fixture) -> Json:
        stage, result = self.season.stage(fixture.stage), fixture.result
        usual, is_match = self.usual_totals(stage.number), fixture.best_of > 1 and fixture.is_game
        if stage.plan.tables:
            is_queued = fixture.status == SCHEDULED and not fixture.at_table
        else:
            is_queued = fixture.awaits_result and not fixture.table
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
            waiting_for_table=True if is_queued else None,
            target=usual.target or None,
            usual_totals={"least": usual.least, "most": usual.most},
            best_of=fixture.best_of if is_match else None,
            games=list(starmap(_game, enumerate(fixture.own_games, 1))) if is_match else None,
            game_id=result and result.game_id,
            source=result and result.source,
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
            round_in_play=stage.round_in_play or None,
            seeds=plan.seeds or (stage.entrants if plan.shuffle else None) or None,
            field=field,
            winner=self._entrant(plan, stage.leaders[0]) if len(stage.leaders) == 1 else None,
        )

    def _withdrawal(self, withdrawal: Withdrawal) -> Json:
        entrant, fixtures = (
            withdrawal.entrant,
            self.season.fixtures() if withdrawal.plays_on else (),
        )
        plays_on = any(entrant in f.entrants and f.awaits_result for f in fixtures)
        return without_none(
            entrant_id=entrant, name=self.name_of(entrant), after_round=plays_on or None
        )

    def _entrant(self, plan: Plan, entrant: str) -> Json:
        return {"entrant_id": entrant, "name": self.name_of(entrant), **_ids(plan, (entrant,))}

    def side_names(self, fixture: Fixture) -> list[str]:
        """Name a fixture's sides. One that is not known yet is named by where it comes from."""
        stage = self.season.stage(fixture.stage)
        return [self._side(stage, side)["name"] for side in fixture.present]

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
            entrant_ids=side.entrants or None,
            seed=seed,
            credit=SUBSTITUTES if side.credits_lineup else None,
            lineup=list(side.lineup) or None,
            withdrawn=side.withdrawn,
            **{
                "from": feeder
                and {"fixture_id": fixture_id(self.id, feeder.number), "takes": takes}
            },
        )

    def _awaited(self, stage: Stage, side: FixtureSide) -> tuple[str, int | None]:
        """Name a side that is not known yet, and give its seed if it has only had byes."""
        assert side.origin
        feeder = self._matches.get((stage.number, side.origin.match))
        if feeder is None:
            return f"Seed {side.origin.output + 1}", side.origin.output + 1
        if len(feeder.present) == 1:
            return self._awaited(stage, feeder.present[0])
        # Without a table, its title alone would not tell it from the rest of its round.
        by_sides = not feeder.table and all(each.entrants for each in feeder.sides)
        which = meeting(feeder, self.name_of) if by_sides else label(feeder)
        return f"{'Loser' if side.origin.output else 'Winner'} of {which}", None

    def _notices(self) -> Iterator[Json]:
        season, name_of = self.season, self.name_of
        for stage in season.stages:
            usual = self.usual_totals(stage.number)
            for kind, text, number, late in stage_notices(season, stage, usual, name_of):
                of = number and fixture_id(self.id, number)
                yield without_none(
                    kind=kind, text=text, stage=stage.plan.name, fixture_id=of, late_result=late
                )


def _how_far_off(fixture: Fixture) -> tuple[bool, bool]:
    return not (fixture.at_table or fixture.has_started), not fixture.has_started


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
    result = fixture.result
    return without_none(
        total=result.totals[at] if result and result.totals else None,
        forfeit=bool(result and at in result.forfeited),
        wins=fixture.games_won[at] if fixture.best_of > 1 and fixture.is_game else None,
    )


def _game(number: int, game: FixtureGame) -> Json:
    return without_none(
        number=number,
        game_id=game.game_id,
        status=game.status,
        source=game.source,
        totals=game.totals if game.totals and None not in game.totals else None,
        winner=game.winner,
        reason=game.ending,
    )


def _outcome(fixture: Fixture) -> Json | None:
    result = fixture.result
    if fixture.status == WALKOVER:
        return without_none(winner=fixture.winner, reason=WALKOVER)
    if not (result and result.status == FINISHED):
        return None
    return without_none(winner=result.winner, reason=result.ending)
