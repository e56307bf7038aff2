"""When a game ends, and who wins it."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.house_rules import HouseRules
from scorekeeper.rules.scoring import Score

# In order of precedence.
ENDINGS = ("forfeit", "boston", "first_hand", "sets", "floor", "target", "max_hands", "last_hand")


def after_scoring(rules: HouseRules, now: GameState, scores: Sequence[Score] = ()) -> GameState:
    """End the game if it meets an ending. `scores` are of the hand that led to this state."""
    sides = range(len(now.totals))
    # These three wait for the least number of hands.
    judged = sides if now.scored >= rules.min_hands else ()
    at_target = [side for side in judged if 0 < rules.target <= now.totals[side]]
    by_floor = [side for side in judged if now.totals[side] <= rules.floor < 0]
    by_sets = [
        side
        for side in judged
        if 0 < rules.sets_to_lose <= now.sets[side]
        or 0 < rules.sets_in_a_row_to_lose <= now.sets_in_a_row[side]
    ]
    by_boston = [s for s, score in enumerate(scores) if score.wins_game and s not in now.forfeited]
    by_first_hand = [
        side
        for side, score in enumerate(scores if now.scored == 1 else ())
        if score.tricks is not None and score.tricks < rules.first_hand_min_tricks
    ]
    met = {
        "forfeit": now.forfeited,
        "boston": by_boston,
        "first_hand": by_first_hand,
        "sets": by_sets,
        "floor": by_floor,
        "target": at_target,
        "max_hands": 0 < rules.max_hands <= now.scored,
        "last_hand": now.time_called,
    }
    reason = next((name for name in ENDINGS if met[name] or name == now.ending), None)
    if reason is None:
        return now
    if by_boston:
        lost = set(sides) - set(by_boston)
    else:
        lost = {*now.lost, *now.forfeited, *by_first_hand, *by_sets, *by_floor}
    by_bid = rules.both_reach_target == "higher_bid"
    contracts = {s: score.contract for s, score in enumerate(scores) if by_bid and s in at_target}
    return _ended(now, reason, lost, contracts)


def after_forfeit(now: GameState) -> GameState:
    """End the game for a forfeit, which does not wait for its hand to be scored."""
    return _ended(now, "forfeit", {*now.lost, *now.forfeited}, {})


def _ended(now: GameState, reason: str, lost: set[int], contracts: dict[int, int]) -> GameState:
    """Name the best side that has not lost, unless tied. `contracts` outrank the totals."""
    sides = range(len(now.totals))
    contenders = [side for side in sides if side not in lost] or list(sides)
    ranks = {side: (contracts.get(side, -1), now.totals[side]) for side in contenders}
    leaders = [side for side in contenders if ranks[side] == max(ranks.values())]
    winner = leaders[0] if len(leaders) == 1 else None
    return replace(now, ending=reason, winner=winner, lost=tuple(sorted(lost)))
