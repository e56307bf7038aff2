"""A Swiss stage's fixtures: each round is drawn when the one before it is settled."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scorekeeper.season.draws.draw import Draw, out_of_place
from scorekeeper.season.fixtures import RECORDS, Clash, Fixture
from scorekeeper.season.formats.pairs import NOBODY, Pair, Tally, tally, unordered
from scorekeeper.season.formats.swiss import swiss_round, usual_rounds
from scorekeeper.season.ranking import stage_results, table_places, tallied
from scorekeeper.season.record import Stage

Wins = Mapping[str, int]


def rounds_planned(stage: Stage) -> int:
    return stage.plan.rounds or usual_rounds(len(stage.entrants))


def draw_swiss(draw: Draw) -> Sequence[Fixture]:
    stage, planned = draw.stage, rounds_planned(draw.stage)
    rounds = stage.rounds()
    while len(rounds) > planned and not any(fixture.play for fixture in rounds[-1]):
        rounds.pop()
    drawn: list[Fixture] = []
    for number, fixtures in enumerate(rounds, 1):
        # While an earlier result is in doubt, the records that this round was drawn on stand.
        certain = all(fixture.settled for fixture in drawn)
        wins = _wins(draw, drawn) if certain else _wins_as_drawn(fixtures)
        if number == len(rounds) and not all(f.play for f in fixtures if f.is_game):
            fixtures = _paired_again(draw, drawn, fixtures, wins)
        drawn += [_checked(stage, fixture, wins, certain) for fixture in fixtures]
    if len(rounds) < planned and len(draw.active) > 1 and all(f.settled for f in drawn):
        drawn += _paired(draw, len(rounds) + 1, drawn, draw.active, _wins(draw, drawn))
    return draw.numbered(drawn)


def _paired_again(
    draw: Draw, before: list[Fixture], old: list[Fixture], wins: Wins
) -> list[Fixture]:
    """Disturbs as few tables as it can: all that have not started only if a record changed."""
    number, active = old[0].round, draw.active
    whole = [f for f in old if f.play or (f.is_game and set(f.entrants) <= set(active))]
    fixed = [fixture for fixture in whole if fixture.play or fixture.pinned]
    movable = [fixture for fixture in old if not (fixture.play or fixture.pinned)]
    changed = any(s.wins != wins.get(s.entrants[0], 0) for f in movable for s in f.sides)
    afresh = changed or (draw.afresh_from or number + 1) <= number
    if not afresh and {e for f in old for e in f.entrants if not f.play or e in active} == {
        *active
    }:
        return old

    def around(kept: list[Fixture]) -> list[Fixture]:
        busy = {entrant for fixture in kept for entrant in fixture.entrants}
        return _paired(draw, number, before, [e for e in active if e not in busy], wins)

    if not afresh:
        loose, met = around(whole), _met(before)
        if not any(met[unordered(*_pair(fixture))] for fixture in loose):
            return whole + loose
    return fixed + around(fixed)


def _paired(
    draw: Draw, number: int, before: list[Fixture], free: Sequence[str], wins: Wins
) -> list[Fixture]:
    so_far = replace(draw.stage, fixtures=tuple(before))
    places = table_places(
        draw.season, so_far, tallied(so_far, stage_results(draw.season, so_far)), free
    )
    ranked = sorted((place.entrant for place in places), key=lambda e: -wins.get(e, 0))
    after = rounds_planned(draw.stage) - number if len(free) == len(draw.active) else 0
    return [
        _with_wins(draw.pairing(number, *([e] for e in pair if e != NOBODY)), wins)
        for pair in swiss_round(ranked, wins, _met(before), max(after, 0))
    ]


def _checked(stage: Stage, fixture: Fixture, wins: Wins, certain: bool) -> Fixture:
    if not fixture.play:
        return _with_wins(fixture, wins)
    if not certain:
        return fixture
    first, second = (wins.get(entrant, 0) for entrant in fixture.entrants)
    mismatched = abs(first - second) > abs(fixture.sides[0].wins - fixture.sides[1].wins)
    clash = Clash(RECORDS, fixture.entrants, (first, second)) if mismatched else None
    return replace(fixture, clash=out_of_place(stage, fixture) or clash)


def _with_wins(fixture: Fixture, wins: Wins) -> Fixture:
    sides = tuple(replace(side, wins=wins.get(side.entrants[0], 0)) for side in fixture.sides)
    return replace(fixture, sides=sides)


def _wins(draw: Draw, fixtures: list[Fixture]) -> Wins:
    wins = dict.fromkeys(draw.stage.entrants, 0)
    for fixture in fixtures:
        if fixture.winner is not None and (fixture.is_game or draw.stage.plan.credits.bye_wins):
            winner = fixture.sides[fixture.winner].entrants[0]
            wins[winner] = wins.get(winner, 0) + 1
    return wins


def _wins_as_drawn(fixtures: list[Fixture]) -> Wins:
    return {side.entrants[0]: side.wins for fixture in fixtures for side in fixture.sides}


def _pair(fixture: Fixture) -> Pair:
    return fixture.entrants[0], fixture.entrants[1] if fixture.is_game else NOBODY


def _met(fixtures: list[Fixture]) -> Tally:
    return tally(map(_pair, fixtures))
