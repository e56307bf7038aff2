"""Rare turns of events, and limits."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.result_index import EVERY_GAME
from scorekeeper.league.results import Result, SideResult
from scorekeeper.league.roster import Roster
from scorekeeper.season import fixture_actions, stage_actions
from scorekeeper.season.formats.pairing import count_pairs
from scorekeeper.season.merges import apply_merges, members_in
from scorekeeper.season.plan import MAX_REPLAYS, MAX_STAGES, Plan
from scorekeeper.season.standings import SeasonStandings
from tests.season.hall import NOW, ROSTER, Hall, members, players, stage, teams


def set_aside(hall, *who, round=None):
    hall.apply(fixture_actions.clear_game(hall.season, hall.between(*who, round=round), str))


def test_whoever_a_kept_clash_sends_up_both_halves_does_not_play_themselves():
    hall = Hall(stage("single_elimination", teams(8)))
    for winner, loser in (("T1", "T8"), ("T4", "T5"), ("T1", "T4")):
        hall.beats(winner, loser)
    set_aside(hall, "T1", "T8")
    hall.swap(1, "T1", "T2")
    hall.play()
    hall.resolve("keep")
    assert (hall.fixtures(round=3)[0].status, hall.season.champion) == ("bye", "T1")


def test_a_swap_lapses_when_the_bracket_shrinks_past_its_places():
    hall = Hall(stage("single_elimination", teams(5)))
    hall.swap(1, "T5", "T1")
    hall.withdraw("T5", redraw=True)
    assert hall.pairs(1) == {"T1 T4", "T2 T3"}


def test_before_the_seeds_are_known_a_bye_passes_its_seed_on_and_the_final_has_table_1():
    finals = {"qualify": {"from": "Main", "top": 6}, "third_place": True}
    hall = Hall(stage("swiss", teams(8)), stage("single_elimination", name="Cup", **finals))
    semi = hall.page(hall.fixtures(round=2, stage="Cup")[0])
    assert [side["name"] for side in semi["sides"]] == [
        "Seed 1",
        "Winner of Quarter-final, table 1",
    ]
    last = hall.fixtures(round=3, stage="Cup")
    assert [(f.title, f.table) for f in last] == [("Final", 1), ("Third place", 2)]


def test_a_round_robin_that_is_left_with_one_entrant_has_no_games():
    hall = Hall(stage("round_robin", teams(2)))
    hall.withdraw("T2", redraw=True)
    assert hall.fixtures() == []


def test_a_swap_that_makes_later_partners_meet_early_redraws_the_rounds_ahead():
    hall = Hall(stage("rotating_partners", players(16), rounds=4))
    a, b = hall.fixtures(round=3)[0].sides[0].entrants
    partner = next(s for s in hall.between(a, round=1).sides if a in s.entrants).entrants
    hall.swap(1, b, *set(partner) - {a})
    assert any({a, b} == set(side.entrants) for side in hall.between(a, round=1).sides)
    assert (
        max(count_pairs(side.entrants for f in hall.fixtures() for side in f.sides).values()) == 1
    )


def test_a_merge_reaches_players_and_clashes():
    hall = Hall(stage("single_elimination", players(4), by="player"))
    hall.play()
    hall.beats("P4", "P1")
    *others, duplicate, survivor = members(players(5))
    season = apply_merges(
        hall.season, Roster([*others, replace(duplicate, merged_into="P5"), survivor])
    )
    assert members_in(season) == {"P1", "P2", "P3", "P5"}
    assert next(season.clashing()).clash.entrants == ("P5", "P2")


def test_a_game_in_two_open_stages_counts_once_in_the_season():
    season = Hall(stage("open"), stage("open", name="Also")).season
    game = Result(
        "g", 1, NOW, (SideResult("T1", total=500, place=1), SideResult("T2", total=0, place=2))
    )
    assert SeasonStandings(season, EVERY_GAME).tally([game]).accounts["T1"].wins == 1


def test_a_late_entry_to_an_unknown_group_is_refused():
    hall = Hall(stage("round_robin", teams(4), groups=[{"name": "East"}, {"name": "West"}]))
    with pytest.raises(Refusal, match=r'no group called "Eats"\. Did you mean "East"'):
        hall.enter("T5", "Eats")


def test_a_bye_has_no_table_to_move_to_and_no_dispute_to_settle():
    hall = Hall(stage("swiss", teams(3)))
    (bye,) = hall.fixtures("bye")
    assert fixture_actions.uphold(hall.season, bye, str) is None
    with pytest.raises(Refusal, match="is a bye"):
        fixture_actions.move(hall.season, bye, 4, None)


def test_the_limit_on_stages():
    hall = Hall(*(stage("open", name=f"S{n}") for n in range(MAX_STAGES)))
    with pytest.raises(Refusal, match=f"at most {MAX_STAGES} stages"):
        stage_actions.add_stage(hall.season, convert(stage("open"), Plan), ROSTER)


def test_the_limit_on_games_set_aside():
    hall = Hall(stage("swiss", teams(2)))
    for _ in range(MAX_REPLAYS):
        hall.play()
        set_aside(hall, "T1")
    hall.play()
    with pytest.raises(Refusal, match=f"at most {MAX_REPLAYS} games"):
        set_aside(hall, "T1")


@pytest.mark.parametrize("chosen_table", [None, 7])
def test_a_reopened_match_has_no_table_until_its_winner_is_free(chosen_table):
    hall = Hall(stage("single_elimination", teams(4)))
    if chosen_table:
        hall.apply(fixture_actions.move(hall.season, hall.between("T1", "T4"), chosen_table, None))
    hall.beats("T1", "T4")
    hall.beats("T2", "T3")
    hall.start("T1", "T2")
    hall.start("T1", "T4")
    reopened = hall.page(hall.between("T1", "T4"))
    assert reopened.get("table") == chosen_table
    assert reopened.get("waiting_for_table", False) == (not chosen_table)
    assert hall.between("T1", "T2").table == 1
    hall.beats("T2", "T1")
    assert hall.between("T1", "T4").table == (chosen_table or 1)
