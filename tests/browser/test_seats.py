"""A seat's phone leads its player through entering, passing and playing cards."""

from playwright.sync_api import expect

from tests.support.card_sheet import DEAL
from tests.support.client import ok
from tests.support.pad import (
    SHORT,
    TALL,
    cards_played,
    enter_cards,
    shows_whole,
    spoken,
    stays_put,
    tap_twice,
)
from tests.support.server import until


def own_cards(device):
    return device.page.get_by_role("group", name="Your cards").locator(".face")


def test_a_player_enters_corrects_passes_and_plays_without_choosing_a_tab(new_device, api):
    game = api.game(rules={"nil_pass": 1})
    ben = new_device(viewport=SHORT, has_touch=True).open_game(game, "seat1")
    expect(ben.button("Blind nil")).to_be_visible()
    shows_whole(ben, "Enter my cards")
    enter_cards(game, 1, DEAL[1].replace("2H", "2S"))
    expect(own_cards(ben)).to_have_count(13)
    expect(ben.button("Blind nil")).to_have_count(0)
    ben.tap("Change my cards", *spoken("2S 2H"), "Save the cards")
    expect(ben.page.get_by_role("img", name="2 of hearts")).to_be_in_viewport()
    ben.tap("Nil")
    ben.all_sent()
    enter_cards(game, 3, DEAL[3])
    game.play(1, "3 - 3 4")
    ada = new_device(viewport=TALL, has_touch=True).open_game(game, "seat0")
    shows_whole(ada, "Ben to pass 1 card")
    expect(ada.button("ace of hearts")).to_be_disabled()
    shows_whole(ben, "Pass 1 card to Di")
    tap_twice(ben, "king of hearts")
    ben.check_accessible()
    ben.tap("Pass them")
    ben.sees("Di to pass 1 card")
    expect(own_cards(ben)).to_have_count(12)
    ok(game.put("/hands/1/passes/3", {"cards": ["2C"]}))
    ben.sees("Di passed you the 2 of clubs.")
    ben.tap("Change my pass", *spoken("KH KS"), "Save the pass")
    expect(ben.page.get_by_role("dialog")).to_have_count(0)
    ben.tap("Ledger")
    ada.sees("You lead")
    ada.tap("ace of hearts")
    ben.tap("Your turn")
    shows_whole(ben, "Your turn, hearts led")
    with stays_put(ben, "8 of hearts"):
        ben.tap("king of hearts")
        ada.sees("Cy to play")
    assert cards_played(game) == "AH KH"
    # Ben really passed the 4 of hearts. That comes out only when Di plays it.
    scorer = ada.open_game(game)
    ben.context.route("**/cards/1", lambda route: route.abort())  # his phone still has the old pass
    scorer.tap(*spoken("5H 4H"), "Forget what was entered")
    scorer.field("What was entered wrongly?").select_option(label="Ben's pass")
    scorer.tap("Forget them", "4 of hearts")
    scorer.all_sent()
    ben.tap("Enter my pass", "4 of hearts", "Save the pass")
    expect(ben.page.get_by_role("dialog")).to_have_count(0)
    assert cards_played(game) == "AH KH 5H 4H"
    assert ok(game.get("/hands/1/cards/1"))["passed"] == ["4H"]


def test_two_players_enter_their_draft_and_put_a_draw_right(new_device, api):
    game = api.game(2)
    kept, discarded = DEAL[0].split(), DEAL[1].split()
    ada = new_device(viewport=SHORT, has_touch=True).open_game(game, "seat0")
    ada.tap("Enter my draws")
    shows_whole(ada, "Draw 1 of 13: the card kept?")
    ada.tap(*spoken("KS AS 7S"), "Discard not seen")
    ada.sees("Draw 3 of 13")
    ada.check_accessible()
    ada.tap("Change a draw", "1. Kept the king of spades, not the ace of spades", *spoken("AS KS"))
    expect(ada.page.get_by_role("dialog").get_by_role("img", name="ace of spades")).to_be_visible()
    until(lambda: ok(game.get("/hands/1/cards/0"))["draws"][0]["kept"] == "AS")
    for turn in range(2, 12):
        draw = {"seat": 0, "kept": kept[turn], "discarded": discarded[turn]}
        ok(game.put(f"/hands/1/draws/{2 * turn + 1}", draw))
    ada.sees("Draw 13 of 13")
    ada.tap(*spoken("2S 2H"), "Done")
    expect(own_cards(ada)).to_have_count(13)
    assert set(ok(game.get("/hands/1/cards/0"))["dealt"]) == set(kept)
    ada.tap("6")
    ada.sees("Ben to bid")
