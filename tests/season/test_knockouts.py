from collections import Counter
from random import Random

import pytest

from scorekeeper.common.refusal import Refusal
from scorekeeper.season.ranking import knockout_places
from tests.season.hall import Hall, slow_above, stage, teams

SINGLE, DOUBLE = "single_elimination", "double_elimination"


def knockout(size, format=SINGLE, **plan):
    return Hall(stage(format, teams(size), **plan))


@pytest.mark.parametrize(("format", "lives"), [(SINGLE, 1), (DOUBLE, 2)])
@pytest.mark.parametrize("size", slow_above(12, range(2, 65)))
def test_everyone_but_the_champion_loses_all_their_lives_and_plays_no_further(size, format, lives):
    hall, random = knockout(size, format), Random(size)
    hall.play_by_rounds(lambda fixture: random.randrange(2))
    losses = Counter()
    for fixtures in hall.stage().rounds():
        seated = [team for fixture in fixtures for team in fixture.entrants]
        assert len(set(seated)) == len(seated)
        assert all(losses[team] < lives for team in seated)
        losses.update(f.entrants[1 - f.winner] for f in fixtures if f.play)
    assert hall.season.finished
    assert [team for team in teams(size) if losses[team] < lives] == [hall.season.champion]


@pytest.mark.parametrize("size", slow_above(12, range(2, 65)))
def test_the_best_seeds_have_the_byes_and_meet_as_late_as_they_can(size):
    hall = knockout(size)
    room = 2 ** (size - 1).bit_length()
    assert {f.entrants[0] for f in hall.fixtures("bye")} == set(teams(room - size))
    hall.play_by_rounds()
    for fixtures in hall.stage().rounds():
        assert {team for f in fixtures for team in f.entrants} == set(teams(min(room, size)))
        room //= 2


def test_the_losing_semi_finalists_can_play_for_third():
    hall = knockout(4, third_place=True)
    hall.play(round=1)
    hall.beats("T4", "T3")
    hall.beats("T2", "T1")
    assert knockout_places(hall.stage()) == [(1, "T2"), (2, "T1"), (3, "T4"), (4, "T3")]


def test_the_grand_final_is_played_again_only_if_the_unbeaten_side_loses_it():
    hall = knockout(2, DOUBLE)
    hall.beats("T1", "T2")
    hall.beats("T1", "T2", round=2)
    assert (hall.season.champion, hall.fixtures()[-1].status) == ("T1", "cancelled")
    hall.beats("T2", "T1", round=2)
    assert (hall.season.champion, hall.fixtures()[-1].status) == (None, "scheduled")
    hall.beats("T2", "T1")
    assert hall.season.champion == "T2"
    hall.beats("T1", "T2", round=2)
    assert hall.clashes() == [
        "Deciding game, table 1 of Main started as T1 v T2, but it would not be played now."
    ]


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    hall = knockout(4)
    hall.record(hall.between("T1", "T4"), None, forfeited=(0, 1))
    hall.beats("T3", "T2")
    assert (hall.fixtures(round=2)[0].status, hall.season.champion) == ("bye", "T3")


def test_a_double_forfeit_of_the_final_leaves_no_champion():
    hall = knockout(2)
    hall.record(hall.between("T1"), None, forfeited=(0, 1))
    assert (hall.season.finished, hall.season.champion) == (True, None)


def test_a_correction_redraws_the_next_game_and_replaces_its_token():
    hall = knockout(4)
    hall.play(round=1)
    final = hall.between("T1", "T2")
    hall.beats("T4", "T1")
    redrawn = hall.between("T4", "T2")
    assert (redrawn.number, redrawn.generation) == (final.number, final.generation + 1)
    assert hall.events[-1].text == "Final, table 1 of Main is now T4 v T2. It was T1 v T2."


def test_a_dispute_holds_up_the_next_game_but_leaves_its_token():
    hall = knockout(4)
    hall.play(round=1)
    hall.dispute("T1", "T4")
    assert hall.fixtures(round=2)[0].status == "waiting"
    hall.beats("T1", "T4", ruling=True)
    assert (hall.between("T1", "T2").status, hall.between("T1", "T2").generation) == (
        "scheduled",
        0,
    )


def corrected_behind_the_final():
    hall = knockout(4)
    hall.play()
    hall.beats("T4", "T1")
    return hall


def test_a_correction_never_changes_a_game_that_has_started():
    hall = corrected_behind_the_final()
    assert hall.pairs(2) == {"T1 T2"}
    assert hall.clashes() == [
        "Final, table 1 of Main started as T1 v T2, but it should now be T4 v T2."
    ]
    assert (hall.season.champion, hall.season.finished) == (None, False)


def test_a_clash_that_is_kept_stands_as_played():
    hall = corrected_behind_the_final()
    hall.resolve("keep")
    assert (hall.clashes(), hall.season.champion, hall.resolve("keep")) == ([], "T1", None)


def test_a_clash_that_is_replayed_keeps_the_old_game_aside():
    hall = corrected_behind_the_final()
    hall.resolve("replay")
    final = hall.between("T4", "T2")
    assert (final.status, final.set_aside, hall.clashes()) == ("scheduled", ("g3",), [])


def test_a_clash_ends_when_the_correction_is_taken_back():
    hall = corrected_behind_the_final()
    hall.beats("T1", "T4")
    assert (hall.clashes(), hall.season.champion) == ([], "T1")


def test_a_game_that_reopens_behind_a_started_one_is_a_clash():
    hall = knockout(4)
    hall.play()
    hall.start("T1", "T4")
    assert "what brought T1 there is no longer decided" in hall.clashes()[0]


def test_a_clash_never_puts_a_team_in_both_halves_of_a_double_elimination():
    hall = knockout(4, DOUBLE)
    hall.play(round=1)
    hall.start("T1", "T2")
    hall.beats("T4", "T1")
    assert hall.pairs(2) == {"T1 T2", "T3 T4"}
    hall.start("T3", "T4")
    assert len(hall.clashes()) == 1


def test_a_withdrawal_is_a_walkover_until_it_is_taken_back():
    hall = knockout(4)
    hall.withdraw("T1")
    assert (hall.between("T1").status, hall.pairs(2)) == ("walkover", {"T4"})
    assert hall.page(hall.between("T1"))["outcome"] == {"winner": 1, "reason": "walkover"}
    hall.reinstate("T1")
    assert (hall.between("T1").status, hall.pairs(2)) == ("scheduled", {""})


def test_nobody_comes_back_once_their_opponent_has_played_on():
    hall = knockout(4)
    hall.withdraw("T1")
    hall.play()
    with pytest.raises(Refusal, match="Final, table 1 of Main has started"):
        hall.reinstate("T1")


def test_a_late_entry_takes_a_bye():
    hall = knockout(3)
    hall.beats("T2", "T3")
    hall.enter("T4")
    assert hall.pairs(1) == {"T1 T4", "T2 T3"}


def test_a_full_bracket_grows_only_when_asked_and_before_it_begins():
    hall = knockout(4)
    with pytest.raises(Refusal, match="no bye for T5"):
        hall.enter("T5")
    hall.enter("T5", redraw=True)
    assert hall.pairs(1) == {"T1", "T2", "T3", "T4 T5"}
    hall = knockout(4)
    hall.beats("T2", "T3")
    with pytest.raises(Refusal, match="has started"):
        hall.enter("T5", redraw=True)


def test_a_bracket_cannot_shrink_from_under_a_game():
    hall = knockout(4)
    hall.play()
    with pytest.raises(Refusal, match="has started"):
        hall.amend(entrants=teams(2))


def test_a_swap_follows_the_place_through_a_correction():
    hall = knockout(8)
    hall.play(round=1)
    hall.swap(2, "T4", "T3")
    assert hall.pairs(2) == {"T1 T3", "T2 T4"}
    hall.beats("T5", "T4", round=1)
    assert hall.pairs(2) == {"T1 T3", "T2 T5"}


def test_closing_a_knockout_gives_nobody_a_free_title():
    hall = knockout(4)
    hall.beats("T1", "T4")
    hall.amend(closed=True)
    assert [f.status for f in hall.fixtures()] == ["finished", "cancelled", "cancelled"]
    assert (hall.season.finished, hall.season.champion) == (True, None)
    hall.amend(closed=False)
    assert [f.status for f in hall.fixtures()] == ["finished", "scheduled", "waiting"]


def test_a_side_that_is_not_known_yet_says_where_it_will_come_from():
    hall = knockout(4, third_place=True)
    final, third = (hall.page(f)["sides"][1] for f in hall.fixtures(round=2))
    assert third["name"] == "Loser of Semi-final, table 2"
    assert final["from"] == {"fixture_id": "s-2", "takes": "winner"}
