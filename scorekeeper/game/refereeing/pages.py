"""What everyone may see of a refereed hand. Nothing here shows an unplayed card but the dummy's."""

from collections.abc import Iterator

from scorekeeper.game.pages import Json, present
from scorekeeper.referee.deal import partner_of
from scorekeeper.referee.holdings import holding
from scorekeeper.referee.irregularities import OFFENCES, Irregularity, irregularities
from scorekeeper.referee.log import draw_numbers, progress_of
from scorekeeper.referee.misdeals import whole_hand
from scorekeeper.referee.tricks import Play, Progress, Trick
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.partnerships import declarer, partnerships
from scorekeeper.rules.rulings import penalties
from scorekeeper.rules.settlement import OPEN
from scorekeeper.rules.table import Table


def with_cards(page: Json, table: Table, hand: Hand) -> Json:
    """For the game's document, which carries little of a hand once it is finished."""
    # A change of rules is not checked against a struck-out hand, so its cards may no longer fit.
    if hand.cards and not hand.deleted:
        progress = progress_of(table, hand)
        page.update(refereed=True, irregularities=list(_irregularities(hand, progress)))
        if page["status"] in OPEN:
            _add_progress(page, hand, progress)
    return page


def with_tricks(page: Json, table: Table, hand: Hand) -> Json:
    """For the hand's own address."""
    if not page.get("refereed"):
        return {**page, "tricks": [], "spades_broken": False, "irregularities": []}
    progress = progress_of(table, hand)
    _add_progress(page, hand, progress)
    tricks = (*progress.finished, progress.trick)
    return {**page, "tricks": [trick_page(progress, trick) for trick in tricks if trick.plays]}


def trick_page(progress: Progress, trick: Trick) -> Json:
    deal = progress.deal
    best = "winner" if len(trick.plays) == len(deal.order) else "winning"
    return present(
        number=trick.number,
        leader=trick.leader,
        suit=deal.deck.suit[trick.plays[0].card] if trick.plays else None,
        plays=[{"play": play.number, "seat": play.seat, "card": play.card} for play in trick.plays],
        **{best: trick.best.seat if trick.best else None},
    )


def _add_progress(page: Json, hand: Hand, progress: Progress) -> None:
    deal, won = progress.deal, progress.won
    for seat, entry in enumerate(page["seats"]):
        entry.update(won=won[seat], cards_known=bool(whole_hand(deal, seat)))
        if won[seat] and hand.nils_among((seat,)):
            entry["nil_failed_in_trick"] = progress.winners.index(seat) + 1
    for side, seats in enumerate(partnerships(deal.table.variant, hand)):
        needs = _still_needed(hand, progress, side, seats)
        page["sides"][side].update(present(won=sum(won[seat] for seat in seats), needs=needs))
    passes = [
        {"seat": seat, "to": partner_of(seat), "count": size, "recorded": bool(entered.passed)}
        for seat, (size, entered) in enumerate(zip(deal.swaps, deal.entered, strict=True))
        if size
    ]
    page.update(
        present(
            spades_broken=progress.broken_in is not None,
            spades_broken_in_trick=progress.broken_in,
            order=list(deal.order),
            passes=passes or None,
            draws=[{"number": k, "seat": seat} for k, seat in draw_numbers(hand).items()] or None,
            dummy_cards=_dummy_cards(progress),
        )
    )


def _still_needed(hand: Hand, progress: Progress, side: int, seats: tuple[int, ...]) -> int | None:
    table, contract, won = progress.deal.table, hand.side_bids[side], progress.won
    if not contract or contract.is_nil:
        return None
    apart = () if table.rules.failed_nil_tricks == "help_partner" else hand.nils_among(seats)
    taken = sum(won[seat] for seat in seats if seat not in apart)
    return max(0, contract.tricks + penalties(table, hand, side).extra_tricks - taken)


def _dummy_cards(progress: Progress) -> list[str] | None:
    deal, variant = progress.deal, progress.deal.table.variant
    if not (variant.has_dummy and progress.plays and deal.entered[variant.people].dealt):
        return None
    return deal.deck.listed(holding(progress, variant.people).cards & ~progress.gone)


def _irregularities(hand: Hand, progress: Progress) -> Iterator[Json]:
    """Each renege ruling in force answers the earliest open offence of its seat, or its side."""
    variant = progress.deal.table.variant
    unused = {
        number: ruling
        for number, ruling in enumerate(hand.rulings, 1)
        if ruling.kind == "renege" and not ruling.withdrawn
    }
    for fault in irregularities(progress):
        page = _irregularity(fault)
        seat = declarer(variant, hand) if fault.seat == variant.people else fault.seat
        if fault.kind in OFFENCES and seat is not None:
            side = variant.side_of(seat)
            answers = [k for k, r in unused.items() if r.side == side and r.seat in (seat, None)]
            if answers:
                del unused[answers[0]]
                page["ruling"] = answers[0]
            else:
                page["suggested_ruling"] = {"kind": "renege", "side": side, "seat": seat}
        yield page


def _irregularity(fault: Irregularity) -> Json:
    return present(
        kind=fault.kind,
        seat=fault.seat,
        trick=fault.play and fault.play.trick,
        play=fault.play and fault.play.number,
        proved_by_trick=fault.proved_by and fault.proved_by.trick,
        proved_by_play=fault.proved_by and fault.proved_by.number,
        text=fault.text,
        suspects=list(map(_suspect, fault.suspects)) or None,
    )


def _suspect(play: Play) -> Json:
    return {"play": play.number, "trick": play.trick, "seat": play.seat, "card": play.card}
