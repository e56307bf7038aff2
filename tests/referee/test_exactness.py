"""On decks small enough to try every deal: a hand is flagged exactly when no deal fits it."""

import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from scorekeeper.referee.irregularities import irregularities
from scorekeeper.referee.tricks import played_out
from scorekeeper.rules.hand import Bid
from tests.support.card_tables import real_hand, table_of, turns

HANDS = 300
PACK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]


def small_hand(rng):
    variant = rng.choice(["partners"] * 4 + ["solo", "two_player", "three_player"])
    swaps = {"nil_pass": rng.choice([0, 1, 1, 2]), "blind_nil_pass": 1}
    style = rng.choice(["free", "whiz", "mirror"])
    table = table_of(variant, bid_style=style, **(swaps if variant == "partners" else {}))
    kept = ["2C", *rng.sample(PACK[1:], 11)]
    removed = tuple(card for card in PACK if card not in kept)
    real = real_hand(rng, replace(table, rules=replace(table.rules, removed_cards=removed)))
    liar = rng.randrange(len(real.bids) * 4)
    if liar < len(real.bids) and real.bids[liar].kind == "plain":
        real.bids[liar] = Bid("plain", rng.randint(1, 3))
    return real


def before_the_swap(first, second, size):
    """Each way that two hands came about: what each was dealt, and what each passed."""
    for back in map(set, combinations(first, size)):
        for across in map(set, combinations(second | back, size)):
            yield (first - back | across, across), ((second | back) - across, back)


def entries_allow(real, hands, known, passes, drawn):
    def agrees(seat, dealt, passed=None):
        spades = len(real.naive.of_suit(dealt, "S"))
        return (
            (seat not in known or dealt == set(real.dealt[seat]))
            and (passed is None or seat not in passes or passed == set(real.passed[seat]))
            and spades == real.spades_bid.get(seat, spades)
        )

    def fits(seat):
        if seat not in real.passed:
            return agrees(seat, hands[seat])
        return any(
            agrees(one, *gave) and agrees(other, *returned)
            for one, other in ((seat, (seat + 2) % 4), ((seat + 2) % 4, seat))
            for gave, returned in before_the_swap(hands[one], hands[other], len(real.passed[seat]))
        )

    for seat, number in enumerate(drawn or ()):
        discards = set(real.discards[seat][:number])
        if not set(real.dealt[seat][:number]) <= hands[seat] or discards & set().union(*hands):
            return False
    return all(map(fits, range(len(hands))))


def may_be_handed_back(real, passes):
    """Proof may come late where an entered card could have gone to the partner and returned."""
    return any(
        (seat + 2) % 4 not in passes or set(cards) & set(real.passed[(seat + 2) % 4])
        for seat, cards in real.passed.items()
        if seat in passes
    )


@pytest.mark.slow
@pytest.mark.traced
def test_a_hand_is_flagged_as_soon_as_no_deal_fits_and_no_sooner():
    reached = Counter()
    for seed in range(HANDS):
        rng = random.Random(seed)
        real = small_hand(rng)
        seats, size = len(real.dealt), len(real.dealt[0])
        known = [seat for seat in range(seats) if rng.random() < 0.25]
        passes = [seat for seat in range(seats) if rng.random() < 0.5]
        drawn = [rng.randint(0, size) for _ in range(seats)] if real.discards else None
        progress, plays = played_out(real.as_entered(known, passes, drawn)), []
        for seat, *_, card in turns(real, lambda held, _, rng=rng: rng.choice(held)):
            plays.append((seat, card))
            progress = progress.after(seat, card)
            if len(plays) < seats:
                continue
            deals = real.naive.lawful_deals(plays, seats, size)
            fits = any(entries_allow(real, hands, known, passes, drawn) for hands in deals)
            found = irregularities(progress)
            assert not (fits and found), seed
            assert fits or found or may_be_handed_back(real, passes), seed
            if found:
                reached[found[0].kind, bool(real.passed)] += 1
                break
    for kind in ("renege", "early_spade_lead", "wrong_bid", "no_deal_fits"):
        assert min(reached[kind, True], reached[kind, False]) >= 1, kind
