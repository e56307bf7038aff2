"""Simulated games, for demonstrations and benchmarks. No cards are dealt: only the numbers."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from random import Random

from scorekeeper.game.creation import new_game
from scorekeeper.game.hands import record_hand
from scorekeeper.game.ledger import FINISHED, Game, changed
from scorekeeper.game.requests import Entry, NewGame, PlayedHand, PlayerDetails
from scorekeeper.rules.bidding import may_go_blind
from scorekeeper.rules.hand import BLIND_NIL, NIL, PLAIN

TRICKS = 13
LONGEST_GAME = 40
BLIND_WHEN_BEHIND = 200


def simulated_game(
    rng: Random,
    names: Sequence[str],
    skills: Sequence[float],
    at: datetime,
    most: int = LONGEST_GAME,
) -> NewGame:
    """Partners by the standard rules. A skill runs from 0 to 1."""
    players = [PlayerDetails(name=name) for name in names]
    game, hands = new_game("simulated", NewGame(players), at), list[PlayedHand]()
    while game.status != FINISHED and len(hands) < most:
        hands.append(_hand(rng, game, skills))
        change = record_hand(game, len(hands), hands[-1])
        assert change
        game = changed(game, change)
    return NewGame(players, played_at=at, hands=hands)


def _hand(rng: Random, game: Game, skills: Sequence[float]) -> PlayedHand:
    strengths = [rng.gammavariate(2.5 + skill / 2, 1) for skill in skills]
    kinds = [PLAIN] * len(skills)
    weakest = strengths.index(min(strengths))
    if _share(strengths, weakest) < 1:
        kinds[weakest] = _nil_kind(game, weakest)
    bids = [
        max(1, round(_share(strengths, seat) * 0.85 + rng.gauss(0, 1 - 0.7 * skill)))
        for seat, skill in enumerate(skills)
    ]
    if kinds[weakest] != PLAIN:
        strengths[weakest] *= 1 - 0.7 * skills[weakest]
    # Most tricks go as the cards say, and the rest to luck.
    taken = Counter({seat: int(_share(strengths, seat) * 0.9) for seat in range(len(skills))})
    taken.update(rng.choices(range(len(skills)), strengths, k=TRICKS - taken.total()))
    return PlayedHand(
        [
            Entry(kind=kind, bid=min(bids[seat], 6) if kind == PLAIN else 0, tricks=taken[seat])
            for seat, kind in enumerate(kinds)
        ]
    )


def _share(strengths: Sequence[float], seat: int) -> float:
    return TRICKS * strengths[seat] / sum(strengths)


def _nil_kind(game: Game, seat: int) -> str:
    totals, side = game.standing.totals, seat % 2
    is_desperate = max(totals) - totals[side] >= BLIND_WHEN_BEHIND
    return (
        BLIND_NIL if is_desperate and may_go_blind(game.record.setup.rules, totals, side) else NIL
    )
