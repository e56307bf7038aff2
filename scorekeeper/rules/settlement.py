"""What a hand does to the game: its status, its scores, and the standing that it leaves."""

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules.bidding import next_bidder
from scorekeeper.rules.endings import after_forfeit, after_scoring
from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.legality import bids_itself
from scorekeeper.rules.rulings import in_force, play_stopped, ruling_lines
from scorekeeper.rules.scoring import Score, score_side
from scorekeeper.rules.table import Table

STATUSES = ("bidding", "playing", "scored", "thrown_in", "deleted", "void")
BIDDING, PLAYING, SCORED, THROWN_IN, DELETED, VOID = STATUSES
OPEN = (BIDDING, PLAYING)


class Settlement(Struct, frozen=True):
    status: str
    after: GameState
    scores: list[Score]  # empty where the hand has neither a score nor a ruling


def settle(table: Table, hand: Hand, before: GameState) -> Settlement:
    """Work out a hand's status and scores, and the state in which it leaves the game."""
    if hand.substitutions:
        latest = {s.seat: s for s in before.substitutes + hand.substitutions}
        before = replace(before, substitutes=tuple(latest.values()))
    if hand.deleted:
        return Settlement(DELETED, before, [])
    status = _status(table, hand, before)
    redealt = status == THROWN_IN and table.rules.redeal_by == "same_dealer"
    now = replace(before, dealer=hand.dealer if redealt else table.variant.left_of(hand.dealer))
    if before.winner is not None:
        # The deal still moves, so that void hands have the right dealers if the game reopens.
        return Settlement(VOID, now, [])
    now = _with_rulings(table, hand, now)
    if status == SCORED:
        return _scored(table, hand, now)
    return _unscored(table, hand, status, now)


def short_of_table_minimum(table: Table, hand: Hand) -> int:
    """Return by how many tricks a finished round of bids missed `min_table_bid`."""
    short = table.rules.min_table_bid - sum(bid.tricks for bid in hand.side_bids if bid)
    return short if short > 0 and next_bidder(table, hand) is None else 0


def _status(table: Table, hand: Hand, before: GameState) -> str:
    if in_force(table.rules, hand, "redeal") or short_of_table_minimum(table, hand):
        return THROWN_IN
    if hand.has_tricks:
        return SCORED
    unbid = bids_itself(table, before) and not hand.has_bids
    if not unbid and next_bidder(table, hand) is not None:
        return BIDDING
    return SCORED if play_stopped(hand) else PLAYING


def _with_rulings(table: Table, hand: Hand, now: GameState) -> GameState:
    if not hand.rulings:
        return now
    forfeits = (r.side for r in in_force(table.rules, hand, "forfeit") if r.side is not None)
    return replace(
        now,
        time_called=now.time_called or bool(in_force(table.rules, hand, "last_hand")),
        forfeited=(*now.forfeited, *forfeits),
    )


def _scored(table: Table, hand: Hand, now: GameState) -> Settlement:
    scores = [score_side(table, hand, side, bags) for side, bags in enumerate(now.bags)]
    now = replace(
        now,
        totals=_totals(now, scores),
        bags=tuple(score.bags_after for score in scores),
        sets=tuple(n + score.is_set for n, score in zip(now.sets, scores, strict=True)),
        sets_in_a_row=tuple(
            n + 1 if score.is_set else 0 for n, score in zip(now.sets_in_a_row, scores, strict=True)
        ),
        scored=now.scored + 1,
    )
    return Settlement(SCORED, after_scoring(table.rules, now, scores), scores)


def _unscored(table: Table, hand: Hand, status: str, now: GameState) -> Settlement:
    """Settle a hand that is open or thrown in. Its points and forfeits count at once."""
    scores = [Score(list(ruling_lines(table, hand, s)), bags) for s, bags in enumerate(now.bags)]
    if not any(score.lines for score in scores):
        return Settlement(status, now, [])
    now = replace(now, totals=_totals(now, scores))
    if in_force(table.rules, hand, "forfeit"):
        now = after_forfeit(now)
    cut_short = status in OPEN and now.winner is not None
    return Settlement(VOID if cut_short else status, now, scores)


def _totals(now: GameState, scores: list[Score]) -> tuple[int, ...]:
    return tuple(total + score.points for total, score in zip(now.totals, scores, strict=True))
