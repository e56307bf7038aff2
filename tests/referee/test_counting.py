"""The short ways to a proof by counting give the same answers as the long ones."""

from functools import reduce
from itertools import combinations
from operator import or_
from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.referee.counting import Claim, Places, _can_fill, some_deal_fits
from scorekeeper.referee.log import deal_of
from scorekeeper.referee.tricks import played_out
from scorekeeper.rules.hand import blank_hand
from scorekeeper.rules.presets import inherited_rules
from scorekeeper.rules.table import Table
from scorekeeper.rules.variants import VARIANTS


def test_places_can_be_filled_unless_some_of_them_want_more_cards_than_they_can_reach():
    """That is Hall's theorem, which is checked here for every group of places."""
    random = Random(1)
    for _ in range(500):
        places = [Places(random.randint(0, 3), random.getrandbits(7)) for _ in range(4)]
        groups = (group for size in range(1, 5) for group in combinations(places, size))
        is_enough = all(
            sum(p.number for p in group) <= reduce(or_, (p.open_to for p in group)).bit_count()
            for group in groups
        )
        assert _can_fill(places) == is_enough, places
    assert not _can_fill([Places(-1, 1)])


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_hand_with_no_cards_entered_is_judged_as_it_would_be_the_long_way(variant):
    random, table = Random(2), Table(variant, inherited_rules(variant), ("",) * variant.people)
    deal = deal_of(table, blank_hand(variant, 1, 0))
    cards = list(deal.deck.cards * deal.deck.copies)
    random.shuffle(cards)
    progress, answers = played_out(deal), set()
    for card in cards[: deal.size * variant.seats]:
        progress = progress.after(progress.turn or 0, card)
        claims = {Claim(denial.play.seat, denial.cards) for denial in progress.denials}
        answers.add(fits := some_deal_fits(progress, claims))
        the_long_way = replace(progress, deal=replace(deal, has_entries=True))
        assert fits == some_deal_fits(the_long_way, claims)
    assert answers == {True, False}
