"""Sign-up and the entrants' links; and that a link gives what it says, and no more."""

import pytest

from tests.support.client import GameApi, Within, ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, restored
from tests.support.seasons import Club, SeasonApi, score


def entrant_tokens(season):
    return {each["name"]: each["token"] for each in ok(season.get("/tokens"))["entrants"]}


@pytest.fixture
def door(api):
    """A cup with nobody in it yet, in the hands of whoever scans the code at the door."""
    season = Club(api).one_stage("single_elimination", sign_up=True)
    door = Within(api, season.path, ok(season.get("/tokens"))["sign_up"])
    door.admin = season
    return door


def sign_up(door, name, **more):
    return ok(door.post("/entries", {"name": name, **more}), 201)


def test_an_entrants_link_lasts_the_whole_night(api, club, cup, table):
    mine = {"token": entrant_tokens(cup)["T1"]}
    own = ok(cup.get("/entrant", **mine))
    assert (own["name"], own["next"]["id"], "last" in own) == ("T1", table.id, False)
    game = GameApi(api, ok(table.post("/start", **mine), 201))
    game.token = mine["token"]
    game.play(1, *FIRST_SIDE_WINS)
    own = ok(cup.get("/entrant", **mine))
    assert (own["last"]["id"], own["next"]["status"]) == (table.id, "waiting")
    other = cup.table("T2 T3")
    ok(other.get("", **mine))
    refused(other.put("/result", score(1, 0), **mine), 403, "forbidden")
    refused(other.start().get("", **mine), 401, "unauthorized")
    refused(table.correct(score(1, 0), **mine), 403, "forbidden")
    refused(table.patch("", {"table": 9}, **mine), 403, "forbidden")
    ok(other.won_by("T2"))
    ok(other.correct(other.win("T3")))
    (old,) = ok(cup.get("/entrant", **mine))["old_pairings"]
    final = cup.table("T1 T3")
    assert old["fixture_id"] == final.id
    assert ok(final.get("/late_results", **mine)) == old
    ok(final.put("/result", score(120, 0), **mine))
    assert ok(final.post("/dispute", **mine))["status"] == "disputed"
    assert cup.history()[-2]["role"] == "entrant"


def test_an_entrants_link_reads_its_own_season_and_nothing_else(club, cup, season):
    mine = {"token": entrant_tokens(cup)["T1"]}
    for path in (f"/seasons/{cup.id}", f"/standings?season={cup.id}", f"/fixtures?season={cup.id}"):
        assert ok(club.get(path, **mine)) == ok(club.get(path))
    assert cup.get("/schedule.csv", **mine).status_code == 200
    others = (f"/seasons/{season.id}", f"/standings?season={season.id}", "/standings", "/fixtures")
    for path in (*others, "", "/players", "/games", f"/fixtures/tokens?season={cup.id}"):
        refused(club.get(path, **mine), 401, "unauthorized")
    refused(cup.get(f"?token={mine['token']}", token=None), 401, "unauthorized")
    refused(cup.get("", token=mine["token"].replace(*club.of("T1 T2"))), 401, "unauthorized")
    for path in ("/tokens", "/entries"):
        refused(cup.get(path, **mine), 403, "forbidden")
    refused(cup.get("/entrant"), 403, "forbidden")


def test_a_link_outlasts_a_merge_and_ends_when_it_is_replaced(club, cup, table):
    old, kept = entrant_tokens(cup)["T1"], entrant_tokens(cup)["T4"]
    game, survivor = table.start(), club.add("teams", "Aces")
    ok(club.post(f"/teams/{club.named['T1']}/merge", {"into": survivor}))
    assert ok(cup.get("/entrant", token=old))["name"] == "Aces"
    refused(cup.post("/tokens", {}), 400, "invalid_request")
    refused(cup.post("/tokens", {"entrant_ids": [club.add("teams", "Z")]}), 422, "out_of_range")
    replaced = [ok(cup.post("/tokens", {"entrant_ids": [survivor]}, key="k")) for _ in range(2)]
    assert replaced[0] == replaced[1]
    for token in (old, game.tokens["score"]):
        refused(game.get("", token=token), 401, "unauthorized")
    for token in (entrant_tokens(cup)["Aces"], kept, table.token):
        ok(game.get("", token=token))


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["season deleted", "sides swapped", "link replaced"])
def test_a_dead_tokens_stream_is_closed(server, club, cup, table, ending):
    game = table.start()
    token = entrant_tokens(cup)["T1"] if ending == "link replaced" else table.token
    with server.stream(f"{game.path}/stream", {"Authorization": f"Bearer {token}"}) as stream:
        assert stream.next_event()["event"] == "game"
        if ending == "season deleted":
            assert cup.delete("", version=cup.version).status_code == 204
        elif ending == "link replaced":
            ok(cup.post("/tokens", {"entrant_ids": club.of("T1")}))
        else:
            ok(table.admin.delete("/result", version=table.version))
            ok(cup.post("/stages/1/swap", {"round": 1, "entrants": club.of("T1 T2")}))
        assert stream.next_event() is None


def test_people_sign_up_check_in_and_are_drawn_from_those_present(api, door):
    season, league = door.admin, door.admin.league
    assert season.created["stages"][0]["status"] == "waiting"
    refused(season.post("/stages/1/draw"), 422, "too_few_entrants")
    for _ in range(2):
        ok(season.patch("/sign_up", {"capacity": 3}))
    aces = sign_up(door, "Aces", players=["Ada", "Cy"], note="555 0100")
    sign_up(door, "Absent")
    pair = ok(door.post("/entries", {"players": ["Flo", "Eve"], "present": True}, key="k"), 201)
    assert ok(door.post("/entries", {"players": ["Flo", "Eve"], "present": True}, key="k")) == pair
    waiting = [sign_up(door, name, present=True) for name in ("Kings", "Too late")]
    assert [(e["status"], e["waiting_place"]) for e in waiting] == [("waiting", 1), ("waiting", 2)]
    assert [ok(door.get("/sign_up"))[n] for n in ("places_left", "waiting", "present")] == [0, 2, 3]
    assert league.ids("teams") == {}

    refused(door.post("/check_in", {"token": door.token}), 404, "not_found")
    refused(door.post("/check_in", {"token": aces["token"]}, token=aces["token"]), 403, "forbidden")
    for _ in range(2):
        assert ok(door.post("/check_in", {"token": aces["token"]}))["present"]
    stage = ok(season.post("/stages/1/draw"))["stages"][0]
    assert {entrant["name"] for entrant in stage["field"]} == {"Aces", "Eve & Flo", "Kings"}
    assert stage["shuffle"]
    assert set(league.ids()) == {"Ada", "Cy", "Eve", "Flo"}
    assert ok(door.get("/entrant", token=aces["token"]))["name"] == "Aces"
    assert ok(door.post("/check_in", {"token": entrant_tokens(season)["Aces"]}))["number"] == 1
    refused(door.get("", token="entrant_nobody_0"), 401, "unauthorized")
    assert "sign_up" in {event["role"] for event in season.history()}
    refused(door.get("/entrant", token=waiting[1]["token"]), 403, "forbidden")
    copy = SeasonApi(restored(api, league.get("/export").data), season.created)
    assert ok(copy.get("/entries")) == ok(season.get("/entries"))

    season.tables("round=1")[0].start()
    refused(season.post("/stages/1/draw"), 409, "fixture_started")
    ok(season.post("/tokens", {"entrant_ids": [league.ids("teams")["Aces"]]}))
    refused(door.get("/entries/1", token=aces["token"]), 401, "unauthorized")


def test_only_the_admin_reads_a_note_or_links_an_entry_to_the_roster(door):
    season, league = door.admin, door.admin.league
    aces = league.add("teams", "Aces")
    refused(door.post("/entries", {"entrant_id": aces}), 403, "forbidden")
    entry, other = sign_up(door, "aces", note="555 0100", present=True), sign_up(door, "Kings")
    mine = {"token": entry["token"]}
    assert not {"note", "match"} & {*entry, *ok(door.get("/entries/1", **mine))}
    shown = ok(season.patch("/entries/1", {"note": "555 0100, paid"}))
    assert (shown["note"], shown["match"]["entrant_id"]) == ("555 0100, paid", aces)
    assert "555 0100" not in season.get("").text + league.get("/events").text
    for path, token in (("", entry["token"]), ("", door.token), ("/entries/1", other["token"])):
        refused(door.get(path, token=token), 403, "forbidden")
    refused(season.get("/entries", token=league.tokens["score"]), 403, "forbidden")
    refused(season.post("/entries/1/admit"), 409, "name_taken")
    refused(season.post("/stages/1/draw"), 409, "name_taken")
    for body in ({"entrant_id": aces}, {"entrant_id": aces}, None):
        assert ok(season.post("/entries/1/admit", body))["status"] == "admitted"
    ok(door.get("", **mine))
    refused(season.post("/entries/2/admit", {"entrant_id": aces}), 409, "name_taken")
    assert ok(season.post("/entries/2/admit"))["entrant_id"] == league.ids("teams")["Kings"]
    assert season.delete("/entries/1").status_code == 204
    refused(door.get("", **mine), 401, "unauthorized")
    refused(season.get("/entries/1"), 404, "not_found")


def test_regulars_are_linked_by_name_when_the_admin_says_so(api):
    club = Club(api, players=3)
    final = {
        "name": "Final",
        "format": "swiss",
        "by": "player",
        "qualify": {"from": "Mix", "top": 2},
    }
    season = club.season({"name": "Mix", "format": "rotating_partners", "sign_up": True}, final)
    ok(season.post("/entries", {"entrant_id": club.named["P1"], "present": True}), 201)
    refused(season.post("/entries", {"name": "Ada", "players": ["Cy"]}), 422, "out_of_range")
    for name in ("p2", "P3", "P4"):
        sign_up(season, name, present=True)
    refused(season.post("/stages/2/draw"), 422, "impossible_plan")
    refused(season.post("/stages", final | {"name": "B", "sign_up": True}), 422, "impossible_plan")
    ok(season.post("/stages/1/draw", {"link_names": True}))
    assert list(club.ids()) == ["P1", "P2", "P3", "P4"]
    assert len(season.tables()) == 3


def test_a_teams_players_are_in_one_entry_and_join_a_record_only_if_the_admin_says_so(api):
    club = Club(api, players=1)
    season = club.one_stage("single_elimination", sign_up=True)
    for name, players in (("Aces", ["P1", "Cy"]), ("Kings", ["Flo", "Eve"])):
        sign_up(season, name, players=players, present=True)
    twice = refused(season.post("/entries", {"players": ["Di", "cy"]}), 409, "name_taken")
    assert "another team" in twice["detail"]
    entries = ok(season.get("/entries"))["items"]
    assert [entry.get("known_players") for entry in entries] == [["P1"], None]
    assert ok(season.patch("/entries/2", {"name": ""}))["name"] == "Eve & Flo"
    assert "has P1." in refused(season.post("/stages/1/draw"), 409, "name_taken")["detail"]
    ok(season.post("/stages/1/draw", {"link_names": True}))
    assert sorted(club.ids()) == ["Cy", "Eve", "Flo", "P1"]


def test_sign_up_says_why_it_refuses(door, monkeypatch):
    sign_up(door, "Aces")
    refused(door.post("/entries", {"name": " ACES"}), 409, "name_taken")
    refused(door.post("/entries", {}), 422, "invalid_text")
    refused(door.post("/entries", {"players": ["Ada", "ada"]}), 422, "listed_twice")
    ok(door.admin.patch("/sign_up", {"open": False}))
    refused(door.post("/entries", {"name": "Kings"}), 409, "sign_up_closed")
    sign_up(door.admin, "Kings")
    monkeypatch.setattr("scorekeeper.season.sign_up.MAX_ENTRIES", 2)
    refused(door.admin.post("/entries", {"name": "Queens"}), 422, "limit_reached")
    ok(door.admin.post("/tokens", {"sign_up": True}))
    refused(door.get("/sign_up"), 401, "unauthorized")


def test_a_table_that_renames_a_player_changes_only_the_label(api, club, table):
    game, roster = table.start(), club.ids()
    ok(
        game.patch(
            "",
            {"players": [{"seat": 1, "name": "Zed"}, {"seat": 3, "name": "A2"}]},
            version=game.version,
        )
    )
    game.play(1, *FIRST_SIDE_WINS)
    assert club.ids() == roster
    assert {"A4 0-1", "B4 0-1"} <= set(club.records("by=player"))
    copy = restored(api, club.get("/export").data)
    assert copy.records("by=player") == club.records("by=player")


def test_a_table_adds_only_a_few_names_to_the_roster(club, table):
    for n in range(3):
        ok(table.put("/lineups/0", {"players": [{"name": f"Eve {n}"}, {"name": f"Flo {n}"}]}))
    game = table.start()
    for seat in (0, 1):
        ok(game.put(f"/hands/1/substitutions/{seat}", {"name": f"Gus {seat}"}))
    refused(game.put("/hands/1/substitutions/2", {"name": "Hal"}), 422, "limit_reached")
    ok(game.put("/hands/1/substitutions/2", {"name": "A2"}))
    ok(game.put("/hands/1/substitutions/3", {"name": "Hal"}, token=club.tokens["score"]))


def test_a_starting_total_and_a_score_far_from_the_target_are_noted(api):
    season = Club(api, teams=4).one_stage("round_robin")
    one, other = season.tables("round=1")
    assert (one.listed["target"], one.listed["usual_totals"]) == (500, {"least": 100, "most": 1000})
    game = one.start()
    ok(game.patch("", {"sides": [{"starting_total": 450}]}, version=game.version))
    ok(other.put("/result", score(5200, 310)))
    assert [notice["text"].split(": ")[1] for notice in season.read()["notices"]] == [
        "T1 v T4 began at 450 to 0, not at 0.",
        "T2 v T3 was reported as 5200 to 310, which is unusual for a game to 500.",
    ]
    copy = SeasonApi(restored(api, season.league.get("/export").data), season.created)
    assert copy.notices() == season.notices()
    ok(game.undo())
    for _ in range(2):
        ok(other.admin.post("/accept"))
    assert season.notices() == []
    ok(other.correct(score(52, 31)))
    assert season.notices() == ["unusual_score"]


def test_without_a_target_the_usual_totals_go_by_the_number_of_hands(api):
    club = Club(api, teams=2)
    (short,) = club.one_stage("swiss", rules={"target": 0, "max_hands": 4}).fixtures()
    assert ("target" in short, short["usual_totals"]) == (False, {"least": 0, "most": 2000})
    season = club.one_stage("swiss", rules={"min_hands": 6})
    ok(club.patch("", {"rules": {"max_hands": 4}}))  # which the stage's rules no longer fit under
    assert season.fixtures()[0]["usual_totals"]["least"] == 0


def test_the_admin_says_whether_a_substitute_is_credited(api, table):
    refused(
        table.admin.put("/lineups/0", {"players": [], "credit": "drawn"}), 422, "impossible_plan"
    )
    season = Club(api, players=4).one_stage("rotating_partners", rounds=1)
    (table,), club = season.tables(), season.league
    absent, partner = table.names[0].split(" & ")
    body = {"players": [{"name": "Eve"}, {"name": partner}], "credit": "substitutes"}
    ok(table.put("/result", score(500, 300)))
    refused(table.put("/lineups/0", body), 403, "forbidden")
    assert ok(table.admin.put("/lineups/0", body))["sides"][0]["credit"] == "substitutes"
    assert {"Eve 1-0", f"{absent} 0-0"} <= set(season.records())
    assert "Eve 1-0" in club.records("by=player")
    assert f"Eve (for {absent}) & {partner}" in season.get("/schedule.csv").text
    ok(table.admin.put("/lineups/0", body | {"credit": "drawn"}))
    assert f"{absent} 1-0" in season.records()
    assert len(season.records()) == 4
