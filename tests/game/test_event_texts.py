"""The history says what each change did, from what to what."""

from scorekeeper.game.event_view import event_view
from scorekeeper.game.rulings import correct_substitution, substitute
from tests.support.card_sheet import DEAL, TRICKS, CardSheet
from tests.support.sheet import NOW, Sheet, refused


def texts(sheet, since=1):
    return [event_view(sheet.game.record, 1, NOW, "score", c)["text"] for c in sheet.log[since:]]


def test_bids_and_tricks_are_told_by_name_with_their_numbers():
    sheet = Sheet()
    sheet.bid(1, 0, "4")
    sheet.undo()
    sheet.enter(1, "3/4 nil/0 3/4 5/5")
    sheet.correct(1, "3/5 nil/0 2/3 5/5", dealer=0)
    sheet.correct(1, "3 nil 2 5")
    assert texts(sheet, 0) == [
        "The game was created.",
        "Hand 1: Ada bid 4.",
        "A change was undone in hand 1: Ada's bid of 4 was taken back.",
        "Hand 1: Ada bid 3 and took 4; Ben bid nil and took 0; Cy bid 3 and took 4; "
        "Di bid 5 and took 5.",
        "Hand 1 was corrected: the deal went from Di to Ada; Ada's tricks went from 4 to 5; "
        "Cy's bid went from 3 to 2; Cy's tricks went from 4 to 3.",
        "Hand 1 was corrected: Ada's count of 5 tricks was taken back; Ben's count of 0 tricks was "
        "taken back; Cy's count of 3 tricks was taken back; Di's count of 5 tricks was taken back.",
    ]


def test_a_hand_that_is_struck_out_forgotten_or_only_dealt():
    sheet = Sheet("sides 6/7 6/6")
    sheet.strike_out(1)
    sheet.undo()
    sheet.enter(2, "sides 5/5 7/8", played_after=0)
    sheet.correct(2, {}, played_after=1)
    sheet.enter(3, {}, dealer=2)
    sheet.undo()
    assert texts(sheet) == [
        "Hand 1: it was struck out.",
        "A change was undone in hand 1: it was restored.",
        "Hand 2: it was added as a forgotten hand; Ada & Cy bid 5 and took 5; "
        "Ben & Di bid 7 and took 8.",
        "Hand 2 was corrected: its place in the order of play went from 1 to 2.",
        "Hand 3: Cy deals.",
        "A change was undone in hand 3: the deal was taken back.",
    ]


def test_rulings_and_substitutes():
    sheet = Sheet("3/3 3/3 3/3 4/4")
    sheet.rule(1, 1, {"kind": "points", "side": 0, "points": -25})
    sheet.correct_ruling(1, 1, {"kind": "points", "side": 0, "points": -50})
    sheet.withdraw(1, 1)
    sheet.write(substitute, 1, 0, "Ev")
    sheet.write(correct_substitution, 1, 0, "Eve")
    sheet.bid(2, 0, "2")
    sheet.write(substitute, 2, 1, "Flo")
    sheet.undo()
    assert texts(sheet) == [
        'Hand 1: the ruling "Ruling: -25 to the score" was made.',
        'Hand 1 was corrected: a ruling went from "Ruling: -25 to the score" to '
        '"Ruling: -50 to the score".',
        'Hand 1: the ruling "Ruling: -50 to the score" was withdrawn.',
        "Hand 1: Ev took Ada's seat.",
        "Hand 1 was corrected: the substitute Ev was renamed Eve.",
        "Hand 2: Eve bid 2.",
        "Hand 2: Flo took Ben's seat.",
        "A change was undone in hand 2: Ben has the seat back from Flo.",
    ]


def test_a_game_that_a_substitute_won_is_over_under_their_name():
    sheet = Sheet(target=100)
    sheet.write(substitute, 1, 0, "Eve")
    sheet.enter(1, "sides 10/10 3/3")
    with refused("game_over") as refusal:
        sheet.bid(2, 1, "3")
    assert refusal.value.detail == "The game is over: Eve & Cy won."


def test_names_rules_and_status():
    sheet = Sheet()
    sheet.amend(players=[{"name": "Ann"}], sides=[{}, {"name": "Kings", "starting_total": 50}])
    sheet.amend(rules={"set_scoring": "zero", "bags_carry_over": False, "target": 300})
    sheet.amend(status="abandoned")
    sheet.undo()
    assert texts(sheet) == [
        "The game's details were changed: Ada was renamed Ann; the side Ben & Di was renamed "
        "Kings; Kings's starting total went from 0 to 50.",
        'The rules were corrected: "A set" went from "a set costs 10 a trick bid" to "a set scores '
        'nothing"; "Bags carry over" went from on to off; "Target" went from 500 to 300.',
        "The game was abandoned.",
        "A change was undone: the game was resumed.",
    ]


def test_cards_are_told_by_player_and_trick_and_never_named():
    sheet = CardSheet("3 3 3 3")
    sheet.holds(0, DEAL[0])
    sheet.play("AH").tricks(*TRICKS[:2])
    sheet.correct_play(2, 1, "4H")
    sheet.rewind(8)
    sheet.rewind(3)
    sheet.forget_cards(0)
    assert texts(sheet) == [
        "Hand 1: Ada's cards were entered.",
        "Hand 1: Ada played a card in trick 1.",
        "Hand 1: 3 cards were entered, from Ben's in trick 1 on.",
        "Hand 1: 4 cards were entered, from Ada's in trick 2 on.",
        "Hand 1 was corrected: Ben's card in trick 1 was changed.",
        "Hand 1: Di's card in trick 2 was taken back.",
        "Hand 1: 5 cards were taken back, from Cy's in trick 1 on.",
        "Hand 1: Ada's cards were taken back.",
    ]


def test_a_draft_is_told_by_turn_and_its_seat_reads_it_back():
    sheet = CardSheet(variant="two_player")
    sheet.draws(1, 0, "AS 2C")
    sheet.draws(3, 0, "KS")
    sheet.correct_draw(1, 0, "2C AS")
    assert texts(sheet, 2) == [
        "Hand 1: Ada's draw 2 was entered.",
        "Hand 1 was corrected: Ada's draw 1 was changed.",
    ]
    assert sheet.cards(0)["draws"] == [
        {"number": 1, "kept": "2C", "discarded": "AS"},
        {"number": 3, "kept": "KS"},
    ]
