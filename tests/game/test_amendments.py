"""Renaming, abandoning, and correcting the rules or starting values in mid-game."""

import pytest

from scorekeeper.game.event_view import event_view
from scorekeeper.game.requests import Amendment
from scorekeeper.game.rulings import make_ruling, substitute
from scorekeeper.game.setup import rescores
from scorekeeper.rules.hand import Ruling
from tests.support.sheet import NOW, Sheet, refused, request

HAND = "3/4 3/3 3/4 2/2"  # 62 and 50


def last_event(sheet):
    return event_view(sheet.game.record, len(sheet.log), NOW, "score", sheet.log[-1])


def test_a_new_name_shows_in_the_side_and_in_old_lines():
    sheet = Sheet("nil/0 3/3 4/4 6/6")
    sheet.amend(players=[{"name": "Al"}, {}], sides=sheet.document["sides"])
    assert sheet.document["sides"][0]["name"] == "Al & Cy"
    assert "Al's nil made" in sheet.texts(1, 0)


def test_an_empty_name_returns_a_side_to_its_players_names():
    sheet = Sheet()
    sheet.amend(sides=[{"name": "Us"}])
    sheet.amend(sides=[{"name": ""}])
    assert sheet.document["sides"][0]["name"] == "Ada & Cy"


def test_an_amendment_to_what_is_so_changes_nothing():
    sheet = Sheet(HAND, preset="casual")
    assert not sheet.amend(**sheet.document)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"rules": {"target": 300}}, True),
        ({"rules": {"target": 500, "top_trumps": []}}, False),
        ({"sides": [{"side": 1, "starting_bags": 2}]}, True),
        ({"sides": [{"name": "Us", "starting_total": 0}]}, False),
    ],
)
def test_only_other_rules_or_starting_values_count_as_rescoring(body, expected):
    assert rescores(Sheet().game, request(Amendment, body)) is expected


def test_a_corrected_rule_rescores_every_hand():
    sheet = Sheet(HAND, HAND)
    sheet.amend(rules={"overtrick_points": 0, "target": 120})
    assert (sheet.totals, sheet.outcome) == ([120, 100], (0, "target"))


def test_corrected_starting_values_rescore_every_hand():
    sheet = Sheet(HAND)
    sheet.amend(sides=[{"starting_total": 200, "starting_bags": 9}])
    assert (sheet.totals, sheet.bags) == ([162, 50], [1, 0])


@pytest.mark.parametrize(
    ("played", "rules", "why"),
    [
        (HAND, {"min_side_bid": 6}, "A side must bid at least 6; this one bid 5."),
        (HAND, {"min_table_bid": 12}, "The table must bid at least 12."),
        ("sides 4 4; set side=0 ends_hand", {"min_table_bid": 12}, "must bid at least 12."),
        (HAND, {"first_hand_bids_itself": True}, "The first hand bids itself"),
        ("nil", {"nil_points": 0}, "This game is played without nil."),
        ("blind_nil", {"blind_min_deficit": 100}, "Ada & Cy were not behind."),
        ("3; renege side=0 ends_hand", {"renege_penalty": "game"}, "can end the hand only"),
    ],
)
def test_a_rule_that_a_recorded_hand_breaks_is_refused(played, rules, why):
    sheet = Sheet(played, renege_penalty="set")
    with refused("hand_conflict", why) as caught:
        sheet.amend(rules=rules)
    assert caught.value.detail.startswith("Hand 1 could not have been played by those rules.")
    sheet.strike_out(1)
    assert sheet.amend(rules=rules)


def test_a_rule_that_the_starting_values_break_is_refused():
    with refused("out_of_range", "would already have ended the game", "rules/target"):
        Sheet(start=[337]).amend(rules={"target": 300})


def test_an_abandoned_game_takes_nothing_new_until_it_is_resumed():
    sheet = Sheet("3")
    sheet.amend(status="abandoned")
    assert (sheet.document["status"], sheet.next) == ("abandoned", None)
    for write in (
        lambda: sheet.enter(1, HAND),
        lambda: sheet.enter(2, HAND),
        lambda: sheet.rule(1, 1, "redeal"),
        lambda: sheet.write(substitute, 1, 0, "Eve"),
    ):
        with refused("game_over", "This game was abandoned."):
            write()
    sheet.amend(status="in_progress")
    assert sheet.enter(1, HAND)


def test_only_the_score_finishes_a_game_or_reopens_it():
    with refused("out_of_range", "must be abandoned or in_progress", "status"):
        Sheet().amend(status="finished")
    with refused("game_over", "Ada & Cy won"):
        Sheet(HAND, target=60).amend(status="abandoned")


def test_history_shows_what_a_change_replaced():
    sheet = Sheet(HAND)
    sheet.correct_bid(1, 0, "4")
    event = last_event(sheet)
    assert event["text"] == "Hand 1 was corrected: Ada's bid went from 3 to 4."
    assert [event[when]["hands"][0]["seats"][0]["bid"] for when in ("before", "after")] == [3, 4]
    sheet.amend(rules={"target": 300})
    event = last_event(sheet)
    assert event["kind"] == "rules_changed"
    assert [event[when]["rules"].target for when in ("before", "after")] == [500, 300]


def test_the_preset_cannot_be_changed():
    with refused("out_of_range", 'Correct its "rules" instead.', "preset"):
        Sheet().amend(preset="casual")


def test_a_ruling_that_stands_is_kept_even_in_an_abandoned_game():
    sheet = Sheet()
    sheet.amend(status="abandoned")
    sheet.write(make_ruling, 1, 1, Ruling("points", side=0, points=5), True)
    assert sheet.totals == [5, 0]
