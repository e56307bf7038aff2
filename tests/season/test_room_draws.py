"""Draws that a room can play: rivals apart, tables free, and old results left as they were."""

from itertools import combinations
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.season import fixture_actions, manual_stage, old_pairings
from scorekeeper.season.formats.brackets import bracket_lines, bracket_size
from scorekeeper.season.formats.seeding import rivals_apart
from scorekeeper.season.previews import changes_view
from scorekeeper.season.ranking import knockout_places
from scorekeeper.season.season import Season, SeasonUpdate
from scorekeeper.season.wording import score_line
from tests.season.hall import Hall, players, stage, teams


def groups(count):
    return [{"name": name} for name in "ABCDEFGH"[:count]]


def cup_after_groups(count, size, format="single_elimination", **cup):
    first = stage("round_robin", teams(count * size), "Groups", groups=groups(count))
    return Hall(first, stage(format, qualify={"from": "Groups", "per_group": 2}, **cup))


def as_stored_by_the_first_release(hall):
    stages = tuple(replace(each, qualified=(), head_to_head="") for each in hall.season.stages)
    hall.season = json.decode(json.encode(replace(hall.season, stages=stages)), type=Season)


@pytest.mark.parametrize("each", [2, 3, 4])
@pytest.mark.parametrize("count", range(2, 13))
def test_rivals_start_in_different_halves_and_then_quarters(count, each):
    seeded = [f"{group}.{place}" for place in range(each) for group in range(count)]
    order = rivals_apart(seeded, {entrant: int(entrant.split(".")[0]) for entrant in seeded})
    size = bracket_size(len(seeded))
    line = {order[seed]: at for at, seed in enumerate(bracket_lines(size)) if seed < len(order)}
    assert sorted(order) == sorted(seeded)
    assert all(entrant.endswith(".0") for entrant in order[: min(count, size - len(order))])
    parts = 2 if each == 2 else 4
    for group in range(count):
        assert len({line[f"{group}.{place}"] * parts // size for place in range(each)}) == each


def test_with_three_groups_of_two_qualifiers_nobody_opens_against_a_rival():
    hall = cup_after_groups(3, 3)
    hall.play(stage="Groups")
    group = {e: at for at, members in enumerate(hall.stage("Groups").field) for e in members}
    assert hall.stage().entrants[:3] == ("T1", "T2", "T3")
    hall.play()
    games = [fixture for fixture in hall.fixtures(stage="Main") if fixture.is_game]
    assert all(len({group[entrant] for entrant in game.entrants}) == 2 for game in games)


def test_a_bracket_that_was_stored_with_rivals_together_stays():
    hall = cup_after_groups(3, 3)
    hall.play(stage="Groups")
    together = replace(hall.stage(), field=(hall.stage().qualified,))
    hall.season = hall.season.with_stage(together)
    as_stored_by_the_first_release(hall)
    hall.apply(SeasonUpdate(hall.season, (), {2: 1}))
    assert hall.stage().field == together.field
    assert "T3 T4" in hall.pairs(1, "Main")


def test_qualifiers_are_shuffled_once():
    hall = cup_after_groups(4, 2, shuffle=True)
    hall.play(stage="Groups")
    drawn = hall.stage().entrants
    assert drawn != hall.stage().qualified
    assert tuple(hall.page()["stages"][1]["seeds"]) == drawn
    hall.beats("T8", "T1", stage="Groups")
    assert hall.stage().entrants == drawn


def test_a_stage_that_finished_before_keeps_its_head_to_head_and_its_champion():
    """T1, T2 and T3 win three each. Among the three, T1 is 2-1, T2 is 1-0 and T3 is 0-2."""
    hall = Hall(stage("manual", tie_breaks=["wins", "head_to_head"]))
    games = ["1-3", "1-3", "2-1", "1-4", "2-4", "2-5", "3-4", "3-5", "3-6"]
    requests = [manual_stage.NewFixture([f"T{n}" for n in game.split("-")]) for game in games]
    hall.apply(manual_stage.add_fixtures(hall.season, hall.stage(), requests, hall.roster))
    hall.play_by_rounds(lambda fixture: 0)
    assert hall.season.champion == "T2"
    as_stored_by_the_first_release(hall)
    hall.apply(SeasonUpdate(hall.season, ()))
    assert hall.season.champion == "T1"
    hall.dispute("T3", "T6")
    hall.apply(fixture_actions.uphold(hall.season, hall.between("T3", "T6"), str))
    assert hall.season.champion == "T1"


@pytest.mark.parametrize("size", [5, 8, 13, 24])
@pytest.mark.parametrize("format", ["single_elimination", "double_elimination"])
def test_whatever_order_a_knockout_is_played_in_no_table_has_two_games(format, size):
    random, hall = Random(size), Hall(stage(format, teams(size)))
    hall.swap(2 if size == 5 else 1, *(("T1", "T2") if size == 5 else (f"T{size}", f"T{size - 1}")))
    tables = {fixture.number: fixture.table for fixture in hall.fixtures() if fixture.is_game}
    while ready := hall.fixtures("scheduled"):
        assert len({fixture.table for fixture in ready}) == len(ready)
        assert all(fixture.table == tables[fixture.number] for fixture in ready)
        hall.record(random.choice(ready), random.randrange(2))
    assert max(tables.values()) <= size // 2 + 1


def test_a_game_that_is_replayed_leaves_its_table_to_the_one_that_has_started_there():
    hall = Hall(stage("single_elimination", teams(4)))
    hall.play(round=1)
    hall.start("T1", "T2")
    hall.apply(fixture_actions.clear_game(hall.season, hall.between("T1", "T4"), str))
    assert (hall.between("T1", "T2").table, hall.between("T1", "T4").table) == (1, None)
    hall.beats("T2", "T1")  # and T1 is free to play again
    assert hall.between("T1", "T4").table == 1


@pytest.mark.parametrize("few", [{}, {"tables": 2}])
def test_a_cup_and_a_plate_do_not_share_tables(few):
    first = stage("swiss", teams(8), "Swiss", rounds=1)
    cup = stage("single_elimination", name="Cup", qualify={"from": "Swiss", "top": 4}, **few)
    plate = stage(
        "single_elimination", name="Plate", qualify={"from": "Swiss", "top": 4, "skip": 4}
    )
    hall = Hall(first, cup, plate)
    hall.play(stage="Swiss")
    assert [fixture.table for fixture in hall.fixtures("scheduled")] == [1, 2, 3, 4]


def test_a_semi_final_keeps_its_table_while_a_game_behind_it_is_disputed():
    hall = Hall(stage("double_elimination", teams(4), tables=1))
    hall.play(round=1)
    (called,) = (fixture for fixture in hall.fixtures() if fixture.at_table)
    hall.dispute("T2", "T3")
    assert [fixture.number for fixture in hall.fixtures() if fixture.at_table] == [called.number]


def test_a_latecomer_takes_the_bye_of_someone_who_is_not_playing_yet():
    hall = Hall(stage("single_elimination", teams(5)))
    hall.enter("T6", after_round=True)
    assert {"T1 T6", "T4 T5"} <= hall.pairs(1)
    assert hall.between("T2", "T3").status == "scheduled"
    with pytest.raises(Refusal, match="may be playing"):
        hall.enter("T7", after_round=True)


def test_a_leaver_finishes_the_game_that_a_bye_brought_it_to():
    hall = Hall(stage("single_elimination", teams(5)))
    hall.withdraw("T2", after_round=True)
    hall.play()
    assert hall.between("T2", "T3").winner == 0
    assert hall.between("T1", "T2").status == "walkover"


def test_a_late_score_waits_for_a_game_that_now_comes_before_it():
    hall = Hall(stage("single_elimination", teams(5)))
    hall.enter("T6")
    (pairing,) = hall.season.old_pairings
    with pytest.raises(Refusal, match="comes before that game"):
        old_pairings.restore_pairing(hall.season, pairing, str)


def test_a_fixture_with_no_game_is_still_to_play():
    hall = Hall(stage("swiss", teams(2)))
    assert score_line(hall.between("T1", "T2"), str) == "T1 v T2, to play"


@pytest.mark.parametrize("after_round", [True, False])
def test_a_swiss_leaver_who_had_a_bye_moves_no_other_table(after_round):
    hall = Hall(stage("swiss", teams(9), rounds=3))
    hall.play(round=1)
    others = {pair for pair in hall.pairs(2) if "T9" not in pair and " " in pair}
    hall.withdraw("T9", after_round=after_round)
    assert others < hall.pairs(2)


def test_midway_through_a_double_elimination_the_unbeaten_are_ahead():
    hall = Hall(stage("double_elimination", teams(8)))
    hall.play(round=1)
    for winner, loser in (("T5", "T8"), ("T6", "T7"), ("T1", "T4")):
        hall.beats(winner, loser)
    order = [place.entrant for place in knockout_places(hall.stage())]
    assert [set(order[:3]), set(order[3:6])] == [{"T1", "T2", "T3"}, {"T4", "T5", "T6"}]


def test_a_preview_of_a_knockout_leaves_out_fixtures_that_nobody_is_in_yet():
    hall = Hall(stage("double_elimination", teams(8)))
    before = hall.view()
    hall.withdraw("T8")
    texts = [change["text"] for change in changes_view(before, hall.view())["changes"]]
    assert texts[0].endswith("T1 v T8 becomes a walkover.")
    assert all("T1" in text for text in texts)


def test_a_single_final_is_not_played_again():
    hall = Hall(stage("double_elimination", teams(2), single_final=True))
    hall.beats("T1", "T2", round=1)
    hall.beats("T2", "T1", round=2)
    assert (hall.season.champion, hall.season.size) == ("T2", 2)


def test_the_pairings_that_were_in_play_are_the_last_to_be_forgotten(monkeypatch):
    monkeypatch.setattr(old_pairings, "MAX_OLD_PAIRINGS", 3)
    hall = Hall(stage("rotating_partners", players(9)))
    playing = hall.fixtures(round=1)[0]
    hall.withdraw(playing.entrants[0])
    kept = [pairing.fixture for pairing in hall.season.old_pairings]
    assert len(kept) == 3
    assert kept[0].entrants == playing.entrants
    assert all(a.round <= b.round <= 3 for a, b in combinations(kept, 2))
