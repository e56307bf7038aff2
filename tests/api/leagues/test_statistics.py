import pytest

from tests.support.client import ok, totals
from tests.support.leagues import FIRST_SIDE_WINS


@pytest.fixture
def played(league):
    """Ada and Cy are 260 behind after two hands, and win 204 to 22."""
    game = league.start(rules={"target": 200, "bag_limit": 5})
    game.play(1, "nil 3 4 3", "1 3 5 4")  # -100 + 40 + 2 bags; 61
    game.play(2, "4 3 4 3", "3 4 3 3")  # set; 61
    game.play(3, "blind_nil 5 6 5", "0 3 7 3")  # 200 + 61; set
    assert totals(game.play(4, "4 3 4 4", "3 3 3 4")) == [-58 - 80 + 261 - 80, 122 - 100 + 70]
    last = game.play(5, "nil 3 6 4", "0 2 7 4")  # 100 + 61; set
    assert (last["status"], totals(last)) == ("finished", [204, 22])
    return game


def test_the_figures_of_hands_are_counted_from_the_hands(league, played):
    ada = league.stats("Ada")
    assert ada["contracts"] == {"games": 1, "bid": 5, "made": 3, "set": 2, "rate": 0.6}
    assert ada["bags"] == {"games": 1, "hands": 5, "taken": 4, "per_hand": 0.8, "penalties": 0}
    assert ada["nils"] == {"games": 1, "bid": 2, "made": 1, "failed": 1, "rate": 0.5}
    assert ada["blind_nils"] == {"games": 1, "bid": 1, "made": 1, "failed": 0, "rate": 1.0}
    assert ada["bidding"] == {"games": 1, "hands": 2, "average_bid": 4.0, "average_tricks": 3.0}
    assert (ada["biggest_comeback"]["deficit"], ada["biggest_comeback"]["game_id"]) == (
        122 + 138,
        played.id,
    )


def test_a_nil_is_ones_own_and_ones_teams_but_not_the_partners(league, played):
    league.add("teams", "Aces", player_ids=league.rows()[0]["player_ids"])
    assert league.stats("Cy")["nils"] == {"games": 1, "bid": 0, "made": 0, "failed": 0}
    assert league.stats("Aces", "teams")["nils"] == league.stats("Ada")["nils"]
    assert "biggest_comeback" not in league.stats("Ben")


def test_final_scores_do_not_dilute_hands_nor_forfeits_averages(league, played):
    before = league.stats("Ada")
    league.report("Ada+Cy 500, Ben+Di 100")
    league.report("Ada+Cy forfeits, Ben+Di 1")
    after = league.stats("Ada")
    for group in ("contracts", "bags", "nils", "blind_nils", "bidding", "biggest_comeback"):
        assert after[group] == before[group]
    assert (after["games"], after["wins"], after["forfeit_losses"]) == (3, 2, 1)
    assert after["points"] == {"games": 2, "average": 352.0, "best": 500, "worst": 204}


def test_a_struck_out_hand_leaves_the_figures(league, played):
    ok(played.delete("/hands/4", version=played.version))
    assert league.stats("Ada")["contracts"] == {
        "games": 1, "bid": 4, "made": 3, "set": 1, "rate": 0.75
    }  # fmt: skip


def test_partners_rivals_and_streaks(league):
    scores = ["a+b 5, c+d 1"] * 3 + ["a+c 1, b+d 5"] * 2 + ["a+d 5, b+c 1"]
    for day, score in reversed(list(enumerate(scores, 1))):
        league.report(score, played_at=f"2025-01-0{day}T20:00:00Z")
    stats = league.stats("a")
    records = {row["name"]: (row["wins"], row["losses"]) for row in stats["head_to_head"]}
    assert records == {"b": (1, 2), "c": (4, 0), "d": (3, 2)}
    assert (stats["best_partner"]["name"], stats["best_partner"]["games"]) == ("b", 3)
    assert stats["nemesis"]["name"] == "b"
    assert stats["streaks"] == {
        "games": 6, "current_wins": 1, "current_losses": 0, "longest_wins": 3, "longest_losses": 2
    }  # fmt: skip
    span = ok(league.get(f"/players/{stats['player_id']}/stats?from=2025-01-04&to=2025-01-05"))
    assert (span["wins"], span["streaks"]["current_losses"]) == (0, 2)


def test_someone_usually_beaten_is_no_nemesis(league):
    for score in ("a+ 5, b+ 1", "a+ 5, b+ 1", "a+ 1, b+ 5"):
        league.report(score)
    assert "nemesis" not in league.stats("a")
    assert league.stats("b")["nemesis"]["name"] == "a"


def test_a_substitute_is_no_partner_of_the_one_replaced(league):
    game = league.start(rules={"target": 200})
    game.play(1, *FIRST_SIDE_WINS)
    ok(game.put("/hands/2/substitutions/0", {"name": "Eve"}))
    game.play(2, *FIRST_SIDE_WINS)
    partners = {n: [p["name"] for p in league.stats(n)["partners"]] for n in ("Ada", "Eve", "Cy")}
    assert partners == {"Ada": ["Cy"], "Eve": ["Cy"], "Cy": ["Ada", "Eve"]}


def test_a_newcomer_has_counts_of_nothing_and_no_rates(league):
    league.add("players", "Ada")
    stats = league.stats("Ada")
    assert (stats["games"], stats["points"], stats["partners"]) == (0, {"games": 0}, [])
    assert not {"win_rate", "nemesis", "best_partner"} & set(stats)
