"""Seeded hands in every variant and deck, against a referee that shares no code with ours."""

import random
from collections import Counter

import pytest

from scorekeeper.referee.holdings import is_elsewhere
from scorekeeper.referee.irregularities import irregularities
from scorekeeper.referee.legality import legal_cards, objection
from scorekeeper.referee.tricks import played_out
from scorekeeper.rules.variants import VARIANTS
from tests.support.card_tables import random_rules, real_hand, table_of, turns

LEGAL_HANDS, CROOKED_HANDS = 2000, 1000


def some_hand(seed):
    rng = random.Random(seed)
    variant, rules = random_rules(rng)
    return rng, real_hand(rng, table_of(variant, **rules))


def partly_entered(rng, real):
    seats, share = range(len(real.dealt)), rng.choice([0, 0, 0.3, 0.7])
    known = [seat for seat in seats if rng.random() < share]
    passes = [seat for seat in seats if rng.random() < 0.5]
    drawn = [rng.randint(0, 13) for _ in seats] if real.discards and share else None
    return real.as_entered(known, passes, drawn)


def rare_states(real, progress, held, trick, card):
    suit, strict = real.naive.suit, not real.naive.any_time
    only_spades = all(suit(other) == "S" for other in held)
    if strict and not trick and suit(card) == "S":
        if progress.broken_in and not only_spades:
            yield "a spade led after breaking"
        if not progress.broken_in:
            yield "a lead from only spades"
    if trick and suit(trick[0]) != "S" and card in real.naive.top:
        yield "a joker trumping" if card in ("BJ", "LJ") else "a promoted card trumping"
    if trick and card == real.naive.winning_card(trick):
        yield f"the best card's twin, where the {real.table.rules.identical_cards} wins"
    if real.table.rules.kitty != "none" and not progress.plays:
        yield "a kitty"
    if trick and card in real.naive.top and card[1] == suit(trick[0]) != "S":
        yield "a promoted card trumping its old suit"


@pytest.mark.slow
def test_legal_hands_agree_with_the_naive_referee_and_are_never_accused():
    reached = Counter()
    for seed in range(LEGAL_HANDS):
        rng, real = some_hand(seed)
        seats = range(len(real.dealt))
        known, partly = (
            played_out(real.as_entered(seats, seats)),
            played_out(partly_entered(rng, real)),
        )
        won, cards = [], []
        for seat, held, legal, trick, card in turns(real, lambda _, legal, r=rng: r.choice(legal)):
            assert known.turn == seat or (real.naive.lowest_club and not cards), seed
            assert sorted(legal_cards(known, seat)) == sorted(set(legal)), seed
            assert objection(partly, seat, card) is None, seed
            assert seed % 4 or not is_elsewhere(partly, seat, card, seats), seed
            reached.update(rare_states(real, known, held, trick, card))
            known, partly = known.after(seat, card), partly.after(seat, card)
            cards.append(card)
            if len(trick) + 1 == len(seats):
                won.append(real.naive.winning_card([*trick, card]))
                # An accusation lasts, so one made in the course of a trick would show here.
                assert irregularities(partly) == [], seed
        assert [trick.best.card for trick in known.finished] == won, seed
        assert known.is_over, seed
        assert irregularities(known) == [], seed
        first_spade = next((at for at, c in enumerate(cards) if real.naive.suit(c) == "S"), None)
        assert known.broken_in == (None if first_spade is None else first_spade // len(seats) + 1)
        reached.update([real.table.variant.name, real.table.rules.bid_style, len(won)])
        reached.update(["a pass"] * bool(real.passed) + ["lowest club"] * real.naive.lowest_club)
    for state in (
        *VARIANTS,
        *(8, 10, 13, 17, 18, "whiz", "mirror", "a pass", "lowest club", "a kitty"),
        "the best card's twin, where the later wins",
        "the best card's twin, where the earlier wins",
        "a spade led after breaking",
        "a lead from only spades",
        "a joker trumping",
        "a promoted card trumping",
        "a promoted card trumping its old suit",
    ):
        assert reached[state] >= 10, state


def cheat_once(rng, real):
    """Plays legally but for one card, some way into the hand."""
    wait = [rng.randrange(len(real.dealt) * 6)]

    def choose(held, legal):
        wait[0] -= 1
        wrong = [card for card in held if card not in legal]
        opening = real.naive.lowest_club and set(legal) == {real.naive.first_club}
        if wait[0] < 0 and wrong and not opening:
            wait[0] = 100
            return rng.choice(wrong)
        return rng.choice(legal)

    return choose


@pytest.mark.slow
def test_every_planted_fault_is_caught_by_the_first_card_that_proves_it():
    reached = Counter()
    for seed in range(CROOKED_HANDS):
        rng, real = some_hand(-seed - 1)
        seats, size = len(real.dealt), len(real.dealt[0])
        known = {s: real.dealt[s] for s in range(seats) if not real.passed and rng.random() < 0.2}
        everything = played_out(real.as_entered(range(seats), range(seats)))
        progress, plays, planted, counted = played_out(real.as_entered(known)), [], None, None
        for seat, _, legal, trick, card in turns(real, cheat_once(rng, real)):
            plays.append((seat, card))
            progress = progress.after(seat, card)
            if card not in legal:
                code = "must_follow_suit" if trick else "spades_not_broken"
                assert objection(everything, seat, card).code == code, seed
                planted = (seat, len(plays), "renege" if trick else "early_spade_lead")
            if not planted:
                everything = everything.after(seat, card)
                continue
            culprit, number, kind = planted
            found = irregularities(progress)
            shown = known.get(culprit) or [c for player, c in plays if player == culprit]
            if real.naive.illegal_plays(culprit, shown, plays, seats):
                assert [(f.seat, f.play.number, f.kind) for f in found] == [planted], seed
                assert found[0].proved_by.number == len(plays), seed
                reached[kind, culprit in known] += 1
                break
            if found:
                counted = counted or len(plays)
                assert [(f.kind, f.proved_by.number) for f in found] == [("no_deal_fits", counted)]
                assert number in [play.number for play in found[0].suspects], seed
            if not real.passed:
                fits = real.naive.suits_can_be_shared(plays, seats, size, known, real.spades_bid)
                assert fits == (not found), seed
        else:
            assert not planted, seed
        reached["by counting", real.table.variant.name] += bool(counted)
    for kind in ("renege", "early_spade_lead"):
        assert min(reached[kind, True], reached[kind, False]) >= 10, kind
    for variant in VARIANTS:
        assert reached["by counting", variant] >= 1, variant
