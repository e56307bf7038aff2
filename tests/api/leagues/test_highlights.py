"""Leaders and the recap."""

from tests.support.client import ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi
from tests.support.seasons import Club


def leaders(league, query=""):
    boards = ok(league.get(f"/leaders?{query}", token=league.tokens["watch"]))["leaders"]
    return {b["statistic"]: [(r["rank"], r["name"], r["value"]) for r in b["rows"]] for b in boards}


def test_leaders_are_worked_out_from_the_hands_and_the_results(api):
    league = LeagueApi(api)
    assert not any(leaders(league).values())
    game = league.start(played_at="2026-03-01T19:00Z")
    # Ada and Cy are set for -60, while Ben and Di make 4 with 4 bags: 44. That is 104 behind.
    game.play(1, "3 2 3 2", "2 4 3 4")
    # Ada's nil and Cy's 7 with a bag make 171, and Ben and Di are set: 111 to -16.
    game.play(2, "nil 3 7 3", "0 2 8 3")
    league.report("Ada+Ben 500, Cy+Di 0", played_at="2026-03-01T20:00Z")
    league.report("Ada+Cy forfeits, Ben+Di 0", played_at="2026-03-01T21:00Z")
    league.report("Ada+Cy 500, Ben+Di 0", played_at="2026-03-08T20:00Z")
    assert leaders(league) == {
        "wins": [(1, "Ada", 3), (2, "Cy", 2), (3, "Ben", 1)],
        "nils_made": [(1, "Ada", 1)],
        "contracts_made": [(1, name, 0.5) for name in ("Ada", "Ben", "Cy", "Di")],
        "fewest_bags": [(1, "Ada", 0.5), (1, "Cy", 0.5), (3, "Ben", 2), (3, "Di", 2)],
        "longest_streak": [(1, "Ada", 3)],
        "biggest_comeback": [(1, "Ada", 104), (1, "Cy", 104)],
        "best_partners": [(1, "Ada & Cy", 1), (1, "Ada & Ben", 1)],
    }
    assert leaders(league, "min_games=2")["best_partners"] == [(1, "Ada & Cy", 1)]
    assert leaders(league, "by=team&top=1")["nils_made"] == [(1, "Ada & Cy", 1)]
    later = leaders(league, "from=2026-03-02")
    assert (later["wins"], later["nils_made"]) == ([(1, "Ada", 1), (1, "Cy", 1)], [])
    ids = league.ids()
    ok(league.post(f"/players/{ids['Ada']}/merge", {"into": league.add("players", "Adah")}))
    assert leaders(league)["nils_made"] == [(1, "Adah", 1)]
    for query in ("top=0", "min_games=0", "by=side"):
        refused(league.get(f"/leaders?{query}"), 422, "out_of_range")
    refused(league.get("/leaders?season=none"), 404, "not_found")


def test_one_lucky_game_does_not_make_the_best_partners(api):
    league = LeagueApi(api)
    for score in ["Ada+Cy 1, Ben+Di 0"] * 3 + ["Ada+Cy 0, Eve+Flo 1"]:
        league.report(score)
    best = ok(league.get("/leaders"))["leaders"][-1]
    assert (best["min_games"], [row["text"] for row in best["rows"]]) == (
        2,
        ["won 75%, 3 of 4 games"],
    )


def test_a_recap_has_the_night_its_moves_and_what_is_next(api):
    club = Club(api, teams=4)
    club.report("T1 500, T2 100", played_at="2026-03-01T19:00Z")
    club.report("T2 500, T1 300", played_at="2026-03-07T01:00Z")
    sides = [{"name": "T2"}, {"name": "T3"}]
    ok(club.post("/games", {"sides": sides, "winner": 0, "played_at": "2026-03-07T02:00Z"}), 201)
    club.report("T4 500, T2 100", played_at="2026-03-14T19:00Z")
    club.one_stage("single_elimination", starts_at="2026-03-21T01:00Z")
    recap = ok(club.get("/recap?date=2026-03-06&time_zone=America/Chicago"))
    assert recap["text"].split("\n") == [
        *("Fridays", "2 games, Fri 6 Mar 2026", ""),
        *("Results", "• T2 beat T1 500 to 300", "• T2 beat T3", ""),
        *("Standings", "1. T2 2-1 (up 1)", "2. T1 1-1 (down 1)", "3. T3 0-1", ""),
        *(
            "Leaders",
            "• Most wins: T2 (2 of 2 games)",
            "• Longest streak: T2 (2 wins in a row)",
            "",
        ),
        *("Next: Main, round 1, Fri 20 Mar, 20:00 CDT", "• Table 1: T1 v T4", "• Table 2: T2 v T3"),
    ]
    assert [row.get("moved") for row in recap["standings"]] == [1, -1, None]
    assert recap["results"] == club.games("date=2026-03-07")[::-1]
    assert ok(club.get("/recap?date=2020-01-01"))["text"].startswith("Fridays\nNo games\n\nNext")
    assert ok(club.get("/recap?from=0001-01-01"))["games"] == 4
    refused(club.get("/recap?time_zone=Mars"), 422, "out_of_range")


def test_a_season_and_its_days_leave_out_every_other_game(api):
    club = Club(api, teams=4)
    season = club.one_stage("round_robin")
    # Entered out of order, so that a streak must follow the days.
    for who, winner, day in (
        *(("T1 T2", "T2", 15), ("T3 T4", "T3", 15), ("T1 T4", "T1", 1)),
        *(("T2 T3", "T3", 1), ("T1 T3", "T1", 8), ("T2 T4", "T2", 8)),
    ):
        table = season.table(who)
        ok(
            table.admin.put(
                "/result", table.win(winner) | {"played_at": f"2026-03-{day:02}T20:00Z"}
            )
        )
    club.report("T4 500, T1 0", played_at="2026-03-08T19:00Z")
    own = f"season={season.id}"
    assert leaders(club, own)["longest_streak"] == [(1, "T1", 2), (1, "T2", 2)]
    assert leaders(club)["longest_streak"] == [(1, "T2", 2)]
    assert leaders(club, f"{own}&to=2026-03-08&top=1")["wins"] == [(1, "T1", 2)]
    week = ok(club.get(f"/recap?{own}&from=2026-03-02&to=2026-03-08"))
    rows = {row["name"]: (row["wins"], row["losses"]) for row in week["standings"]}
    assert (week["games"], rows) == (2, {"T1": (2, 0), "T2": (1, 1), "T3": (1, 1), "T4": (0, 2)})
    assert "• Most wins: T1 and T2 (1 of 1 game)" in week["text"]


def test_a_big_nights_text_stays_short_and_says_what_it_leaves_out(api):
    club = Club(api, teams=42)
    season = club.one_stage("swiss", rounds=2)
    for table in season.tables():
        ok(table.won_by(table.names[0]))
    club.start().play(1, *FIRST_SIDE_WINS)
    recap = ok(club.get(f"/recap?season={season.id}"))
    assert (recap["games"], len(recap["next_fixtures"])) == (21, 21)
    for part in ("Fridays · Spring", "… and 1 earlier game", "and 17 others (1 of 1 game)"):
        assert part in recap["text"]
    assert recap["text"].endswith("… and more on the league's page")
    assert len(recap["text"]) < 2000
