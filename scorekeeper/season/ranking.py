"""The order that a stage's results put its entrants in, and who qualifies for the next."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import asdict, replace

from scorekeeper.common.ids import GameId, PlayerId, TeamId
from scorekeeper.common.pacing import paced
from scorekeeper.game.game import ABANDONED, FINISHED
from scorekeeper.league import results
from scorekeeper.league.results import PAIR_JOINER, PLAYER, Result, players_in
from scorekeeper.league.standings import standings
from scorekeeper.league.tally import MatchResult, Tally
from scorekeeper.season.fixtures import BYE, CANCELLED, WALKOVER, Entrants, Fixture, FixtureGame
from scorekeeper.season.formats.brackets import GRAND_FINAL, THIRD_PLACE, WINNERS
from scorekeeper.season.plan import DOUBLE, KNOCKOUTS, OPEN, Plan, Qualify
from scorekeeper.season.season import Field, Season, Stage


class Place(NamedTuple):
    rank: int
    entrant: str


def stage_results(
    season: Season, stage: Stage, games: Iterable[Result] = (), round: int | None = None
) -> Iterator[Result]:
    """Yield a stage's results, or one round's. `games` are the league's own, for open play.

    A result is credited to whoever was drawn, unless the admin has given it to the substitutes.
    """
    if stage.plan.format == OPEN and round is None:
        entrants = set(stage.entrants)
        yield from (game for game in games if counts_in_open_play(stage, game, entrants))
    for number, fixtures in enumerate(paced(stage.rounds()), 1):
        if round not in (None, number):
            continue
        plays = [result for fixture in fixtures if (result := fixture.result)]
        when = plays[0].played_at if plays else season.created_at
        # A bye is not credited weeks before its round comes up.
        reached = plays or all(fixture.is_over for fixture in fixtures)
        for fixture in fixtures:
            status = fixture.status
            if status in (FINISHED, WALKOVER) or (status == BYE and reached):
                whole = _result(stage.plan, fixture, fixture.result or _unplayed(fixture, when))
                is_match = fixture.best_of > 1 and status != BYE
                yield _as_match(stage.plan, fixture, whole) if is_match else whole


def tallied(stage: Stage, counted: Iterable[Result]) -> Tally:
    tally = Tally(stage.plan.unit, stage.plan.credits, stage.entrants)
    tally.head_to_head_by_wins = stage.ranks_by_wins_alone
    for result in counted:
        tally.add(result)
    return tally


def ranked_in(stage: Stage) -> tuple[str, ...]:
    """List a stage's entrants, and then any other substitutes who are credited with a game."""
    sides = (side for fixture in stage.fixtures if fixture.has_started for side in fixture.sides)
    credited = (player for side in sides if side.credits_lineup for player in side.lineup)
    return tuple(dict.fromkeys((*stage.entrants, *credited)))


def order_of(season: Season, stage: Stage) -> tuple[str, ...]:
    return stage.plan.tie_breaks or season.tie_breaks


def table_places(season: Season, stage: Stage, tally: Tally, among: Sequence[str]) -> list[Place]:
    """Rank these entrants by the tie-breaks. Those who share a rank come in the order of seeds."""
    seeds = {entrant: seed for seed, entrant in enumerate(among)}
    rows = standings(tally, str, order_of(season, stage), None if stage.plan.for_all else seeds)
    places = [Place(row.rank, row.key) for row in paced(rows)]
    return sorted(places, key=lambda place: (place.rank, seeds.get(place.entrant, 0)))


def final_places(season: Season, stage: Stage, games: Iterable[Result] = ()) -> list[list[Place]]:
    """Rank the whole stage, and then each of its groups."""
    if stage.plan.format in KNOCKOUTS:
        return [knockout_places(stage)]
    tally = tallied(stage, stage_results(season, stage, games))
    groups = (stage.field or ()) if stage.plan.groups else ()
    return [table_places(season, stage, tally, among) for among in (ranked_in(stage), *groups)]


def knockout_places(stage: Stage) -> list[Place]:
    """Rank by how far each one got. Those who were still in it when it was closed are level."""
    reached = dict.fromkeys(stage.entrants, (0, True, False))
    for fixture in stage.fixtures:
        for at, side in enumerate(fixture.sides):
            for entrant in side.entrants:
                for_the_title = fixture.bracket != THIRD_PLACE
                unplayed = fixture.status in (CANCELLED, ABANDONED) and for_the_title
                number = stage.last_round if unplayed else fixture.round
                reached[entrant] = (number, for_the_title, fixture.winner == at)
    lives = _lives_left(stage) if stage.plan.format == DOUBLE and stage.unbeaten_first else {}
    mark_of = {entrant: (lives.get(entrant, 0), *mark) for entrant, mark in reached.items()}
    marks = sorted(mark_of.values(), reverse=True)
    places = [Place(1 + marks.index(mark), entrant) for entrant, mark in mark_of.items()]
    return sorted(places, key=lambda place: place.rank)


def _lives_left(stage: Stage) -> dict[str, int]:
    """Count the defeats that would put out each entrant who is still in a double elimination.

    The losers' bracket has more rounds, so until the end a round says little of who is ahead.
    """
    return {
        entrant: 1 + (fixture.bracket == WINNERS or (fixture.match == GRAND_FINAL and at == 0))
        for fixture in stage.fixtures
        if not (fixture.is_over or stage.plan.closed)
        for at, side in enumerate(fixture.sides)
        for entrant in side.entrants
    }


def as_side(plan: Plan, entrants: Entrants) -> results.SideResult:
    if plan.unit == PLAYER:
        return results.SideResult(players=tuple(map(PlayerId, entrants)))
    if PAIR_JOINER in entrants[0]:
        return results.SideResult(players=players_in(entrants[0]))
    return results.SideResult(TeamId(entrants[0]))


def counts_in_open_play(stage: Stage, game: Result, entrants: Collection[str]) -> bool:
    plan = stage.plan
    if game.season_ref and game.season_ref.fixture:
        return False
    if not (plan.starts_at or game.played_at) <= game.played_at <= (plan.ends_at or game.played_at):
        return False
    keys = (key for side in game.sides for key in side.keys(plan.unit))
    return plan.for_all or any(key in entrants for key in keys)


def _unplayed(fixture: Fixture, when: datetime) -> FixtureGame:
    absent = tuple(at for at, side in enumerate(fixture.sides) if side.withdrawn)
    kind = results.BYE if fixture.status == BYE else results.FORFEIT
    return FixtureGame(GameId(""), when, FINISHED, "", (None, None), fixture.winner, absent, kind)


def _result(plan: Plan, fixture: Fixture, game: FixtureGame) -> Result:
    sides = tuple(
        replace(
            as_side(plan, side.credited),
            total=game.totals[at],
            place=1 if at == game.winner else 2,
            forfeited=at in game.forfeited,
        )
        for at, side in enumerate(fixture.sides)
        if not side.vacant
    )
    return Result(game.game_id, fixture.number, game.played_at, sides, kind=game.kind)


def _as_match(plan: Plan, fixture: Fixture, whole: Result) -> MatchResult:
    """Add its games to a match's result. A forfeit is worth all the games needed to win."""
    games = tuple(_result(plan, fixture, game) for game in fixture.own_games)
    needed = fixture.best_of // 2 + 1
    won = tuple(needed if at == whole.winner else n for at, n in enumerate(fixture.games_won))
    return MatchResult(**asdict(whole), games=games, games_won=won)


def shuffled(entrants: Iterable[str], salt: str) -> list[str]:
    """Put entrants in a random order, which is the same whenever the salt is."""
    return sorted(entrants, key=lambda entrant: sha256(f"{salt} {entrant}".encode()).digest())


def qualifiers(
    qualify: Qualify, tables: Sequence[Sequence[Place]], out: Collection[str]
) -> tuple[list[str], list[str]]:
    """List those who go through, best seed first, and any who were parted only by their seeds."""
    whole, *groups = ([place for place in table if place.entrant not in out] for table in tables)
    if not qualify.per_group:
        end = qualify.skip + (qualify.top or 0)
        level = _level_at(whole, qualify.skip) + _level_at(whole, end)
        return [place.entrant for place in whole[qualify.skip : end]], level
    order = [place.entrant for place in whole]
    # Groups keep one order at every place, so that a bracket's first round crosses them.
    groups = sorted(filter(None, groups), key=lambda group: order.index(group[0].entrant))
    start, end = qualify.skip, qualify.skip + qualify.per_group
    chosen = [group[at].entrant for at in range(start, end) for group in groups if at < len(group)]
    level = [each for group in groups for cut in (start, end) for each in _level_at(group, cut)]
    spoken_for = {place.entrant for group in groups for place in group[:end]}
    rest = [place for place in whole if place.entrant not in spoken_for]
    wild_cards = max((qualify.top or 0) - len(chosen), 0)
    chosen += [place.entrant for place in rest[:wild_cards]]
    return chosen, level + _level_at(rest, wild_cards)


def places_offered(qualify: Qualify, source: Plan) -> int:
    return qualify.top or qualify.per_group * len(source.groups)


def grouped(plan: Plan, seeded: Sequence[str]) -> Field:
    """Put entrants in groups. Unlisted ones are dealt there and back, to make equal groups."""
    if any(group.entrants for group in plan.groups):
        return tuple(tuple(e for e in group.entrants if e in seeded) for group in plan.groups)
    groups: list[list[str]] = [[] for _ in plan.groups or [None]]
    for seed, entrant in enumerate(seeded):
        lap, step = divmod(seed, len(groups))
        groups[-1 - step if lap % 2 else step].append(entrant)
    return tuple(map(tuple, groups))


def _level_at(table: Sequence[Place], cut: int) -> list[str]:
    if not 0 < cut < len(table) or table[cut - 1].rank != table[cut].rank:
        return []
    return [place.entrant for place in table if place.rank == table[cut].rank]
