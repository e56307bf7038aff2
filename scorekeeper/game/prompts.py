"""What the game waits for, with all that an app needs in order to ask for it."""

from scorekeeper.game.ledger import Game
from scorekeeper.game.pages import Json
from scorekeeper.game.refereeing.prompts import draw_step, play_step
from scorekeeper.rules.bidding import allowed_bids, may_go_blind, next_bidder
from scorekeeper.rules.hand import BLIND_KINDS, Hand, blank_hand
from scorekeeper.rules.legality import bids_itself
from scorekeeper.rules.standing import Standing
from scorekeeper.rules.table import Table

ACTIONS = ("bid", "tricks", "play", "pass", "draw")


def next_step(game: Game) -> Json:
    index = game.open_index
    if index is None:
        table, before = game.table_at(len(game.marks)), game.standing
        hand = blank_hand(table.variant, game.record.next_number, before.dealer)
    else:
        table, before, hand = game.table_at(index), game.before(index), game.record.hands[index]
    step: Json = {"hand": hand.number, "dealer": hand.dealer}
    # A forfeit that leaves the others level makes its own hand the one that decides.
    if (before if index is None else game.marks[index].after).ending:
        step["tie_break"] = True
    if bids_itself(table, before) and not hand.has_bids:
        step["bids_itself"] = True
    elif (seat := next_bidder(table, hand)) is not None:
        return step | (draw_step(table, hand) or _bid_step(table, hand, seat, before))
    return step | (draw_step(table, hand) or play_step(table, hand))


def _bid_step(table: Table, hand: Hand, seat: int, before: Standing) -> Json:
    allowed = allowed_bids(table, hand, seat, before.totals)
    return {
        "action": "bid",
        "seat": seat,
        "side": table.variant.side_of(seat),
        "allowed_bids": [{"kind": kind, "min": low, "max": high} for kind, low, high in allowed],
        "may_go_blind": [
            waiting
            for waiting in range(table.variant.people)
            if _may_go_blind(table, hand, waiting, before)
        ],
    }


def _may_go_blind(table: Table, hand: Hand, seat: int, before: Standing) -> bool:
    side = table.variant.side_of(seat)
    if hand.seat_bids[seat] or not may_go_blind(table.rules, before.totals, side):
        return False
    return any(bids.kind in BLIND_KINDS for bids in allowed_bids(table, hand, seat, before.totals))
