"""Round robin, Swiss and rotating partners, with all that happens to them on the night."""

from collections import Counter
from itertools import combinations

import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.season.ranking import stage_results, tallied
from tests.season.hall import Hall, players, stage, teams

ROBIN, SWISS, ROTATING = "round_robin", "swiss", "rotating_partners"


def accounts(hall):
    return tallied(hall.stage(), stage_results(hall.season, hall.stage())).accounts


def meetings(hall):
    return Counter(frozenset(f.entrants) for f in hall.fixtures() if f.is_game)


def assert_everyone_meets_once(hall, entrants):
    assert meetings(hall) == Counter(map(frozenset, combinations(entrants, 2)))
    for fixtures in hall.stage().rounds():
        seated = [entrant for fixture in fixtures for entrant in fixture.entrants]
        assert len(set(seated)) == len(seated)


def test_groups_play_apart_at_tables_of_their_own():
    groups = [{"name": "East", "entrants": teams(3)}, {"name": "West", "entrants": teams(7, 4)}]
    hall = Hall(stage(ROBIN, groups=groups, first_table=11))
    assert len(meetings(hall)) == 3 + 6
    assert [f.table for f in hall.fixtures(round=1)] == [11, None, 12, 13]


def test_groups_that_list_nobody_are_dealt_there_and_back():
    hall = Hall(stage(ROBIN, teams(6), groups=[{"name": "A"}, {"name": "B"}]))
    assert hall.stage().field == (("T1", "T4", "T5"), ("T2", "T3", "T6"))
    hall.enter("T7", group="b")
    hall.enter("T8")
    assert hall.stage().field == (("T1", "T4", "T5", "T8"), ("T2", "T3", "T6", "T7"))


def test_a_round_robin_bye_is_no_win_and_is_credited_when_its_round_comes():
    hall = Hall(stage(ROBIN, teams(3), bye_points=200))
    assert sum(account.byes for account in accounts(hall).values()) == 0
    hall.play(round=1)
    resting = accounts(hall)[hall.fixtures("bye", round=1)[0].entrants[0]]
    assert (resting.byes, resting.wins, resting.points_for) == (1, 0, 200)


@pytest.mark.parametrize("size", range(3, 13))
@pytest.mark.parametrize("rounds_played", [0, 1, 2])
def test_a_late_entry_meets_everyone_and_moves_nobody_in_the_round_under_way(size, rounds_played):
    hall = Hall(stage(ROBIN, teams(size)))
    for number in range(1, rounds_played + 1):
        hall.play(round=number)
    state = [f for f in hall.fixtures() if f.is_game and f.round <= rounds_played + 1]
    hall.enter(f"T{size + 1}")
    assert_everyone_meets_once(hall, teams(size + 1))
    assert all(fixture in hall.fixtures() for fixture in state)
    # In an odd group it takes the byes. In an even one it needs a round for each opponent.
    assert hall.stage().last_round <= (size if size % 2 else size + rounds_played + 2)


def test_a_late_entry_adds_no_rounds_to_a_stage_that_has_a_number_of_them():
    hall = Hall(stage(ROBIN, teams(8), rounds=4))
    hall.play(round=1)
    hall.enter("T9")
    assert (hall.stage().last_round, set(meetings(hall).values())) == (4, {1})


def test_after_a_swap_everyone_still_meets_once():
    hall = Hall(stage(ROBIN, teams(6)))
    assert hall.pairs(1) == {"T1 T6", "T2 T5", "T3 T4"}
    hall.swap(1, "T6", "T2")
    assert hall.pairs(1) == {"T1 T2", "T5 T6", "T3 T4"}
    assert_everyone_meets_once(hall, teams(6))
    assert hall.stage().last_round <= 6


@pytest.mark.parametrize(
    ("round", "who", "cause"),
    [
        (1, ("T1", "T2"), "Round 1, table 1 of Main has started"),
        (2, ("T2", "T4"), "at one table"),
        (2, ("T3", "T4"), "T1 and T4 already met|T4 and T1 already met"),
        (9, ("T1", "T2"), "T1 is not in round 9"),
        (2, ("T1",), "must be from 2 to 2"),
    ],
)
def test_a_swap_that_cannot_be_made_says_why(round, who, cause):
    hall = Hall(stage(ROBIN, teams(4)))
    hall.beats("T1", "T4")
    with pytest.raises(Refusal, match=cause):
        hall.swap(round, *who)


def test_nobody_swaps_into_another_group():
    hall = Hall(stage(ROBIN, teams(4), groups=[{"name": "A"}, {"name": "B"}]))
    with pytest.raises(Refusal, match="different parts"):
        hall.swap(1, "T1", "T2")


def test_a_withdrawal_keeps_what_was_played_and_forfeits_the_rest():
    hall = Hall(stage(ROBIN, teams(4), forfeit_points=250))
    hall.play(round=1)
    hall.withdraw("T1")
    assert hall.withdraw("T1") is None
    gone, other = accounts(hall)["T1"], accounts(hall)["T3"]
    assert (gone.wins, gone.forfeit_losses) == (1, 2)
    assert (other.forfeit_wins, other.points_for) == (1, 300 + 250)


def test_a_withdrawal_can_redraw_a_stage_that_has_not_begun():
    hall = Hall(stage(ROBIN, teams(5)))
    hall.withdraw("T2", redraw=True)
    assert_everyone_meets_once(hall, ["T1", "T3", "T4", "T5"])
    with pytest.raises(Refusal, match="Take back the withdrawal"):
        hall.enter("T2")
    hall.reinstate("T2")
    assert_everyone_meets_once(hall, teams(5))
    assert (hall.reinstate("T2"), hall.enter("T2")) == (None, None)


def test_closing_a_stage_ends_it_on_the_games_so_far():
    hall = Hall(stage(ROBIN, teams(4)))
    hall.beats("T4", "T1")
    hall.amend(closed=True)
    hall.withdraw("T4")
    assert (len(hall.fixtures("cancelled")), hall.season.champion) == (5, "T4")
    with pytest.raises(Refusal, match="has finished"):
        hall.enter("T5")


def test_rounds_cannot_be_cut_from_under_a_game():
    hall = Hall(stage(ROBIN, teams(4)))
    hall.play(round=2)
    with pytest.raises(Refusal, match="has started"):
        hall.amend(rounds=1)
    hall.amend(rounds=6)
    assert set(meetings(hall).values()) == {2}


def swiss_in_round_two(size=8):
    hall = Hall(stage(SWISS, teams(size)))
    hall.play(round=1)
    return hall


def test_a_swiss_round_is_drawn_when_the_last_is_settled():
    hall = Hall(stage(SWISS, teams(4)))
    hall.beats("T1", "T3")
    hall.dispute("T1", "T3")
    hall.beats("T2", "T4")
    assert hall.pairs(2) == set()
    hall.beats("T3", "T1", ruling=True)
    assert hall.pairs(2) == {"T2 T3", "T1 T4"}
    hall.play()
    assert (hall.stage().last_round, hall.season.champion) == (2, "T2")


def test_a_swiss_bye_is_a_win():
    assert accounts(swiss_in_round_two(5))["T5"].wins == 1


def test_a_changed_winner_redraws_the_swiss_round_but_changed_points_do_not():
    hall = swiss_in_round_two()
    drawn = hall.fixtures(round=2)
    hall.beats("T4", "T8", margin=900)
    assert hall.fixtures(round=2) == drawn
    hall.beats("T5", "T1")
    winners = {"T5", "T2", "T3", "T4"}
    assert all(len(winners & set(f.entrants)) in (0, 2) for f in hall.fixtures(round=2))


def test_a_swiss_game_that_has_started_on_the_wrong_records_is_a_clash():
    hall = swiss_in_round_two()
    hall.start("T1", "T3")
    hall.beats("T5", "T1")
    assert "T1 T3" in hall.pairs(2)
    assert "leaves T1 on 0 wins and T3 on 1 win before that round" in hall.clashes()[0]
    hall.resolve("replay")
    assert "T1 T3" not in hall.pairs(2)


def test_a_dispute_behind_a_swiss_round_leaves_it_drawn():
    hall = swiss_in_round_two()
    hall.start("T1", "T3")
    drawn = hall.fixtures(round=2)
    hall.dispute("T1", "T5")
    assert hall.fixtures(round=2) == drawn


def test_a_swapped_swiss_pairing_survives_a_correction():
    hall = swiss_in_round_two()
    hall.swap(2, "T2", "T3")
    hall.beats("T5", "T1")
    assert {"T1 T2", "T3 T4"} <= hall.pairs(2)
    with pytest.raises(Refusal, match="has started"):
        hall.swap(1, "T1", "T2")


def test_in_swiss_only_the_loose_ends_are_paired_again_when_a_team_comes_or_goes():
    hall = Hall(stage(SWISS, teams(7)))
    hall.withdraw("T1")
    assert hall.pairs(1) == {"T4 T7", "T2 T5", "T3 T6"}
    hall.enter("T8")
    hall.enter("T9")
    assert hall.pairs(1) == {"T4 T7", "T2 T5", "T3 T6", "T8 T9"}


def test_swiss_moves_other_tables_rather_than_make_a_rematch():
    hall = swiss_in_round_two(6)
    partner = {a: b for f in hall.fixtures(round=2) for a, b in (f.entrants, f.entrants[::-1])}
    hall.withdraw(partner["T1"])
    hall.withdraw(partner["T4"])
    assert set(meetings(hall).values()) == {1}


def test_swiss_rounds_can_be_cut_short():
    hall = swiss_in_round_two()
    hall.amend(rounds=1)
    assert (hall.stage().last_round, hall.season.finished) == (1, True)


def partnerships(hall):
    return Counter(frozenset(s.entrants) for f in hall.fixtures() if f.is_game for s in f.sides)


def test_rotating_partners_crown_a_player():
    hall = Hall(stage(ROTATING, players(9)))
    hall.play()
    assert hall.page()["champion"] == {"entrant_id": "P1", "name": "P1", "player_ids": ["P1"]}
    assert {(a.played, a.byes) for a in accounts(hall).values()} == {(8, 1)}


def test_whoever_sits_out_takes_the_seat_of_a_player_who_leaves():
    hall = Hall(stage(ROTATING, players(13), rounds=6))
    hall.play(round=1)
    broken, *others, resting = hall.fixtures(round=2)
    gone, *left = broken.entrants
    hall.withdraw(gone)
    assert hall.between(*left, *resting.entrants).round >= 2
    assert all(fixture in hall.fixtures() for fixture in others)
    assert [f.round for f in hall.fixtures() if gone in f.entrants] == [1]
    assert set(partnerships(hall).values()) == {1}


@pytest.mark.parametrize("size", range(5, 21))
def test_a_latecomer_joins_the_rotation_and_no_partner_is_repeated(size):
    hall = Hall(stage(ROTATING, players(size)))
    hall.play(round=1)
    hall.enter(f"P{size + 1}")
    assert set(partnerships(hall).values()) == {1}
    for fixtures in hall.stage().rounds()[1:]:
        assert sorted(p for f in fixtures for p in f.entrants) == sorted(players(size + 1))


def test_a_latecomer_before_the_first_deal_can_have_the_whole_night_redrawn():
    hall = Hall(stage(ROTATING, players(7)))
    hall.enter("P8", redraw=True)
    assert partnerships(hall) == Counter(map(frozenset, combinations(players(8), 2)))


def test_partners_can_be_swapped_across_a_table():
    hall = Hall(stage(ROTATING, players(4)))
    a, b, c, d = hall.fixtures(round=1)[0].entrants
    hall.swap(1, b, c)
    assert hall.fixtures(round=1)[0].entrants == (a, c, b, d)


def test_a_rotation_ends_when_too_few_are_left_for_a_table():
    hall = Hall(stage(ROTATING, players(4)))
    hall.play(round=1)
    hall.withdraw("P4")
    assert (len(hall.fixtures()), hall.season.finished) == (1, True)
