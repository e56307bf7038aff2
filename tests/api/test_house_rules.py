"""House rules over HTTP: the lists that a settings screen needs, refusals, prompts, corrections."""

import pytest

from scorekeeper.rules.house_rules import RULES
from scorekeeper.rules.presets import PRESETS
from tests.support import notation
from tests.support.client import ok, refused, totals
from tests.support.notation import hand

HAND = "3/4 3/3 3/4 2/2"  # 62 and 50


def pointers(problem):
    return [error["pointer"] for error in problem["errors"]]


def described(api, query=""):
    return {rule["name"]: rule for rule in ok(api.get(f"/v1/rules{query}"))["items"]}


def test_every_rule_is_listed_with_its_type_range_and_default(api, game):
    rules = described(api)
    assert list(rules) == list(RULES)
    assert {name: rule["default"] for name, rule in rules.items()} == game.created["rules"]
    floor = rules["floor"]
    assert (floor["type"], floor["maximum"], floor["zero_text"]) == ("integer", 0, "no floor")
    assert [choice["value"] for choice in rules["bidding"]["choices"]] == ["each", "side"]


def test_the_list_of_rules_follows_the_variant_and_preset(api):
    rules = described(api, "?variant=three_player&preset=jokers")
    assert rules["removed_cards"]["default"] == ["2D", "2H", "2C"]
    assert (rules["bidding"]["available"], rules["min_side_bid"]["default"]) == (False, 4)
    assert "jokers" in refused(api.get("/v1/rules?preset=joker"), 422, "out_of_range")["detail"]


@pytest.mark.parametrize("variant", notation.PEOPLE)
def test_whatever_the_list_offers_can_be_chosen(api, variant):
    all_cards = {"top_trumps": ["BJ", "LJ"], "removed_cards": []}
    deck = all_cards if variant == "three_player" or variant.startswith("six") else {}
    rules = described(api, f"?variant={variant}")
    for end in ("minimum", "maximum"):
        numbers = {name: rule[end] for name, rule in rules.items() if end in rule}
        ok(api.post("/v1/score", notation.game(variant=variant, **deck, **numbers)))
    for name, rule in rules.items():
        for choice in rule.get("choices", ()):
            chosen = {name: choice["value"]}
            needs = all_cards if chosen.get("kitty", "none") != "none" else {}
            ok(api.post("/v1/score", notation.game(variant=variant, **chosen, **needs)))


def test_a_preset_is_listed_with_the_rules_that_it_changes(api):
    listed = ok(api.get("/v1/presets"))["items"]
    defaults = ok(api.get("/v1/rules"))["defaults"]
    assert [preset["name"] for preset in listed] == list(PRESETS)
    for preset in listed:
        scored = ok(api.post("/v1/score", notation.game(preset=preset["name"])))
        assert scored["rules"] == defaults | preset["rules"]


@pytest.mark.parametrize(
    ("rules", "status", "code", "saying", "at"),
    [
        ({"bag_limt": 5}, 400, "invalid_request", 'Did you mean "bag_limit"?', ["bag_limt"]),
        ({"board": 4}, 400, "invalid_request", 'Did you mean "min_side_bid"?', ["board"]),
        ({"wheels": 10}, 400, "invalid_request", "GET /v1/rules lists", ["wheels"]),
        ({"target": "300"}, 400, "invalid_request", "whole number", ["target"]),
        ({"target": True}, 400, "invalid_request", "whole number", ["target"]),
        ({"boston_wins": 1}, 400, "invalid_request", "true or false", ["boston_wins"]),
        ({"top_trumps": "BJ"}, 400, "invalid_request", "must be a list", ["top_trumps"]),
        ({"floor": 200}, 422, "out_of_range", "from -1000000 to 0", ["floor"]),
        ({"bidding": "team"}, 422, "out_of_range", "each or side", ["bidding"]),
        ({"top_trumps": ["2S", "joker"]}, 422, "unknown_card", "BJ and LJ", ["top_trumps/1"]),
        (
            {"bid_style": "suicide", "nil_points": 0},
            422,
            "unplayable_rules",
            "nil_points must be above 0",
            ["bid_style", "nil_points"],
        ),
    ],
)
def test_a_bad_rule_is_named_with_what_would_work(api, game, rules, status, code, saying, at):
    for answer in (
        api.post("/v1/games", notation.game(**rules)),
        game.patch("", {"rules": rules}, version=1),
    ):
        problem = refused(answer, status, code)
        assert saying in problem["detail"]
        assert pointers(problem) == [f"#/rules/{name}" for name in at]
    assert game.version == 1


def test_an_illegal_bid_is_refused_in_the_tables_words(api):
    game = api.game(preset="tournament")
    whole = refused(game.put("/hands/1", hand("sides 5 3")), 422, "illegal_bid")
    single = refused(game.put("/hands/1/bids/2", {"bid": 3}), 422, "illegal_bid")
    assert whole["detail"] == single["detail"] == "A side must bid at least 4; this one bid 3."
    assert (pointers(whole), pointers(single)) == (["#/sides/1/bid"], ["#/bid"])


def test_a_jokers_game_prompts_for_each_step(api):
    game = api.game(preset="jokers")
    assert game.created["next"]["bids_itself"]
    step = ok(game.put("/hands/1", hand("sides /1 /12")))["next"]
    assert (step["seat"], step["may_go_blind"]) == (1, [0, 2])
    assert step["allowed_bids"] == [{"kind": "plain", "min": 4, "max": 13}]
    refused(game.put("/hands/2/bids/1", {"kind": "blind", "bid": 6}), 422, "blind_not_allowed")
    step = ok(game.put("/hands/2/bids/3", {"bid": 4}, token=game.tokens["seats"][3]))["next"]
    assert step["allowed_bids"][1] == {"kind": "blind", "min": 6, "max": 13}
    ok(game.put("/hands/2/bids/0", {"kind": "blind", "bid": 6}))
    scored = ok(game.put("/hands/2", hand("sides /9 /4")))
    assert (totals(scored), scored["sides"][0]["bags_until_penalty"]) == ([10 + 123, 120 + 40], 7)


def test_a_corrected_rule_needs_the_version_rescores_and_can_be_undone(api):
    game = api.game(hands=[hand(HAND)] * 3)
    change = {"rules": {"target": 120, "overtrick_points": 0}}
    refused(game.patch("", change), 428, "precondition_required")
    refused(game.patch("", change, version=7), 412, "precondition_failed")
    ended = ok(game.patch("", change, version=1))
    assert (totals(ended), ended["outcome"]) == ([120, 100], {"winner": 0, "reason": "target"})
    assert [played["status"] for played in ended["hands"]] == ["scored", "scored", "void"]
    assert ended["rules_summary"] == "Partners: game to 120; a bag scores 0."
    assert ok(game.patch("", change, version=1)) == ended
    assert totals(ok(game.undo())) == [186, 150]


def test_a_rule_that_a_recorded_hand_breaks_is_a_conflict_with_that_hand(api):
    game = api.game(hands=[hand(HAND), hand("sides 3/7 6/6")])
    answer = game.patch("", {"rules": {"min_side_bid": 4}}, version=1)
    assert refused(answer, 409, "hand_conflict")["hand"]["number"] == 2
    assert game.read()["rules"]["min_side_bid"] == 0


@pytest.mark.parametrize(
    ("field", "value"), [("preset", "tournament"), ("variant", "solo"), ("first_dealer", 0)]
)
def test_what_is_fixed_at_the_start_is_refused_rather_than_silently_kept(game, field, value):
    problem = refused(game.patch("", {field: value}, version=1), 422, "out_of_range")
    assert pointers(problem) == [f"#/{field}"]
