"""A stage's results, and the order that they put its entrants in."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.game.ledger import ABANDONED, FINISHED
from scorekeeper.league import results
from scorekeeper.league.results import PAIR_JOINER, PLAYER, Result
from scorekeeper.league.standings import standings
from scorekeeper.league.tally import Tally
from scorekeeper.season.fixtures import BYE, CANCELLED, WALKOVER, Entrants, Fixture, Play
from scorekeeper.season.formats.brackets import THIRD_PLACE
from scorekeeper.season.plan import KNOCKOUTS, OPEN, Plan
from scorekeeper.season.record import Season, Stage


class Place(NamedTuple):
    rank: int
    entrant: str


def stage_results(season: Season, stage: Stage, games: Iterable[Result] = ()) -> Iterator[Result]:
    """Credited to whoever was drawn, not to a substitute. `games` are the league's own."""
    if stage.plan.format == OPEN:
        entrants = set(stage.entrants)
        yield from (game for game in games if counts_in_open_play(stage, game, entrants))
    for fixtures in stage.rounds():
        plays = [fixture.play for fixture in fixtures if fixture.play]
        when = plays[0].played_at if plays else season.created_at
        # A bye is not credited weeks before its round comes up.
        reached = plays or all(fixture.settled for fixture in fixtures)
        for fixture in fixtures:
            if fixture.status in (FINISHED, WALKOVER) or (fixture.status == BYE and reached):
                yield _result(stage.plan, fixture, fixture.play or _unplayed(fixture, when))


def tallied(stage: Stage, counted: Iterable[Result]) -> Tally:
    tally = Tally(stage.plan.unit, stage.plan.credits, stage.entrants)
    for result in counted:
        tally.add(result)
    return tally


def order_of(season: Season, stage: Stage) -> tuple[str, ...]:
    return stage.plan.tie_breaks or season.tie_breaks


def table_places(season: Season, stage: Stage, tally: Tally, among: Sequence[str]) -> list[Place]:
    """Those who share a rank come in the order of their seeds."""
    seeds = {entrant: seed for seed, entrant in enumerate(among)}
    rows = standings(tally, str, order_of(season, stage), None if stage.plan.for_all else seeds)
    places = [Place(row.rank, row.key) for row in rows]
    return sorted(places, key=lambda place: (place.rank, seeds.get(place.entrant, 0)))


def final_places(season: Season, stage: Stage, games: Iterable[Result]) -> list[list[Place]]:
    """The whole stage's order, and then each group's."""
    if stage.plan.format in KNOCKOUTS:
        return [knockout_places(stage)]
    tally = tallied(stage, stage_results(season, stage, games))
    groups = (stage.field or ()) if stage.plan.groups else ()
    return [table_places(season, stage, tally, among) for among in (stage.entrants, *groups)]


def knockout_places(stage: Stage) -> list[Place]:
    """By how far each one got. Those who were still in it when it was closed are level."""
    reached = dict.fromkeys(stage.entrants, (0, True, False))
    for fixture in stage.fixtures:
        for at, side in enumerate(fixture.sides):
            for entrant in side.entrants:
                for_the_title = fixture.bracket != THIRD_PLACE
                unplayed = fixture.status in (CANCELLED, ABANDONED) and for_the_title
                number = stage.last_round if unplayed else fixture.round
                reached[entrant] = (number, for_the_title, fixture.winner == at)
    marks = sorted(reached.values(), reverse=True)
    places = [Place(1 + marks.index(mark), entrant) for entrant, mark in reached.items()]
    return sorted(places, key=lambda place: place.rank)


def as_side(plan: Plan, entrants: Entrants) -> results.Side:
    if plan.unit == PLAYER:
        return results.Side(players=entrants)
    if PAIR_JOINER in entrants[0]:
        return results.Side(players=tuple(entrants[0].split(PAIR_JOINER)))
    return results.Side(entrants[0])


def counts_in_open_play(stage: Stage, game: Result, entrants: Collection[str]) -> bool:
    plan = stage.plan
    if game.occasion and game.occasion.fixture:
        return False
    if not (plan.starts_at or game.played_at) <= game.played_at <= (plan.ends_at or game.played_at):
        return False
    keys = (key for side in game.sides for key in side.keys(plan.unit))
    return plan.for_all or any(key in entrants for key in keys)


def _unplayed(fixture: Fixture, when: datetime) -> Play:
    absent = tuple(at for at, side in enumerate(fixture.sides) if side.withdrawn)
    kind = results.BYE if fixture.status == BYE else results.FORFEIT
    return Play("", when, FINISHED, "", (None, None), fixture.winner, absent, kind)


def _result(plan: Plan, fixture: Fixture, play: Play) -> Result:
    sides = tuple(
        replace(
            as_side(plan, side.entrants),
            total=play.totals[at],
            place=1 if at == play.winner else 2,
            forfeited=at in play.forfeited,
        )
        for at, side in enumerate(fixture.sides)
        if not side.vacant
    )
    return Result(play.game_id, fixture.number, play.played_at, sides, kind=play.kind)
