"""Whatever a table sends, in whatever order, the record stays whole and the log rebuilds it."""

import random
from collections import Counter

import pytest
from msgspec import json

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.event_view import CARD_EVENT_TEXTS, event_view
from scorekeeper.game.events import Change, replay
from scorekeeper.game.game import Game, score_remaining_hands
from scorekeeper.game.views import render
from scorekeeper.referee.legality import MAY_STAND, objections
from scorekeeper.referee.log import deal_of, plays_of, progress_of
from tests.support.card_sheet import DEAL, SCORER, SEAT, TRICKS, CardSheet
from tests.support.card_tables import random_rules, real_hand, table_of, turns
from tests.support.sheet import NOW

GAMES, WRITES = 60, 120


def writes(rng, sheet, real):
    """Mostly what really happened, and some slips."""
    truth = [(seat, card) for seat, *_, card in turns(real, lambda _, legal: rng.choice(legal))]
    seats, deck = len(real.dealt), real.naive.deck

    def one():
        hand, by, stands = (
            sheet.game.record.hands[0],
            rng.choice([SCORER, SEAT]),
            rng.random() < 0.3,
        )
        made, seat = len(plays_of(hand)), rng.randrange(seats)
        k, t = rng.randint(1, made + 1), min(made // seats, len(truth) // seats - 1)
        due, card = truth[min(made, len(truth) - 1)]
        trick = " ".join(card for _, card in truth[t * seats : (t + 1) * seats])
        pile = " ".join(rng.choice([real.dealt[seat], rng.sample(deck, len(real.dealt[0]))]))
        passed = " ".join(real.passed.get(seat) or ["AS"])
        draw = rng.randint(1, 4)
        counts = Counter(rng.choices(range(seats), k=len(real.dealt[0])))
        return rng.choice(
            [
                *[(sheet.put, made + 1, due, card, by)] * 4,
                *[(sheet.trick, t + 1, trick)] * 8,
                (sheet.put, made + 1, due, rng.choice(deck), by, stands),
                (sheet.correct_play, k, truth[k - 2][0], rng.choice(deck), stands),
                (sheet.correct_play, max(k - 1, 1), *truth[max(k - 2, 0)]),
                (sheet.correct_trick, t + 1, trick),
                (sheet.rewind, max(1, made - rng.randrange(3))),
                (sheet.holds, seat, pile, by, stands),
                (sheet.correct_cards, seat, pile),
                (sheet.forget_cards, seat),
                (sheet.passes, seat, passed, by),
                (sheet.correct_pass, seat, " ".join(rng.sample(deck, len(passed.split())))),
                (sheet.forget_pass, seat),
                (sheet.draws, draw, (real.dealer + draw) % 2, rng.choice(deck), by),
                (sheet.correct_draw, draw, (real.dealer + draw) % 2, rng.choice(deck)),
                (sheet.rewind_draft, draw),
                (sheet.claims_misdeal, seat),
                (sheet.correct_bid, 1, seat, rng.choice(["nil", "2", "5", "8"])),
                (sheet.enter, 1, " ".join(f"/{counts[seat]}" for seat in range(seats))),
                (lambda: sheet.amend(rules=random_rules(rng)[1]),),
                *[(sheet.undo,)] * (2 if sheet.game.undoable else 0),
                (sheet.cards, seat),
            ]
        )

    return (one() for _ in range(WRITES))


def is_legally_bid(real):
    """With two decks, partners can hold more spades between them than there are tricks."""
    contracts = (sum(real.bids[seat].tricks for seat in side) for side in real.table.variant.sides)
    return max(contracts) <= real.table.tricks


def check_whole(sheet):
    table, hand = sheet.game.table_at(0), sheet.game.record.hands[0]
    progress = progress_of(table, hand)
    assert all(r.code in MAY_STAND for _, r in objections(deal_of(table, hand), plays_of(hand)))
    if progress.is_over:
        assert hand.seat_tricks == progress.won
    assert all(t is None or t >= w for t, w in zip(hand.seat_tricks, progress.won, strict=True))
    assert len(sheet.view["tricks"]) == -(-len(progress.plays) // table.variant.seats)


@pytest.mark.slow
def test_random_changes_keep_the_hand_whole_and_replay_and_undo_exactly():
    kinds = Counter()
    for seed in range(GAMES):
        rng = random.Random(seed)
        variant, rules = random_rules(rng, None if seed % 5 else "two_player")  # for the draft
        real = real_hand(rng, table_of(variant, **rules))
        while not is_legally_bid(real):
            real = real_hand(rng, real.table)
        bids = [{"kind": bid.kind, "bid": bid.tricks} for bid in real.bids]
        opening = {"dealer": real.dealer, "seats": bids}
        sheet = CardSheet(opening, variant=variant, misdeal="no_spades", **rules)
        first = sheet.game.record
        for command, *arguments in writes(rng, sheet, real):
            try:
                command(*arguments)
            except Refusal:
                continue
            check_whole(sheet)
        log = json.decode(json.encode(sheet.log), type=list[Change])
        record, version, undoable = replay(log)
        assert render(score_remaining_hands(Game("g", version, undoable, record))) == render(
            sheet.game
        ), seed
        kinds.update(event_view(record, 1, NOW, "score", change)["kind"] for change in log)
        kinds["played out"] += len(plays_of(record.hands[0])) == len(real.dealt) * len(real.held[0])
        while sheet.game.undoable:
            sheet.undo()
        assert sheet.game.record == first, seed
    assert (+kinds).keys() >= {*CARD_EVENT_TEXTS, "played out", "bid_corrected", "rules_changed"}


def test_a_cards_event_holds_neither_the_deal_nor_the_plays_before_it():
    sheet = CardSheet("3 3 3 3").dealt().play(" ".join(TRICKS[:12]))
    event = json.encode(sheet.log[-1]).decode()
    assert (event.count("8S"), DEAL[0][:2] in event, len(event) < 250) == (1, False, True)
