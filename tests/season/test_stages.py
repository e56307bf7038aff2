"""Stages that feed each other, and plans that cannot be played."""

from datetime import UTC, datetime, timedelta

import pytest
from msgspec import convert
from msgspec.structs import replace

from scorekeeper.common.refusal import Refusal
from scorekeeper.league.results import Result, SeasonRef, SideResult
from scorekeeper.league.roster import Member, Roster
from scorekeeper.season import stage_actions
from scorekeeper.season.merges import apply_merges, members_in
from scorekeeper.season.plan import Plan
from tests.season.hall import NOW, ROSTER, Hall, members, players, stage, teams

ROBIN, SINGLE, ROTATING = "round_robin", "single_elimination", "rotating_partners"
DIVISIONS = [{"name": "East", "entrants": teams(4)}, {"name": "West", "entrants": teams(8, 5)}]


def weeks(size=6, **plan):
    return stage(ROBIN, () if "groups" in plan else teams(size), "Weeks", **plan)


def finals(format=SINGLE, name="Finals", source="Weeks", **qualify):
    return stage(format, name=name, qualify={"from": source, **qualify})


def notices(hall):
    return [notice["kind"] for notice in hall.page()["notices"]]


def test_the_bracket_waits_with_its_seeds_until_the_stage_before_has_finished():
    hall = Hall(weeks(), finals(top=4))
    first = hall.page(hall.fixtures(stage="Finals")[0])
    assert [side["name"] for side in first["sides"]] == ["Seed 1", "Seed 4"]
    assert [s["status"] for s in hall.page()["stages"]] == ["scheduled", "waiting"]
    hall.play(stage="Weeks")
    assert hall.pairs(1, "Finals") == {"T1 T4", "T2 T3"}
    assert {fixture.generation for fixture in hall.fixtures()} == {0}


def test_the_best_of_each_group_open_against_another_group():
    hall = Hall(weeks(groups=DIVISIONS), finals(per_group=2))
    hall.play(stage="Weeks")
    assert hall.pairs(1, "Finals") == {"T1 T6", "T2 T5"}


def test_places_past_those_for_each_group_go_to_the_best_of_the_rest():
    hall = Hall(weeks(groups=DIVISIONS), finals(per_group=1, top=3))
    hall.play(stage="Weeks")
    assert (hall.stage().entrants, notices(hall)) == (("T1", "T5", "T2"), ["level_at_cut"])
    hall.beats("T6", "T8", margin=500)
    assert (hall.stage().entrants, notices(hall)) == (("T1", "T5", "T6"), [])


def test_a_consolation_stage_does_not_decide_the_title():
    hall = Hall(weeks(), finals(top=2), finals(name="Plate", top=4, skip=2))
    hall.play()
    assert (hall.stage("Plate").leaders, hall.season.champion) == (("T3",), "T1")


def test_a_knockout_can_feed_a_stage_in_the_order_that_it_finished():
    hall = Hall(stage(SINGLE, teams(8), "Cup"), finals("swiss", source="cup", top=4))
    hall.play(stage="Cup")
    assert hall.stage().entrants == ("T1", "T2", "T3", "T4")


def test_a_team_that_has_withdrawn_does_not_qualify():
    hall = Hall(weeks(), finals(top=4))
    hall.play(stage="Weeks")
    hall.withdraw("T2", redraw=True)
    assert hall.stage().entrants == ("T1", "T3", "T4", "T5")


def test_seeds_by_hand_replace_the_qualifiers_until_they_are_cleared():
    hall = Hall(weeks(), finals(top=4))
    hall.play(stage="Weeks")
    hall.amend(seeds=["T6", "T1", "T2", "T3"])
    assert hall.pairs(1, "Finals") == {"T3 T6", "T1 T2"}
    assert hall.amend(seeds=["T6", "T1", "T2", "T3"]) is None
    hall.amend(seeds=[])
    assert hall.pairs(1, "Finals") == {"T1 T4", "T2 T3"}


def test_a_late_correction_reseeds_around_the_game_that_has_started():
    hall = Hall(weeks(8), finals(top=8))
    hall.play(stage="Weeks")
    hall.start("T3", "T6")
    hall.beats("T7", "T6", stage="Weeks")
    assert hall.pairs(1, "Finals") == {"T1 T8", "T2 T7", "T3 T6", "T4 T5"}
    assert hall.clashes() == [
        "Quarter-final, table 4 of Finals started as T3 v T6, but it should now be T3 v T7."
    ]
    hall.resolve("replay")
    assert hall.pairs(1, "Finals") == {"T1 T8", "T2 T6", "T3 T7", "T4 T5"}


@pytest.mark.parametrize("format", [SINGLE, ROBIN, "swiss"])
def test_a_team_that_no_longer_qualifies_but_has_started_is_a_clash(format):
    hall = Hall(weeks(), finals(format, top=4))
    hall.play(stage="Weeks")
    hall.record(hall.between("T4", round=1, stage="Finals"), None, "in_progress")
    hall.beats("T5", "T4", stage="Weeks")
    assert len(hall.clashes()) == 1
    hall.resolve("replay")
    assert {t for f in hall.fixtures(stage="Finals") for t in f.entrants} == {*teams(3), "T5"}


def test_a_dispute_behind_a_drawn_stage_makes_its_draw_provisional():
    hall = Hall(weeks(), finals(top=2))
    hall.play(stage="Weeks")
    hall.dispute("T5", "T6")
    assert (hall.pairs(1, "Finals"), notices(hall)) == ({"T1 T2"}, ["dispute", "provisional"])


def test_teams_that_finish_level_at_the_top_share_it_until_a_play_off():
    hall = Hall(stage(ROBIN, teams(4), "Weeks", rounds=1))
    hall.play()
    assert (hall.season.champion, notices(hall)) == (None, ["level_at_top"])
    hall.apply(stage_actions.add_stage(hall.season, convert(finals(top=2), Plan), ROSTER))
    hall.play()
    assert hall.season.champion == "T1"


def game(winner, loser, days_ago=0, **more):
    def side(key, place):
        return SideResult(
            *((None, tuple(key.split("+"))) if "+" in key else (key, ())), 500 // place, place
        )

    return Result("g", 0, NOW - timedelta(days_ago), (side(winner, 1), side(loser, 2)), **more)


def test_open_play_counts_any_game_within_its_dates_and_ends_when_it_is_closed():
    hall = Hall(stage("open", (), "Weeks", starts_at=NOW - timedelta(9)), finals(top=2))
    hall.games = [game("P1+P2", "T1"), game("P1+P2", "T2"), game("T2", "T1")]
    elsewhere = SeasonRef("s", fixture="s-1")
    hall.games += [
        game("T9", "T2", 10),
        game("T9", "T2", -1),
        game("T9", "T2", season_ref=elsewhere),
    ]
    hall.amend("Weeks", closed=True)
    assert hall.stage().entrants == ("P1+P2", "T2")
    assert hall.page(hall.between("T2"))["sides"][0]["player_ids"] == ["P1", "P2"]
    hall.amend(seeds=["T2", "P2+P1"])
    assert hall.stage().entrants == ("T2", "P1+P2")


def test_open_play_with_entrants_ranks_only_them():
    hall = Hall(stage("open", teams(2)))
    hall.games = [game("T9", "T1"), game("T9", "T8"), game("T9", "T2"), game("T2", "T9")]
    hall.amend(closed=True)
    assert hall.season.champion == "T2"


def test_weekly_rounds_keep_their_local_time_when_the_clocks_change():
    weekly = {"starts_at": NOW, "minutes_between_rounds": 7 * 24 * 60}
    plan = Hall(weeks(**weekly, time_zone="America/Chicago")).stage().plan
    assert plan.start_of(2) == datetime(2026, 3, 8, 18, tzinfo=UTC)


def test_a_stage_that_names_nobody_takes_the_active_roster():
    roster = Roster([], [*members(teams(3)), Member("T4", 4, "T4", retired=True)])
    assert Hall(stage(ROBIN), roster=roster).stage().entrants == ("T1", "T2", "T3")


def group(name, *entrants):
    return {"name": name, "entrants": entrants}


@pytest.mark.parametrize(
    ("stages", "cause", "at"),
    [
        ([weeks(1)], "Weeks has 1 team, and needs at least 2", "0/entrants"),
        ([stage(ROTATING, players(3))], "3 players, and needs at least 4", "0/entrants"),
        ([stage(ROTATING, players(101))], "from 4 to 100", "0/entrants"),
        (
            [stage(ROTATING, teams(4))],
            "T1 is a team, but this stage is for players",
            "0/entrants/0",
        ),
        ([stage(ROTATING, by="team")], "players, not teams", "0/by"),
        ([stage(ROTATING, players(8), rounds=8)], "in 7 rounds", "0/rounds"),
        ([stage("swiss", teams(4), rounds=4)], "have all met in 3 rounds", "0/rounds"),
        ([stage("swis")], 'Did you mean "swiss"', "0/format"),
        ([stage(SINGLE, teams(4), rounds=2)], 'has no "rounds"', "0/rounds"),
        ([stage(ROBIN, ["T1", "T1"])], "T1 cannot be twice in Main", "0/entrants/1"),
        ([stage(ROBIN, ["T1", "X"])], "no team with the id", "0/entrants/1"),
        ([weeks(101)], "5151 games", "0/rounds"),
        (
            [weeks(groups=[group("East", "T1", "T2"), group("West", "T3", "T1")])],
            "T1 cannot be in both East and West",
            "0/groups/1/entrants/1",
        ),
        ([weeks(groups=[group("A", "T1", "T2"), group("B")])], "B has 0 teams", "0/groups/1"),
        ([weeks(groups=[group("A"), group("a")])], "both be called", "0/groups/1/name"),
        ([weeks(), weeks()], "both be called", "1/name"),
        ([weeks(tie_breaks=["luck"])], "A tie-break must be", "0/tie_breaks/0"),
        ([weeks(time_zone="../Mars")], "not a time zone", "0/time_zone"),
        ([weeks(minutes_between_rounds=5)], "starts_at", "0/minutes_between_rounds"),
        ([stage("open", starts_at=NOW, ends_at=NOW - timedelta(1))], "end before", "0/ends_at"),
        ([weeks(qualify={"from": "X"})], "from one place", "0/entrants"),
        ([finals(source="Finals", top=2)], "cannot qualify from itself", "0/qualify/from"),
        ([finals(top=2), weeks()], "comes after it", "0/qualify/from"),
        ([weeks(), finals(source="Weaks", top=2)], 'mean "Weeks"', "1/qualify/from"),
        ([weeks(), finals()], "how many qualify", "1/qualify"),
        ([weeks(), finals(top=1)], "needs at least 2", "1/qualify"),
        ([weeks(), finals(top=8)], "top 8 of Weeks, which has 6", "1/qualify/top"),
        ([weeks(), finals(per_group=2)], "has no groups", "1/qualify/per_group"),
        ([weeks(groups=DIVISIONS), finals(per_group=5)], "no top 5", "1/qualify/per_group"),
        ([weeks(groups=DIVISIONS), finals(per_group=2, top=3)], "than 3", "1/qualify/per_group"),
        ([weeks(), finals(ROTATING, top=4)], "ranks teams", "1/qualify/from"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_cause(stages, cause, at):
    with pytest.raises(Refusal, match=cause) as refusal:
        Hall(*stages)
    assert "/".join(map(str, refusal.value.faults[0].path)) == f"stages/{at}"


def test_a_renamed_stage_still_feeds_the_next():
    hall = Hall(weeks(), finals(top=2))
    hall.amend("Weeks", name="League")
    hall.play()
    assert hall.season.champion == "T1"


def test_a_stage_can_change_its_format_and_source_only_before_it_begins():
    hall = Hall(weeks(), stage(SINGLE, teams(2), "Finals"))
    hall.amend(format=ROBIN, qualify={"from": "Weeks", "top": 3})
    with pytest.raises(Refusal, match="before anyone has qualified"):
        hall.amend(closed=True)
    with pytest.raises(Refusal, match="waiting for its qualifiers"):
        hall.enter("T9")
    hall.play()
    assert len(hall.fixtures("finished", stage="Finals")) == 3
    with pytest.raises(Refusal, match="format must stay"):
        hall.amend(format=SINGLE)


def test_new_table_numbers_leave_a_game_where_it_was_played():
    hall = Hall(weeks(4))
    hall.beats("T1", "T4")
    hall.amend(first_table=7)
    assert [f.table for f in hall.fixtures(round=1)] == [1, 7]


def test_a_stage_is_removed_only_if_it_has_not_begun_and_feeds_no_other():
    hall = Hall(weeks(), finals(top=2))
    with pytest.raises(Refusal, match="Finals qualifies from Weeks"):
        stage_actions.remove_stage(hall.season, hall.stage("Weeks"))
    hall.apply(stage_actions.remove_stage(hall.season, hall.stage("2")))
    with pytest.raises(Refusal, match="needs a stage"):
        stage_actions.remove_stage(hall.season, hall.stage())
    hall.play(round=1)
    with pytest.raises(Refusal, match="has begun"):
        stage_actions.remove_stage(hall.season, hall.stage())


def with_merge(duplicate, survivor):
    listed = members(teams(9))
    return Roster(
        [], [replace(m, merged_into=survivor) if m.id == duplicate else m for m in listed]
    )


def test_after_a_merge_the_survivor_has_the_duplicates_place():
    hall = Hall(weeks(), finals(top=2))
    hall.play()
    season = apply_merges(hall.season, with_merge("T1", "T9"))
    assert (season.champion, members_in(season)) == ("T9", {*teams(6, 2), "T9"})


def test_two_entrants_of_one_stage_cannot_be_merged():
    with pytest.raises(Refusal, match="would play itself"):
        apply_merges(Hall(weeks()).season, with_merge("T1", "T2"))
