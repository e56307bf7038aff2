"""What the hands of one game add to the statistics. Stored: never rename or remove a field."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from scorekeeper.game.game import Game, opening_state
from scorekeeper.rules.hand import Hand
from scorekeeper.rules.scoring import Score
from scorekeeper.rules.settlement import SCORED, settle


class HandStats(Struct, frozen=True, omit_defaults=True, gc=False):
    """A contract, a set and a bag are the side's, so each partner has them. A nil is one's own."""

    hands: int = 0
    contracts: int = 0
    sets: int = 0
    bags: int = 0
    bag_penalties: int = 0
    nils_made: int = 0
    nils_failed: int = 0
    blind_nils_made: int = 0
    blind_nils_failed: int = 0
    # Over the hands in which both were reported for this seat or side, nils apart.
    bids: int = 0
    tricks_bid: int = 0
    tricks_taken: int = 0


class ScoredHand(NamedTuple):
    hand: Hand
    names: tuple[str, ...]  # of those in the seats
    scores: list[Score]


def sum_stats(stats: Iterable[HandStats]) -> HandStats:
    return HandStats(*map(sum, zip(*map(astuple, stats), strict=True)))


def scored_hands(game: Game) -> Iterator[ScoredHand]:
    for index, hand in enumerate(game.record.hands):
        if game.hand_states[index].status == SCORED:
            table = game.table_at(index)
            yield ScoredHand(hand, table.names, settle(table, hand, game.before(index)).scores)


def stats_of_hand(scored: ScoredHand, side: int, seat: int | None = None) -> HandStats:
    """Return what one hand adds to the statistics of a side, or of one of its seats."""
    hand, score = scored.hand, scored.scores[side]
    contract = hand.side_bids[side]
    bid = contract if seat is None else hand.seat_bids[seat]
    tricks = hand.side_tricks[side] if seat is None else hand.seat_tricks[seat]
    own = [line.reason for line in score.lines if seat is None or line.seat in (None, seat)]
    compared = (1, bid.tricks, tricks) if bid and not bid.is_nil and tricks is not None else ()
    return HandStats(
        1,
        int(bool(contract and not contract.is_nil)),
        own.count("contract_set"),
        score.bags_taken,
        own.count("bag_penalty"),
        own.count("nil_made") + own.count("double_nil_made") * (2 if seat is None else 1),
        own.count("nil_failed"),
        own.count("blind_nil_made"),
        own.count("blind_nil_failed"),
        *compared,
    )


def comeback(game: Game) -> int:
    """Return the furthest that the winner was behind the leader, starting totals included."""
    winner = game.state.winner
    if winner is None:
        return 0
    standings = (
        opening_state(game.record.setup),
        *(hand_state.after for hand_state in game.hand_states),
    )
    return max(max(now.totals) - now.totals[winner] for now in standings)
