"""One side's score for one hand."""

from collections.abc import Iterator

from msgspec import Struct

from scorekeeper.common.words import count
from scorekeeper.rules.hand import BLIND, NIL, Bid, Hand
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.lines import Line
from scorekeeper.rules.rulings import Penalties, penalties, play_stopped, ruling_lines
from scorekeeper.rules.table import Table

# Raise it when a release gives a stored game another score, winner or statistic. The next
# migration then works out every league's results and seasons again.
SCORING_VERSION = 1
PER_TRICK = 10
TEN_BID = 10


class Score(Struct, frozen=True):
    lines: list[Line]
    bags_after: int
    bags_taken: int = 0
    is_set: bool = False
    boston: bool = False

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)


class _Play(Struct, frozen=True):
    """What the bids and tricks came to, before the bags are settled."""

    lines: list[Line]
    bags: int = 0
    is_set: bool = False


def score_side(table: Table, hand: Hand, side: int, carried: int) -> Score:
    rules, taken, contract = table.rules, hand.side_tricks[side], hand.side_bids[side]
    ruled = penalties(table, hand, side)
    if contract is None:
        play = _bids_itself(taken, ruled)
    elif play_stopped(hand):
        play = _stopped(table, hand, side, contract, ruled)
    else:
        play = _played_out(table, hand, side, contract, ruled)
    lines = list(play.lines)
    boston = taken == table.tricks
    if boston and (rules.boston_bonus or rules.boston_wins):
        lines.append(Line("boston", rules.boston_bonus, f"Boston: took all {taken} tricks"))
    if play.bags:
        lines.append(Line("bags", play.bags * rules.overtrick_points, count(play.bags, "bag")))
    bags, penalty_lines = settle_bags(carried, play.bags, rules)
    lines += [*penalty_lines, *ruling_lines(table, hand, side)]
    return Score(lines, bags, play.bags, play.is_set, boston)


def settle_bags(carried: int, taken: int, rules: HouseRules) -> tuple[int, list[Line]]:
    bags = carried + taken
    if not rules.bag_limit or bags < rules.bag_limit:
        return bags, []
    penalty = Line("bag_penalty", -rules.bag_penalty, f"Reached {count(rules.bag_limit, 'bag')}")
    # One hand can cross the limit more than once.
    times, left = divmod(bags, rules.bag_limit) if rules.bags_carry_over else (1, 0)
    return left, [penalty] * times


def _bids_itself(taken: int | None, ruled: Penalties) -> _Play:
    if taken is None:
        return _Play([Line("tricks_taken", 0, "The hand bids itself, and was not played out")])
    counted = 0 if ruled.is_set else max(0, taken - ruled.extra_tricks)
    text = f"The hand bids itself: took {taken}"
    if counted != taken:
        text += f", counted as {counted} by ruling"
    return _Play([Line("tricks_taken", PER_TRICK * counted, text)])


def _played_out(table: Table, hand: Hand, side: int, contract: Bid, ruled: Penalties) -> _Play:
    rules = table.rules
    nils = hand.nils_among(table.variant.sides[side])
    nil_tricks = sum(hand.seat_tricks[seat] or 0 for seat in nils)
    nil_lines = list(_nil_lines(table, hand, nils, ruled))
    if contract.is_nil:
        no_bags = len(nils) > 1 and rules.double_nil != "separate"
        return _Play(
            nil_lines, 0 if no_bags or rules.failed_nil_tricks == "ignored" else nil_tricks
        )
    taken = hand.side_tricks[side] or 0
    if rules.failed_nil_tricks != "help_partner":
        taken -= nil_tricks
    play = _contract(rules, contract, taken, ruled)
    nil_bags = nil_tricks if rules.failed_nil_tricks == "bags" else 0
    return _Play(play.lines + nil_lines, play.bags + nil_bags, play.is_set)


def _stopped(table: Table, hand: Hand, side: int, contract: Bid, ruled: Penalties) -> _Play:
    """A ruling ended the hand: a side that is not set makes its bids exactly."""
    nils = hand.nils_among(table.variant.sides[side])
    lines = list(_nil_lines(table, hand, nils, ruled))
    if ruled.is_set:
        lines = [line if line.points < 0 else _unplayed(table, line) for line in lines]
    if contract.is_nil:
        return _Play(lines)
    if ruled.is_set:
        text = f"Bid {contract}, set by ruling"
        return _Play([_set(table.rules, contract, contract.tricks, text), *lines], is_set=True)
    return _Play([*_made(table.rules, contract, f"Bid {contract}, made by ruling"), *lines])


def _unplayed(table: Table, nil: Line) -> Line:
    text = f"{table.name(nil.seat or 0)}'s nil was not played out"
    return Line("nil_unplayed", 0, text, nil.seat)


def _contract(rules: HouseRules, contract: Bid, taken: int, ruled: Penalties) -> _Play:
    needed = contract.tricks + ruled.extra_tricks
    need = f", needed {needed}" if ruled.extra_tricks else ""
    text = f"Bid {contract}{need}, took {taken}"
    if ruled.is_set:
        short, text = contract.tricks, f"{text}: set by ruling"
    elif rules.double_bid_sets and taken >= 2 * contract.tricks > 0:
        short, text = contract.tricks, f"{text}: double the bid is a set"
    elif taken < needed:
        short = needed - taken
    else:
        return _Play(_made(rules, contract, text), bags=taken - contract.tricks)
    return _Play([_set(rules, contract, short, text)], is_set=True)


def _made(rules: HouseRules, contract: Bid, text: str) -> list[Line]:
    is_ten = contract.tricks >= TEN_BID
    if contract.kind == BLIND:
        points = rules.blind_made_per_trick * contract.tricks
        text += f", at {rules.blind_made_per_trick} a trick"
    elif is_ten and rules.ten_bid_made:
        points, text = rules.ten_bid_made, f"{text}, at the flat sum for ten"
    else:
        points = PER_TRICK * contract.tricks
    lines = [Line("contract_made", points, text)]
    if is_ten and rules.ten_bid_bonus:
        lines.append(Line("ten_bid_bonus", rules.ten_bid_bonus, "Made a bid of ten or more"))
    return lines


def _set(rules: HouseRules, contract: Bid, short: int, text: str) -> Line:
    if contract.kind == BLIND:
        cost = rules.blind_set_per_trick * contract.tricks
        text += f", at {rules.blind_set_per_trick} a trick"
    elif contract.tricks >= TEN_BID and rules.ten_bid_set:
        cost, text = rules.ten_bid_set, f"{text}, at the flat sum for ten"
    elif rules.set_scoring == "minus_short":
        cost, text = PER_TRICK * short, f"{text}, {short} short"
    else:
        cost = 0 if rules.set_scoring == "zero" else PER_TRICK * contract.tricks
    return Line("contract_set", -cost, text)


def _nil_lines(table: Table, hand: Hand, nils: dict[int, Bid], ruled: Penalties) -> Iterator[Line]:
    rules = table.rules
    failed = [seat for seat in nils if hand.seat_tricks[seat] or seat in ruled.reneged]
    for seat, bid in nils.items():
        stake = rules.nil_points if bid.kind == NIL else rules.blind_nil_points
        whose = f"{table.name(seat)}'s {bid}"
        if seat in failed:
            tricks = hand.seat_tricks[seat]
            fault = "penalised" if seat in ruled.otherwise_at_fault else "reneged"
            why = f"took {count(tricks, 'trick')}" if tricks else fault
            yield Line(f"{bid.kind}_failed", -stake, f"{whose} failed: {why}", seat)
        elif failed and rules.double_nil == "together":
            yield Line(f"{bid.kind}_failed", -stake, f"{whose} fell with the partner's", seat)
        else:
            yield Line(f"{bid.kind}_made", stake, f"{whose} made", seat)
