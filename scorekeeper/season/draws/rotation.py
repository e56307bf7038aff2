"""The fixtures of rotating partners. When players come or go, the rounds ahead are drawn again."""

from collections.abc import Iterator, Sequence

from scorekeeper.season.draws.draw import Draw, out_of_place
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.formats.pairs import tally
from scorekeeper.season.formats.rotation import Round, Table, full_rounds, next_round, rotation


def draw_rotation(draw: Draw) -> Sequence[Fixture]:
    if draw.afresh_from is None:
        return draw.stage.fixtures
    players = draw.active
    rounds = draw.stage.plan.rounds or full_rounds(len(players))
    kept = [_kept(draw, fixtures) for fixtures in draw.stage.rounds()]
    if any(kept) or len(players) < 4 or rounds > full_rounds(len(players)):
        return draw.numbered(_around(draw, kept + [[] for _ in range(len(kept), rounds)], rounds))
    return draw.numbered(
        fixture
        for number, tables in enumerate(rotation(players, rounds), 1)
        for fixture in _round(draw, number, [], tables)
    )


def _kept(draw: Draw, fixtures: list[Fixture]) -> list[Fixture]:
    if _over(fixtures):
        return fixtures
    active, under_way = set(draw.active), draw.under_way(fixtures)

    def can_stay(fixture: Fixture) -> bool:
        whole = active.issuperset(fixture.entrants) and not out_of_place(draw.stage, fixture)
        return fixture.is_game and whole and (under_way or fixture.pinned)

    return [fixture for fixture in fixtures if fixture.play or can_stay(fixture)]


def _around(draw: Draw, kept: list[list[Fixture]], rounds: int) -> Iterator[Fixture]:
    settled = [_table(fixture) for fixtures in kept for fixture in fixtures if fixture.is_game]
    for number, fixtures in enumerate(kept, 1):
        if _over(draw.stage.rounds()[number - 1] if fixtures else []) or number > rounds:
            yield from fixtures
            continue
        busy = {player for fixture in fixtures for player in fixture.entrants}
        tables = next_round([player for player in draw.active if player not in busy], settled)
        if not draw.stage.plan.rounds and _repeats_a_partner(tables, settled):
            # Nobody asked for this many rounds, so the stage ends early instead.
            tables, rounds = [], number
        settled += tables
        yield from _round(draw, number, fixtures, tables)


def _round(draw: Draw, number: int, kept: list[Fixture], tables: Round) -> list[Fixture]:
    games = kept + [draw.pairing(number, *table) for table in tables]
    busy = {player for game in games for player in game.entrants}
    idle = [player for player in draw.active if player not in busy]
    return [*games, draw.pairing(number, idle)] if games and idle else games


def _over(fixtures: Sequence[Fixture]) -> bool:
    games = [fixture for fixture in fixtures if fixture.is_game]
    return bool(games) and all(game.play for game in games)


def _table(fixture: Fixture) -> Table:
    a, b, c, d = fixture.entrants
    return (a, b), (c, d)


def _repeats_a_partner(tables: Round, settled: list[Table]) -> bool:
    new, old = (tally(pair for table in each for pair in table) for each in (tables, settled))
    return bool(new & old)
