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
    """One side's lines for one hand, and what the endings need to know of it."""

    lines: list[Line]
    bags_after: int
    bags_taken: int = 0
    is_set: bool = False
    wins_game: bool = False  # by a Boston
    contract: int = 0
    tricks: int | None = None  # that count for the side, unless a ruling stopped play

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)


class _Play(Struct, frozen=True):
    """What the bids and tricks came to, before the bags are settled."""

    lines: list[Line]
    bags: int = 0
    is_set: bool = False


def score_side(table: Table, hand: Hand, side: int, carried: int) -> Score:
    """Score a finished hand for one side, which came into it with `carried` bags."""
    rules, taken, contract = table.rules, hand.side_tricks[side], hand.side_bids[side]
    ruled = penalties(table, hand, side)
    if contract is None:
        play = _bids_itself(taken, ruled)
    elif play_stopped(hand):
        play = _stopped(table, hand, side, contract, ruled)
    else:
        play = _played_out(table, hand, side, contract, ruled)
    lines, bid = list(play.lines), contract.tricks if contract else 0
    is_boston = taken == table.tricks and not ruled.given
    made_them_all = bid == table.tricks and not play.is_set and not ruled.received
    wins_game = (made_them_all and rules.all_bid_wins) or (is_boston and rules.boston_wins)
    if is_boston and (rules.boston_bonus or wins_game):
        lines.append(Line("boston", rules.boston_bonus, f"Boston: took all {taken} tricks"))
    if play.bags:
        lines.append(Line("bags", play.bags * rules.overtrick_points, count(play.bags, "bag")))
    bags, penalty_lines = settle_bags(carried, play.bags, rules)
    lines += [*penalty_lines, *ruling_lines(table, hand, side)]
    is_set = play.is_set or (rules.failed_nil_is_set and any(map(_is_failed_nil, lines)))
    counted = None if taken is None else taken - ruled.given + ruled.received
    return Score(lines, bags, play.bags, is_set, wins_game, bid, counted)


def _is_failed_nil(line: Line) -> bool:
    return line.reason in ("nil_failed", "blind_nil_failed")


def settle_bags(carried: int, taken: int, rules: HouseRules) -> tuple[int, list[Line]]:
    """Return the bags that a side is left with, and a line for each penalty."""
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
    moved = ruled.received - ruled.given
    counted = 0 if ruled.is_set else max(0, taken + moved - ruled.extra_tricks)
    text = f"The hand bids itself: took {taken}"
    if counted != taken:
        text += f", counted as {counted} by ruling"
    return _Play([Line("tricks_taken", PER_TRICK * counted, text)])


def _played_out(table: Table, hand: Hand, side: int, contract: Bid, ruled: Penalties) -> _Play:
    rules = table.rules
    nils = hand.nils_among(table.variant.sides[side])
    nil_tricks = sum(hand.seat_tricks[seat] or 0 for seat in nils)
    nil_lines = _with_double_nil(rules, list(_nil_lines(table, hand, nils, ruled)))
    taken = hand.side_tricks[side] or 0
    # Tricks that go to the opponents are the contract's first, and then the nil bidder's.
    nil_bags = min(nil_tricks, taken - ruled.given)
    if contract.is_nil:
        no_bags = len(nils) > 1 and rules.double_nil != "separate"
        return _Play(nil_lines, 0 if no_bags or rules.failed_nil_tricks == "ignored" else nil_bags)
    if rules.failed_nil_tricks != "help_partner":
        taken -= nil_tricks
    play = _contract(table, contract, taken, ruled)
    bags = play.bags + (nil_bags if rules.failed_nil_tricks == "bags" else 0)
    return _Play(play.lines + nil_lines, bags, play.is_set)


def _stopped(table: Table, hand: Hand, side: int, contract: Bid, ruled: Penalties) -> _Play:
    """Score a hand that a ruling ended: a side that is not set makes its bids exactly."""
    nils = hand.nils_among(table.variant.sides[side])
    lines = list(_nil_lines(table, hand, nils, ruled))
    if ruled.is_set:
        lines = [line if line.points < 0 else _unplayed(table, line) for line in lines]
    lines = _with_double_nil(table.rules, lines)
    if contract.is_nil:
        return _Play(lines)
    if ruled.is_set:
        text = f"Bid {contract}, set by ruling"
        return _Play([_set(table, contract, contract.tricks, text), *lines], is_set=True)
    return _Play([*_made(table, contract, f"Bid {contract}, made by ruling"), *lines])


def _with_double_nil(rules: HouseRules, nils: list[Line]) -> list[Line]:
    """Replace a pair's two made nils by one line, where the rules price a double nil."""
    if rules.double_nil_points and [line.reason for line in nils] == ["nil_made"] * 2:
        return [Line("double_nil_made", rules.double_nil_points, "Double nil made")]
    return nils


def _unplayed(table: Table, nil: Line) -> Line:
    text = f"{table.name(nil.seat or 0)}'s nil was not played out"
    return Line("nil_unplayed", 0, text, nil.seat)


def _contract(table: Table, contract: Bid, taken: int, ruled: Penalties) -> _Play:
    rules, needed = table.rules, contract.tricks + ruled.extra_tricks
    need = f", needed {needed}" if ruled.extra_tricks else ""
    text = f"Bid {contract}{need}, took {taken}"
    if given := min(ruled.given, taken):
        text += f", gave up {given}"
    if ruled.received:
        text += f", was given {ruled.received}"
    # Only its own tricks can be too many: the opponents' renege must never set a side.
    kept = taken - given
    taken = kept + ruled.received
    if ruled.is_set:
        short, text = contract.tricks, f"{text}: set by ruling"
    elif rules.double_bid_sets and kept >= 2 * contract.tricks > 0:
        short, text = contract.tricks, f"{text}: double the bid is a set"
    elif 0 < rules.max_overtricks < kept - contract.tricks:
        short, text = contract.tricks, f"{text}: more than {rules.max_overtricks} over is a set"
    elif taken < needed:
        short = needed - taken
    else:
        return _Play(_made(table, contract, text), bags=taken - contract.tricks)
    return _Play([_set(table, contract, short, text)], is_set=True)


def _special_price(table: Table, contract: Bid, is_made: bool) -> tuple[int, str] | None:
    """Return what the first house rule that prices a contract wins or costs, and words for it."""
    rules = table.rules
    blind, rate, every_trick, ten = (
        (rules.blind_made, rules.blind_made_per_trick, rules.all_bid_made, rules.ten_bid_made)
        if is_made
        else (rules.blind_set, rules.blind_set_per_trick, rules.all_bid_set, rules.ten_bid_set)
    )
    if contract.kind == BLIND and blind:
        return blind, ", at the flat sum for a blind bid"
    if contract.kind == BLIND:
        return rate * contract.tricks, f", at {rate} a trick"
    if every_trick and contract.tricks == table.tricks:
        return every_trick, ", at the flat sum for every trick"
    if ten and contract.tricks >= TEN_BID:
        return ten, ", at the flat sum for ten"
    return None


def _made(table: Table, contract: Bid, text: str) -> list[Line]:
    points, how = _special_price(table, contract, True) or (PER_TRICK * contract.tricks, "")
    lines = [Line("contract_made", points, text + how)]
    if table.rules.ten_bid_bonus and contract.tricks >= TEN_BID:
        lines.append(Line("ten_bid_bonus", table.rules.ten_bid_bonus, "Made a bid of ten or more"))
    return lines


def _set(table: Table, contract: Bid, short: int, text: str) -> Line:
    usual = {
        "minus_bid": (PER_TRICK * contract.tricks, ""),
        "minus_short": (PER_TRICK * short, f", {short} short"),
        "zero": (0, ""),
    }
    cost, how = _special_price(table, contract, False) or usual[table.rules.set_scoring]
    return Line("contract_set", -cost, text + how)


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
