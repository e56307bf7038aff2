"""The server cannot see a table that scores on paper, so no change may lose its game."""

import pytest

from tests.support.client import ok, refused
from tests.support.leagues import restored
from tests.support.seasons import Club, SeasonApi, names, score

PAPER = score(500, 320)


@pytest.fixture
def mixer(api):
    """Ten players: two tables, and two who sit out."""
    return Club(api, players=10).one_stage("rotating_partners", rounds=3)


def first_player(table):
    return {"entrant_id": table.listed["sides"][0]["player_ids"][0]}


def seating(season, round=1):
    return [(f["id"], f.get("table"), names(f)) for f in season.fixtures(f"round={round}")]


def late_notice(season):
    (notice,) = (each for each in season.read()["notices"] if each["kind"] == "late_result")
    return notice


def resolve(season, resolution, number=1):
    return season.post(f"/late_results/{number}", {"resolution": resolution})


def test_a_leaver_finishes_the_round_and_is_in_no_later_one(mixer):
    table, before = mixer.tables("round=1")[1], seating(mixer)
    leaver = first_player(table)
    for _ in range(2):
        (gone,) = ok(mixer.post("/withdraw", leaver | {"after_round": True}))["withdrawn"]
    assert gone["after_round"]
    assert seating(mixer) == before
    assert ok(table.put("/result", PAPER))["status"] == "finished"
    assert "after_round" not in mixer.read()["withdrawn"][0]
    assert [f["round"] for f in mixer.fixtures(f"player={leaver['entrant_id']}")] == [1]


def test_a_leaver_who_cannot_wait_after_all_is_replaced(mixer):
    table = mixer.tables("round=1")[1]
    ok(mixer.post("/withdraw", first_player(table) | {"after_round": True}))
    ok(mixer.post("/withdraw", first_player(table)))
    assert mixer.fixtures(f"player={first_player(table)['entrant_id']}") == []


@pytest.mark.parametrize("format", ["rotating_partners", "swiss", "round_robin"])
def test_nothing_in_the_round_changes_for_latecomers_or_for_one_who_sits_out(api, format):
    kind = "players" if format == "rotating_partners" else "teams"
    club = Club(api, **{kind: 7})
    season = club.one_stage(format, rounds=3 if format != "round_robin" else 7)
    before, sitter = seating(season), season.fixtures("round=1")[-1]["sides"][0]["entrant_ids"][0]
    late = club.add(kind, "Z9")
    ok(season.post("/stages/1/enter", {"entrant_id": late, "after_round": True}))
    assert seating(season) == before
    ok(season.post("/withdraw", {"entrant_id": sitter, "after_round": True, "redraw": True}))
    assert seating(season) == before
    for table in season.tables("round=1"):
        ok(table.put("/result", PAPER))
    assert any("Z9" in " ".join(sides) for _, _, sides in seating(season, 2))
    both = {"entrant_id": club.add(kind, "Z8"), "after_round": True, "redraw": True}
    refused(season.post("/stages/1/enter", both), 422, "impossible_plan")


def test_one_late_table_does_not_hide_the_round_that_the_room_has_moved_on_to(api):
    season = Club(api, players=13).one_stage("rotating_partners", rounds=4)
    for table in (*season.tables("round=1")[:2], season.tables("round=2")[0]):
        ok(table.put("/result", PAPER))
    stage, playing, before = (
        season.read()["stages"][0],
        season.tables("round=2")[1],
        seating(season, 2),
    )
    assert (stage["current_round"], stage["round_in_play"]) == (1, 2)
    ok(season.post("/withdraw", first_player(playing) | {"after_round": True}))
    assert seating(season, 2) == before


def test_a_preview_says_who_would_move_and_saves_nothing(mixer):
    table, before = mixer.tables("round=1")[1], (mixer.read(), mixer.fixtures(), mixer.history())
    preview = ok(mixer.post("/withdraw?dry_run=true", first_player(table), key="k"))
    assert (mixer.read(), mixer.fixtures(), mixer.history()) == before
    change = preview["changes"][0]
    assert (change["fixture_id"], change["kind"]) == (table.id, "redrawn")
    assert change["in_play"]
    assert change["link_ends"]
    assert change["before"]["sides"] == table.names
    assert change["text"].startswith(
        f"Round 1, table 2 of Main: {' v '.join(table.names)} becomes "
    )
    done = ok(mixer.post("/withdraw", first_player(table), key="k"))
    assert done["withdrawn"] == preview["withdrawn"] != []
    assert "changes" not in done
    assert names(table.admin.read()) == change["after"]["sides"]
    assert ok(mixer.post("/withdraw?dry_run=true", first_player(table)))["changes"] == []


def test_a_preview_names_each_kind_of_change(club, season):
    def kinds(path, body, send=season.post):
        return {change["kind"] for change in ok(send(f"{path}?dry_run=true", body))["changes"]}

    t1, t2 = ({"entrant_id": each} for each in club.of("T1 T2"))
    assert kinds("/withdraw", t1) == {"walkover"}
    assert kinds("/stages/1", {"first_table": 5}, season.patch) == {"moved"}
    assert kinds("/stages/1", {"closed": True}, season.patch) == {"removed"}
    assert kinds("/stages/1", {"rounds": 4}, season.patch) == {"added"}
    assert "redrawn" in kinds("/stages/1/swap", {"round": 1, "entrants": club.of("T1 T2")})
    ok(season.post("/withdraw", t2))
    assert kinds("/reinstate", t2) == {"restored"}
    cup = club.one_stage("single_elimination")
    ok(cup.table("T1 T4").won_by("T1"))
    (change,) = ok(cup.patch("/stages/1?dry_run=true", {"first_table": 5}))["changes"]
    assert change["text"].endswith("T2 v T3 moves to round 1, table 5.")


def test_a_knockouts_preview_says_where_an_unknown_side_comes_from(api):
    club = Club(api, teams=6)
    cup = club.one_stage("single_elimination", entrants=club.of("T1 T2 T3 T4 T5"))

    def texts(**how):
        body = {"entrant_id": club.named["T6"], **how}
        changes = ok(cup.post("/stages/1/enter?dry_run=true", body))["changes"]
        return [change["text"].partition(": ")[2] for change in changes]

    assert texts() == [
        "T2 v T3 becomes T2 v Winner of Quarter-final, table 2.",
        "a bye for T3 becomes T3 v T6.",
    ]
    assert texts(after_round=True) == ["a bye for T1 becomes T1 v T6."]


def test_any_other_write_refuses_a_dry_run(club, season):
    table, version = season.tables()[0], season.version
    for response in (
        season.patch("?dry_run=true", {"name": "Fall"}),
        season.delete("?dry_run=true"),
        season.post("/call_time?dry_run=true"),
        season.post("/entries?dry_run=true", {"name": "Aces"}),
        season.put("/clock?dry_run=true", {"minutes": 5}),
        table.put("/result?dry_run=true", PAPER),
        club.post(
            "/seasons?dry_run=1", {"name": "A", "stages": [{"name": "B", "format": "swiss"}]}
        ),
    ):
        refused(response, 400, "invalid_request")
    assert season.version == version


def test_a_score_for_a_table_that_was_drawn_away_is_kept_and_then_counted(api, mixer):
    table = mixer.tables("round=1")[1]
    refused(table.post("/late_results", PAPER), 404, "not_found")
    ok(mixer.post("/withdraw", first_player(table)))
    refused(table.put("/result", PAPER), 401, "unauthorized")
    shown = ok(table.get("/late_results"))
    assert (shown["status"], names(shown)) == ("unreported", table.names)
    refused(table.post("/late_results", score(500, 500)), 422, "no_winner")
    assert (
        ok(table.post("/late_results", PAPER | {"note": "On paper."}), 201)["status"] == "pending"
    )
    ok(table.post("/late_results", PAPER))
    refused(table.post("/late_results", score(500, 0)), 409, "result_conflict")
    assert late_notice(mixer)["text"].endswith(" beat ".join(table.names) + " 500 to 320.")
    assert mixer.league.games() == []
    refused(mixer.patch("/stages/1", {"format": "swiss", "by": "player"}), 409, "fixture_started")

    copy = SeasonApi(restored(api, mixer.league.get("/export").data), mixer.created)
    for season in (mixer, copy, mixer):
        assert ok(resolve(season, "count"))["notices"] == []
        (game,) = season.league.games()
        assert ([side["total"] for side in game["sides"]], game["note"]) == (
            [500, 320],
            "On paper.",
        )
    assert names(table.admin.read()) == table.names
    seated = [p for f in mixer.fixtures("round=1") for s in f["sides"] for p in s["player_ids"]]
    assert len(seated) == len(set(seated)) == 10
    assert ok(table.get("/late_results"))["status"] == "counted"
    refused(resolve(mixer, "dismiss"), 409, "result_conflict")
    refused(resolve(mixer, "count", 2), 404, "not_found")


def test_a_dismissed_score_counts_nowhere_and_can_still_be_counted(api):
    """Of eight players seven are left, so the second table is gone altogether."""
    season = Club(api, players=8).one_stage("rotating_partners", rounds=2)
    table = season.tables("round=1")[1]
    ok(season.post("/withdraw", first_player(table)))
    refused(table.admin.get(""), 404, "not_found")
    ok(table.post("/late_results", PAPER), 201)
    for _ in range(2):
        assert ok(resolve(season, "dismiss"))["notices"] == []
    assert season.league.games() == []
    ok(resolve(season, "count"))
    assert sum(record.endswith("1-0") for record in season.records()) == 2


def test_a_token_that_was_replaced_sends_no_late_score(mixer):
    table = mixer.tables("round=1")[1]
    new = ok(table.admin.post("/token"))["token"]
    ok(mixer.post("/withdraw", first_player(table)))
    for token in (table.token, mixer.tables("round=1")[0].token, "fixture_0"):
        refused(table.post("/late_results", PAPER, token=token), 401, "unauthorized")
    watch = mixer.league.tokens["watch"]
    refused(table.post("/late_results", PAPER, token=watch), 403, "forbidden")
    ok(table.post("/late_results", PAPER, token=new), 201)


def test_a_final_played_while_its_semi_final_was_disputed_is_kept(cup, table):
    cup.play("round=1")
    final = cup.table("T1 T2")
    ok(table.post("/dispute"))
    refused(final.put("/result", PAPER), 409, "fixture_not_playable")
    new = ok(final.admin.post("/token"))["token"]
    refused(final.post("/late_results", PAPER), 401, "unauthorized")
    ok(final.post("/late_results", PAPER, token=new), 201)
    ok(table.admin.post("/settle"))
    ok(table.admin.post("/dispute"))
    assert "late_result" in cup.notices()
    ok(table.admin.post("/settle"))
    assert ok(resolve(cup, "count"))["champion"]["name"] == "T1"


def test_a_final_played_by_the_wrong_side_counts_only_if_nothing_has_taken_its_place(cup, table):
    cup.play("round=1")
    wrong = cup.table("T1 T2")
    ok(table.correct(table.win("T4")))
    ok(wrong.post("/late_results", PAPER), 201)
    right = cup.table("T4 T2")
    right.start()
    refused(resolve(cup, "count"), 409, "fixture_started")
    ok(right.admin.delete("/result", version=right.version))
    done = ok(resolve(cup, "count"))
    assert (done["champion"]["name"], done["notices"]) == ("T1", [])


def test_a_late_score_goes_to_the_round_where_the_pairing_is_now(club, season):
    table = season.table("T1 T4")
    ok(season.post("/stages/1/swap", {"round": 1, "entrants": club.of("T1 T2")}))
    sides = [
        {"team_id": club.named[name], "final_total": n} for name, n in (("T4", 500), ("T1", 90))
    ]
    stranger = {"sides": [{"team_id": club.named["T3"], "final_total": 500}]}
    refused(table.admin.post("/late_results", stranger), 422, "not_in_fixture")
    ok(table.admin.post("/late_results", {"sides": sides}), 201)
    again = season.table("T1 T4")
    ok(again.won_by("T1"))
    refused(resolve(season, "count"), 409, "result_conflict")
    ok(again.admin.delete("/result", version=again.version))
    ok(resolve(season, "count"))
    assert season.records()[0] == "T4 1-0"
    assert len(season.tables()) == 6


def test_a_walkover_is_replaced_by_the_real_result(club, season):
    table = season.table("T1 T4")
    ok(season.post("/withdraw", {"entrant_id": club.named["T1"]}))
    assert table.read()["status"] == "walkover"
    assert ok(table.won_by("T1"))["outcome"]["reason"] == "final_score"
    assert {"T1 1-2", "T4 0-1"} <= set(season.records())


def test_a_walkover_that_is_then_drawn_away_still_takes_its_score(club, cup, table):
    cup.play("round=1")
    final = cup.table("T1 T2")
    ok(cup.post("/withdraw", {"entrant_id": club.named["T2"]}))
    refused(final.get("/late_results"), 404, "not_found")
    ok(table.post("/dispute"))
    ok(final.post("/late_results", PAPER), 201)


def test_a_team_that_is_knocked_out_cannot_enter_again(club, cup, table):
    ok(table.won_by("T1"))
    refused(cup.post("/stages/1/enter", {"entrant_id": club.named["T4"]}), 409, "knocked_out")
    assert ok(cup.post("/stages/1/enter", {"entrant_id": club.named["T1"]})) == cup.read()
