"""When a game ends, and who wins it."""

from collections.abc import Collection

from msgspec.structs import replace

from scorekeeper.rules.game_state import GameState
from scorekeeper.rules.house_rules import HouseRules

# In order of precedence.
ENDINGS = ("forfeit", "boston", "sets", "floor", "target", "max_hands", "last_hand")


def after_scoring(rules: HouseRules, now: GameState, bostons: Collection[int] = ()) -> GameState:
    sides = range(len(now.totals))
    by_boston = [side for side in bostons if rules.boston_wins and side not in now.forfeited]
    by_floor = [side for side in sides if now.totals[side] <= rules.floor < 0]
    by_sets = [
        side
        for side in sides
        if 0 < rules.sets_to_lose <= now.sets[side]
        or 0 < rules.sets_in_a_row_to_lose <= now.sets_in_a_row[side]
    ]
    met = (
        now.forfeited,
        by_boston,
        by_sets,
        by_floor,
        0 < rules.target <= max(now.totals),
        0 < rules.max_hands <= now.scored,
        now.time_called,
    )
    reasons = [name for name, is_met in zip(ENDINGS, met, strict=True) if is_met]
    if now.ending:
        reasons.append(now.ending)
    if not reasons:
        return now
    if by_boston:
        lost = set(sides) - set(by_boston)
    else:
        lost = {*now.lost, *now.forfeited, *by_sets, *by_floor}
    return _ended(now, min(reasons, key=ENDINGS.index), lost)


def after_forfeit(now: GameState) -> GameState:
    """A forfeit does not wait for the hand to be scored."""
    return _ended(now, "forfeit", {*now.lost, *now.forfeited})


def _ended(now: GameState, reason: str, lost: set[int]) -> GameState:
    sides = range(len(now.totals))
    contenders = [side for side in sides if side not in lost] or list(sides)
    best = max(now.totals[side] for side in contenders)
    leaders = [side for side in contenders if now.totals[side] == best]
    winner = leaders[0] if len(leaders) == 1 else None
    return replace(now, ending=reason, winner=winner, lost=tuple(sorted(lost)))
