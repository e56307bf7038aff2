"""Which renege ruling answers which of the offences that a hand's cards prove."""

from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.referee.irregularities import OFFENCES, Irregularity, irregularities
from scorekeeper.referee.log import progress_of
from scorekeeper.referee.tricks import Progress
from scorekeeper.rules.hand import Hand, Ruling
from scorekeeper.rules.partnerships import declarer
from scorekeeper.rules.table import Table


class ProvenOffence(NamedTuple):
    """An irregularity, the penalty that it calls for, and the number of the ruling that gave it."""

    fault: Irregularity
    penalty: Ruling | None
    ruling: int | None = None


def findings(hand: Hand, progress: Progress) -> tuple[list[ProvenOffence], list[int]]:
    """Pair the irregularities with the rulings. Also return the rulings whose offence has gone.

    A ruling that names its offence answers that one alone. Any other answers the earliest open
    offence of its seat, or of its side.
    """
    found = [
        ProvenOffence(fault, _penalty(hand, progress, fault)) for fault in irregularities(progress)
    ]
    reneges = [(k, r) for k, r in enumerate(hand.rulings, 1) if r.kind == "renege"]
    baseless = []
    for number, ruling in sorted(reneges, key=lambda pair: pair[1].offence is None):
        if ruling.withdrawn:
            continue
        if (at := _first_answered(found, ruling)) is not None:
            found[at] = found[at]._replace(ruling=number)
        elif ruling.offence and not any(_answers(ruling, each.penalty) for each in found):
            baseless.append(number)
    return found, baseless


def with_offence(table: Table, hand: Hand, ruling: Ruling) -> Ruling:
    """Make a new ruling name the offence that it answers, so that its going is noticed."""
    if ruling.kind != "renege" or ruling.offence or not hand.cards:
        return ruling
    found, _ = findings(hand, progress_of(table, hand))
    at = _first_answered(found, ruling)
    penalty = None if at is None else found[at].penalty
    return replace(ruling, offence=penalty.offence, play=penalty.play) if penalty else ruling


def _penalty(hand: Hand, progress: Progress, fault: Irregularity) -> Ruling | None:
    """Build the ruling for an offence. The declarer answers for the dummy's."""
    variant = progress.deal.table.variant
    seat = declarer(variant, hand) if fault.seat == variant.dummy_seat else fault.seat
    if fault.kind not in OFFENCES or seat is None:
        return None
    play = fault.play.number if fault.play else None
    return Ruling("renege", variant.side_of(seat), seat, offence=fault.kind, play=play)


def _first_answered(found: list[ProvenOffence], ruling: Ruling) -> int | None:
    still_open = (at for at, each in enumerate(found) if each.ruling is None)
    return next((at for at in still_open if _answers(ruling, found[at].penalty)), None)


def _answers(ruling: Ruling, penalty: Ruling | None) -> bool:
    return (
        penalty is not None
        and ruling.side == penalty.side
        and ruling.seat in (None, penalty.seat)
        and ruling.offence in (None, penalty.offence)
        and ruling.play in (None, penalty.play)
    )
