"""What everyone may see of a refereed hand, and what it waits for next.

Nothing here shows an unplayed card but the dummy's.
"""

from scorekeeper.common.json import Json, without_none
from scorekeeper.game.refereeing.offences import ProvenOffence, findings
from scorekeeper.referee.deal import opening_leader
from scorekeeper.referee.holdings import still_held
from scorekeeper.referee.legality import whole_hand
from scorekeeper.referee.log import draw_numbers, drawer, progress_of
from scorekeeper.referee.tricks import Play, Progress, Trick
from scorekeeper.rules.hand import Hand, Ruling
from scorekeeper.rules.partnerships import declarer, partnerships
from scorekeeper.rules.rulings import describe, penalties, tricks_owed
from scorekeeper.rules.settlement import OPEN
from scorekeeper.rules.table import Table


def with_cards(view: Json, table: Table, hand: Hand) -> Json:
    """Add a refereed hand's irregularities to its view, and the state of play while it is open."""
    # A change of rules is not checked against a struck-out hand, so its cards may no longer fit.
    if hand.cards and not hand.deleted:
        progress = progress_of(table, hand)
        found, baseless = findings(hand, progress)
        view.update(refereed=True, irregularities=list(map(_irregularity, found)))
        for number in baseless:
            view.setdefault("warnings", []).append(_baseless_warning(table, hand, number))
        if view["status"] in OPEN:
            _add_progress(view, hand, progress)
    return view


def with_tricks(view: Json, table: Table, hand: Hand) -> Json:
    """Add every trick to a hand's view, for the hand's own address."""
    if not view.get("refereed"):
        return {**view, "tricks": [], "spades_broken": False, "irregularities": []}
    progress = progress_of(table, hand)
    _add_progress(view, hand, progress)
    tricks = (*progress.finished, progress.trick)
    return {**view, "tricks": [trick_view(progress, trick) for trick in tricks if trick.plays]}


def trick_view(progress: Progress, trick: Trick) -> Json:
    """Show a trick's cards, and who has won it or is winning it."""
    deal = progress.deal
    best = "winner" if len(trick.plays) == len(deal.order) else "winning"
    return without_none(
        number=trick.number,
        leader=trick.leader,
        suit=deal.deck.suit[trick.plays[0].card] if trick.plays else None,
        plays=[{"play": play.number, "seat": play.seat, "card": play.card} for play in trick.plays],
        **{best: trick.best.seat if trick.best else None},
    )


def _add_progress(view: Json, hand: Hand, progress: Progress) -> None:
    deal, won = progress.deal, progress.won
    for seat, entry in enumerate(view["seats"]):
        entry.update(won=won[seat], cards_known=bool(whole_hand(deal, seat)))
        if won[seat] and hand.nils_among((seat,)):
            entry["nil_failed_in_trick"] = progress.winners.index(seat) + 1
    for side, seats in enumerate(partnerships(deal.table.variant, hand)):
        needs = _still_needed(deal.table, hand, won, side, seats)
        view["sides"][side].update(without_none(won=sum(won[seat] for seat in seats), needs=needs))
    passes = [
        {"seat": seat, "to": deal.partner_of(seat), "count": size, "recorded": bool(entered.passed)}
        for seat, (size, entered) in enumerate(zip(deal.swaps, deal.entered, strict=True))
        if size
    ]
    view.update(
        without_none(
            spades_broken=progress.broken_in is not None,
            spades_broken_in_trick=progress.broken_in,
            order=list(deal.order),
            passes=passes or None,
            draws=[{"number": k, "seat": seat} for k, seat in draw_numbers(hand).items()] or None,
            dummy_cards=_dummy_cards(progress),
        )
    )


def _still_needed(
    table: Table, hand: Hand, won: tuple[int, ...], side: int, seats: tuple[int, ...]
) -> int | None:
    """Count the further tricks that would make a side's contract, or return None if it has none."""
    contract = hand.side_bids[side]
    if not contract or contract.is_nil:
        return None
    apart = () if table.rules.failed_nil_tricks == "help_partner" else hand.nils_among(seats)
    taken = sum(won[seat] for seat in seats if seat not in apart)
    needed = contract.tricks + penalties(table, hand, side).extra_tricks
    for other, theirs in enumerate(table.variant.sides):
        if other != side and (owed := tricks_owed(table.rules, hand, other)):
            needed -= min(owed, sum(won[seat] for seat in theirs))
    return max(0, needed + tricks_owed(table.rules, hand, side) - taken) if needed > 0 else 0


def _dummy_cards(progress: Progress) -> list[str] | None:
    deal, variant = progress.deal, progress.deal.table.variant
    if not (variant.has_dummy and progress.plays and deal.entered[variant.dummy_seat].dealt):
        return None
    return deal.deck.listed(still_held(progress, variant.dummy_seat).cards)


def _baseless_warning(table: Table, hand: Hand, number: int) -> Json:
    penalty = describe(table, hand.rulings[number - 1])
    text = f'The cards no longer show the offence behind "{penalty}". The penalty still counts.'
    return {"code": "offence_not_shown", "ruling": number, "text": text}


def _suggested_ruling(penalty: Ruling) -> Json:
    return without_none(
        kind=penalty.kind,
        side=penalty.side,
        seat=penalty.seat,
        offence=penalty.offence,
        play=penalty.play,
    )


def _irregularity(finding: ProvenOffence) -> Json:
    fault, penalty, ruling = finding
    return without_none(
        kind=fault.kind,
        seat=fault.seat,
        trick=fault.play and fault.play.trick,
        play=fault.play and fault.play.number,
        proved_by_trick=fault.proved_by and fault.proved_by.trick,
        proved_by_play=fault.proved_by and fault.proved_by.number,
        text=fault.text,
        suspects=list(map(_suspect, fault.suspects)) or None,
        ruling=ruling,
        suggested_ruling=_suggested_ruling(penalty) if penalty and not ruling else None,
    )


def _suspect(play: Play) -> Json:
    return {"play": play.number, "trick": play.trick, "seat": play.seat, "card": play.card}


def draw_step(table: Table, hand: Hand) -> Json | None:
    """Ask for the next draw, but only of seats that have begun to enter the draft."""
    entered = draw_numbers(hand) if hand.cards and not (hand.has_bids or hand.cards.plays) else {}
    if not entered:
        return None
    seats = set(entered.values()) if max(entered) > 1 else (0, 1)
    for k in range(1, 2 * table.tricks + 1):
        if k not in entered and drawer(hand, k) in seats:
            return {"action": "draw", "seat": drawer(hand, k), "draw": k}
    return None


def play_step(table: Table, hand: Hand) -> Json:
    """Ask for what follows the bids: counts of tricks or, once a card is entered, the play."""
    if not hand.cards:
        return without_none(action="tricks", leader=opening_leader(table, hand))
    progress = progress_of(table, hand)
    deal, turn = progress.deal, progress.turn
    if (seat := _next_to_pass(hand, progress)) is not None:
        return without_none(
            action="pass", seat=seat, cards_to_pass=deal.swaps[seat], leader=deal.leader
        )
    return without_none(
        action="play",
        seat=turn,
        played_by=declarer(table.variant, hand) if turn == table.variant.dummy_seat else None,
        play=len(progress.plays) + 1,
        must_lead=deal.deck.lowest_club if turn is None else None,
        spades_broken=progress.broken_in is not None,
        trick=trick_view(progress, progress.trick),
        last_trick=trick_view(progress, progress.finished[-1]) if progress.finished else None,
    )


def _next_to_pass(hand: Hand, progress: Progress) -> int | None:
    """Return whose pass is due: a nil bidder's first, and only of seats whose cards are entered."""
    deal = progress.deal
    owing = [
        seat
        for seat, entered in enumerate(deal.entered)
        if deal.swaps[seat] and entered.dealt and not entered.passed and not progress.plays
    ]
    return min(owing, key=lambda seat: not hand.nils_among((seat,)), default=None)
