"""A knockout's fixtures, filled in from the seeds and the results so far.

A fixture that has started keeps its sides whatever is corrected behind it. The rest of the
bracket is filled in around it, so that nobody is in two places, and it is marked as a clash.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.game.game import FINISHED
from scorekeeper.season.fixtures import (
    NOT_NEEDED,
    OTHER_SIDES,
    UNDECIDED,
    WAITING,
    Clash,
    Fixture,
    FixtureSide,
)
from scorekeeper.season.formats.brackets import (
    DECIDER,
    GRAND_FINAL,
    Match,
    Source,
    bracket_size,
    double_elimination,
    single_elimination,
)
from scorekeeper.season.formats.draw import StageDraw, resided
from scorekeeper.season.formats.pairing import NOBODY
from scorekeeper.season.plan import DOUBLE
from scorekeeper.season.ranking import places_offered
from scorekeeper.season.season import Stage


class _Arrival(NamedTuple):
    """Who comes to one side of a match. None stands for an entrant who is not known yet."""

    entrant: str | None
    due: str | None  # who it would be, had nothing started
    origin: Source


def draw_knockout(draw: StageDraw) -> Sequence[Fixture]:
    """Fill in the bracket, match by match, from the seeds and the results."""
    stage, seeds = draw.stage, _seeds(draw)
    old = {fixture.match: fixture for fixture in stage.fixtures}
    started = (side for fixture in stage.fixtures if fixture.has_started for side in fixture.sides)
    taken = {side.origin: side.entrants[0] for side in started if side.origin}
    arrivals = dict(_outputs("", seeds, taken))
    drawn: dict[str, Fixture] = {}
    matches = _matches(stage, sum(seed != NOBODY for seed in seeds))
    if any(m.key in old and _is_fed_otherwise(old[m.key], m) for m in matches):
        # Which fixtures can share a table depends on which wait for which.
        old = {key: _without_table(fixture) for key, fixture in old.items()}
    for match in paced(matches):
        coming = [arrivals[source] for source in match.sources]
        if match.key == DECIDER and not _decider_possible(drawn.get(GRAND_FINAL)):
            coming = [_Arrival(NOBODY, NOBODY, source) for source in match.sources]
        fixture = _fixture(draw, match, coming, old.pop(match.key, None))
        arrivals.update(_onward(fixture, coming, taken))
        if fixture.present or fixture.number:
            drawn[match.key] = replace(fixture, number=fixture.number or next(draw.numbers))
    stranded = [replace(f, clash=Clash(NOT_NEEDED)) for f in old.values() if f.has_started]
    return [*drawn.values(), *stranded]


def _is_fed_otherwise(fixture: Fixture, match: Match) -> bool:
    return not fixture.has_started and tuple(side.source for side in fixture.sides) != match.sources


def _without_table(fixture: Fixture) -> Fixture:
    keeps = fixture.status != WAITING or fixture.chosen_table
    return fixture if keeps else replace(fixture, table=None)


def _seeds(draw: StageDraw) -> list[str | None]:
    """List the seeds. Before anyone has qualified they are unknown, but make a bracket."""
    stage, qualify = draw.stage, draw.stage.plan.qualify
    seeds: list[str | None] = list(stage.entrants)
    if stage.field is None and qualify:
        seeds = [None] * places_offered(qualify, draw.season.stage_named(qualify.source).plan)
    return seeds + [NOBODY] * (bracket_size(len(seeds)) - len(seeds))


def _matches(stage: Stage, entrants: int) -> list[Match]:
    if stage.plan.format == DOUBLE:
        matches = double_elimination(max(entrants, 2), stage.plan.single_final)
    else:
        matches = single_elimination(max(entrants, 2), stage.plan.third_place)
    sources = [source for match in matches for source in match.sources]
    for first, second in stage.swaps:
        if first in sources and second in sources:
            a, b = sources.index(first), sources.index(second)
            sources[a], sources[b] = second, first
    pairs = zip(sources[::2], sources[1::2], strict=True)
    return [match._replace(sources=pair) for match, pair in zip(matches, pairs, strict=True)]


def _decider_possible(final: Fixture | None) -> bool:
    return bool(final and (not final.is_over or (final.status == FINISHED and final.winner == 1)))


def _fixture(draw: StageDraw, match: Match, coming: list[_Arrival], old: Fixture | None) -> Fixture:
    if old and old.has_started:
        return replace(old, clash=_clash(old, coming))
    withdrawn, (first, second) = draw.season.absent(draw.stage.number, match.round), coming
    if first.entrant and first.entrant == second.entrant:  # a clash that was kept can lead here
        coming = [first, second._replace(entrant=NOBODY)]
    sides = tuple(
        FixtureSide(
            (entrant,) if entrant else (),
            withdrawn=entrant in withdrawn,
            source=source,
            origin=origin,
            vacant=entrant == NOBODY,
        )
        for source, (entrant, _, origin) in zip(match.sources, coming, strict=True)
    )
    fixture = resided(old, sides) if old else Fixture(0, draw.stage.number, 0, sides)
    # Whoever was moved here to make way for a clash elsewhere is no clash when they start.
    clash = _clash(fixture, coming)
    return replace(
        fixture,
        round=match.round,
        match=match.key,
        bracket=match.bracket,
        title=match.title,
        cancelled=False,
        clash=clash,
        accepted=clash,
    )


def _clash(fixture: Fixture, coming: list[_Arrival]) -> Clash | None:
    due = [arrival.due for arrival in coming]
    known = tuple(entrant for entrant in due if entrant)
    if set(known) == set(fixture.entrants):
        return None
    if None in due and set(known) <= set(fixture.entrants):
        return Clash(UNDECIDED, tuple(e for e in fixture.entrants if e not in known))
    return Clash(OTHER_SIDES, known) if known else Clash(NOT_NEEDED)


def _onward(
    fixture: Fixture, coming: list[_Arrival], taken: Mapping[Source, str]
) -> Iterator[tuple[Source, _Arrival]]:
    """Yield where the winner and the loser go. After a double forfeit, both are out."""
    winner, ends = fixture.winner, list[str | None]((NOBODY, NOBODY))
    if not fixture.is_over:
        ends = [None, None if fixture.is_game else NOBODY]
    elif fixture.has_started and winner is not None:
        ends = [fixture.entrants[winner], fixture.entrants[1 - winner]]
    yield from _outputs(fixture.match, ends, taken)
    if winner is not None and not fixture.has_started:
        yield Source(fixture.match, 0), coming[winner]


def _outputs(
    match: str, due: Sequence[str | None], taken: Mapping[Source, str]
) -> Iterator[tuple[Source, _Arrival]]:
    """Yield who comes out of a match, or out of the seeding.

    Whoever has started from one of these places keeps it, and its rightful holder takes theirs.
    """
    sources = [Source(match, output) for output in range(len(due))]
    held = {at: taken[source] for at, source in enumerate(sources) if source in taken}
    placed = list(due)
    for at, entrant in held.items():
        if entrant not in placed:
            # Among seeds, it is the last to have qualified who makes way.
            free = [n for n, other in enumerate(placed) if other and other not in held.values()]
            placed[free[-1] if free and not match else at] = entrant
        other = placed.index(entrant)
        placed[at], placed[other] = entrant, placed[at]
    for at, source in enumerate(sources):
        yield source, _Arrival(placed[at], due[at], source)
