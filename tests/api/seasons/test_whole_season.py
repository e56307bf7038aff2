"""Two divisions of 15 into a knockout of 8, through the API alone.

East is the odd teams and West the even. Unless the story says otherwise, the lower number wins:
500 to 300 in the East, and 500 to 400 in the West, which so comes second on point difference.
"""

from itertools import combinations

import pytest

from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, SECOND_SIDE_WINS
from tests.support.seasons import Club, names, score, strength

EAST, WEST = ([f"T{n}" for n in range(first, 31, 2)] for first in (1, 2))


def seeds(season):
    return [entrant["name"] for entrant in season.read()["stages"][1]["field"]]


@pytest.mark.slow
def test_two_divisions_a_forfeit_a_dispute_and_a_late_correction_crown_the_right_champion(api):
    club = Club(api, teams=30)
    divisions = {"East": EAST, "West": WEST}
    groups = [{"name": name, "entrants": club.of(" ".join(t))} for name, t in divisions.items()]
    finals = {"qualify": {"from": "Weeks", "top": 8}, "rules": {"target": 100}}
    season = club.season(
        {"name": "Weeks", "format": "round_robin", "groups": groups},
        {"name": "Finals", "format": "single_elimination", **finals},
    )
    tables = {frozenset(table.names): table for table in season.tables("stage=Weeks")}
    assert {*tables} == {frozenset(p) for t in (EAST, WEST) for p in combinations(t, 2)}
    assert len(season.fixtures("stage=Weeks&status=bye")) == 30

    # T1 misses its game with T3. T4 claims the one that it lost to T2. T9 really beat T7.
    no_show, claimed, mistyped = (
        tables[frozenset(pair.split())] for pair in ("T1 T3", "T2 T4", "T7 T9")
    )
    ok(no_show.put("/result", score(*("forfeit" if n == "T1" else None for n in no_show.names))))
    ok(claimed.won_by("T4", (500, 400)))
    ok(claimed.post("/dispute", {"side": claimed.names.index("T2"), "reason": "Back to front."}))
    for table in (table for table in tables.values() if table not in (no_show, claimed)):
        totals = (500, 300) if table.names[0] in EAST else (500, 400)
        ok(table.won_by(max(table.names, key=strength), totals))

    assert season.records("group=East")[:5] == [
        "T3 14-0",
        "T1 13-1",
        "T5 12-2",
        "T7 11-3",
        "T9 10-4",
    ]
    assert season.records("group=West")[:3] == ["T2 13-0", "T4 13-0", "T6 12-2"]
    assert (seeds(season), season.notices()) == ([], ["dispute"])

    ok(claimed.admin.post("/settle", claimed.win("T2", (500, 400))))
    assert seeds(season) == ["T3", "T2", "T1", "T4", "T5", "T6", "T7", "T8"]
    assert season.pairs("stage=Finals&round=1") == {"T3 T8", "T2 T7", "T1 T6", "T4 T5"}

    # T7's quarter-final is under way, and T3's is over, when the slip comes to light.
    ok(season.table("T3 T8", "stage=Finals").won_by("T3"))
    begun = season.table("T2 T7", "stage=Finals")
    wrong_game = begun.start()
    ok(mistyped.correct(mistyped.win("T9")))
    assert season.records("group=East")[3:5] == ["T9 11-3", "T7 10-4"]
    (clash,) = season.read()["notices"]
    assert (clash["kind"], clash["fixture_id"]) == ("clash", begun.id)
    assert "started as T2 v T7, but it should now be T2 v T9" in clash["text"]
    assert names(begun.read()) == ["T2", "T7"]

    ok(season.post("/resolve", {"resolution": "replay"}))
    refused(begun.get(""), 401, "unauthorized")
    assert ok(club.get(f"/games/{wrong_game.id}"))["set_aside"]
    replay = season.table("T2 T9", "stage=Finals")
    assert replay.names == ["T2", "T9"]
    assert replay.start().play(1, *SECOND_SIDE_WINS)["status"] == "finished"

    season.play("stage=Finals&round=1")
    assert season.pairs("stage=Finals&round=2") == {"T3 T4", "T1 T9"}
    ok(season.table("T1 T9", "stage=Finals").won_by("T9"))
    season.play("stage=Finals&round=2")
    final = season.table("T3 T9", "stage=Finals")
    assert "champion" not in season.read()
    final.start().play(1, *(FIRST_SIDE_WINS if final.names[0] == "T9" else SECOND_SIDE_WINS))

    page = season.read()
    assert (page["status"], page["champion"]["name"], page["notices"]) == ("finished", "T9", [])
    placed = [(row["rank"], row["name"]) for row in club.rows(f"season={season.id}&stage=Finals")]
    assert placed[:2] == [(1, "T9"), (2, "T3")]
    assert sorted(placed[2:4]) == [(3, "T1"), (3, "T4")]
    assert ok(club.get(f"/standings?season={season.id}"))["games"] == 2 * 105 + 7
    told = [(event["role"], event["kind"]) for event in season.history(f"fixture={claimed.id}")]
    assert told == [
        ("fixture", "result_reported"),
        ("fixture", "result_disputed"),
        ("league_admin", "result_corrected"),
    ]
