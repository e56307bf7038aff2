"""A game known only by how it ended: entering one, and correcting it."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.game.details import read_moment
from scorekeeper.game.places import by_place
from scorekeeper.league.choosing import check_distinct, chosen_player, chosen_players, chosen_side
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import FINAL_SCORE, Choice, Entry, with_sides
from scorekeeper.league.results import FORFEIT, PLAYED, Result, Side, places
from scorekeeper.league.submissions import SideChoice, Submission
from scorekeeper.rules.house_rules import MOST_TOTAL
from scorekeeper.rules.refusal import Path, Refusal, check_choice, check_range
from scorekeeper.rules.variants import VARIANTS, Variant

DOUBLE_FORFEIT = "double_forfeit"
FINAL_ENDINGS = (FINAL_SCORE, FORFEIT, DOUBLE_FORFEIT)


def final_score(
    game_id: str, number: int, said: Submission, enrolment: Enrolment, now: datetime
) -> Entry:
    count = check_range("The number of sides", len(said.sides), 2, 4, ("sides",))
    result = Result(game_id, number, now, (Side(),) * count)
    return corrected(Entry(result, FINAL_SCORE, (Choice(),) * count), said, enrolment)


def corrected(entry: Entry, said: Submission, enrolment: Enrolment) -> Entry:
    """What is not said stays as it was."""
    old = entry.result
    seated = _seated(entry, said, enrolment)
    given: list[tuple[SideChoice, Path]] = [(SideChoice(), ("sides",))] * len(old.sides)
    for side, choice, at in by_place("sides", "side", said.sides, len(old.sides)):
        given[side] = choice, at
    choices = tuple(
        chosen_side(enrolment, choice, seats or chosen_players(enrolment, choice, at), was, at)
        for (choice, at), seats, was in zip(given, seated, entry.choices, strict=True)
    )
    _check_sizes(choices)
    scores = [_scored(side, *choice) for side, choice in zip(old.sides, given, strict=True)]
    winner = _winner(scores, old, said.winner)
    out = [at for at, side in enumerate(scores) if side.forfeited]
    ranks = places([side.total or 0 for side in scores], winner, out)
    sides = [
        Side(choice.team, choice.players, score.total, place, score.forfeited)
        for choice, score, place in zip(choices, scores, ranks, strict=True)
    ]
    was_played = len(sides) - len(out) > 1
    ending = FINAL_SCORE if was_played else DOUBLE_FORFEIT if winner is None else FORFEIT
    entry = replace(entry, ending=ending, variant=said.variant or entry.variant)
    return with_sides(entry, enrolment.roster, choices, sides).with_result(
        kind=PLAYED if was_played else FORFEIT,
        played_at=read_moment(said.played_at) if said.played_at else old.played_at,
    )


def _seated(entry: Entry, said: Submission, enrolment: Enrolment) -> Sequence[tuple[str, ...]]:
    """The players of each side, where they are given by seat."""
    count = len(entry.choices)
    variant = _variant(said.variant, len(said.players), count)
    if not variant or not said.players:
        return [()] * count
    seats = sorted(by_place("players", "seat", said.players, variant.people))
    ids = check_distinct([(chosen_player(enrolment, choice, at), at) for _, choice, at in seats])
    return [tuple(ids[seat] for seat in side) for side in variant.sides]


def _variant(name: str | None, people: int, sides: int) -> Variant | None:
    if name is None and not people:
        return None
    names = [check_choice("The variant", name, VARIANTS, ("variant",))] if name else VARIANTS
    for variant in map(VARIANTS.__getitem__, names):
        if len(variant.sides) == sides and people in (0, variant.people):
            return variant
    what = f"The {name} variant does not have" if name else "No variant has"
    shape = f"{people} players on {sides} sides" if people else f"{sides} sides"
    raise Refusal("wrong_player_count", f"{what} {shape}.", ("players",), ("sides",))


def _check_sizes(choices: Sequence[Choice]) -> None:
    sizes = {len(choice.players) for choice in choices} - {0}
    if len(sizes) > 1 or (len(choices) > 2 and sizes - {1}):
        detail = "Spades is played by two pairs, or by two to four people each alone."
        raise Refusal("wrong_player_count", detail, ("sides",))


def _scored(old: Side, said: SideChoice, at: Path) -> Side:
    total = old.total
    if said.final_total is not None:
        where = (*at, "final_total")
        total = check_range("A final total", said.final_total, -MOST_TOTAL, MOST_TOTAL, where)
    return Side(total=total, forfeited=old.forfeited if said.forfeit is None else said.forfeit)


def _winner(sides: Sequence[Side], old: Result, named: int | None) -> int | None:
    contenders = [at for at, side in enumerate(sides) if not side.forfeited]
    for at in contenders if len(contenders) > 1 else ():
        if sides[at].total is None:
            detail = f'Side {at} needs a "final_total", unless it forfeited.'
            raise Refusal("missing_total", detail, ("sides", at, "final_total"))
    if named is not None:
        check_range("The winning side", named, 0, len(sides) - 1, ("winner",))
        if named not in contenders:
            raise Refusal("no_winner", f"Side {named} forfeited, so it cannot win.", ("winner",))
        return named
    if sides == [Side(total=side.total, forfeited=side.forfeited) for side in old.sides]:
        return old.winner
    best = max((sides[at].total or 0 for at in contenders), default=0)
    leaders = [at for at in contenders if (sides[at].total or 0) == best]
    if len(leaders) > 1:
        detail = f'The game is tied at {best}. Spades has no draws: name the "winner".'
        raise Refusal("no_winner", detail, *(("sides", at, "final_total") for at in leaders))
    return leaders[0] if leaders else None
