from concurrent.futures import ThreadPoolExecutor

import pytest
from openskill.models import PlackettLuce

from scorekeeper.service.access import Caller
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.cache import cached_ratings
from tests.support.client import ok
from tests.support.leagues import FIRST_SIDE_WINS


def ratings(league, by="player"):
    return {row["name"]: row for row in ok(league.get(f"/ratings?by={by}"))["rows"]}


def on(day):
    return {"played_at": f"2025-01-{day:02}T20:00:00Z"}


def expected(*games):
    """Straight from the library. Each game lists its sides from the winner down."""
    model, known = PlackettLuce(), {}
    for sides in games:
        before = [[known.get(name) or model.rating(name=name) for name in side] for side in sides]
        known |= {rating.name: rating for side in model.rate(before) for rating in side}
    return {name: pytest.approx(rating.ordinal(), abs=0.006) for name, rating in known.items()}


def shown(league, by="player"):
    return {name: row["rating"] for name, row in ratings(league, by).items()}


def test_ratings_follow_the_order_of_play_and_ignore_the_margin(league):
    league.report("a+b 501, c+d 500", **on(3))
    assert shown(league) == expected(("ab", "cd"))
    league.report("a+c -200, b+d 900", **on(1))
    league.report("a+ 300, b+ 100, c+ 200", **on(2))
    assert shown(league) == expected(("bd", "ac"), ("a", "c", "b"), ("ab", "cd"))


def test_a_corrected_or_deleted_game_rates_the_later_ones_again(league):
    first = league.report("A 500, B 100", **on(1))
    league.report("A 500, C 100", **on(2))
    assert shown(league, "team") == expected("AB", "AC")
    ok(league.patch(f"/games/{first['id']}", {"sides": [{"final_total": 0}]}, version=1))
    assert shown(league, "team") == expected("BA", "AC")
    league.delete(f"/games/{first['id']}")
    assert shown(league, "team") == expected("AC")


def test_forfeits_unfinished_games_and_unknown_players_rate_nobody(league):
    league.report("Ada+Cy 500, Ben+Di forfeits")
    league.start()
    assert ratings(league, "team") == {}
    league.report("Aces 500, Kings 100")
    assert (ratings(league), list(ratings(league, "team"))) == ({}, ["Aces", "Kings"])


def test_equal_ratings_share_a_rank_and_say_how_many_games_they_rest_on(league):
    league.report("a+b 500, c+d 100")
    assert [(row["rank"], row["games"]) for row in ratings(league).values()] == [
        *[(1, 1)] * 2,
        *[(3, 1)] * 2,
    ]


def test_a_seat_is_rated_for_whoever_played_most_of_its_hands(league):
    game = league.start(rules={"target": 300})
    game.play(1, *FIRST_SIDE_WINS)
    ok(game.put("/hands/2/substitutions/0", {"name": "Eve"}))
    game.play(2, *FIRST_SIDE_WINS)
    game.play(3, *FIRST_SIDE_WINS)
    assert set(ratings(league)) == {"Eve", "Cy", "Ben", "Di"}


def test_a_history_has_the_rating_after_each_game(league):
    games = [league.report(score, **on(1)) for score in ("a+ 5, b+ 1", "a+ 1, b+ 5", "c+ 5, b+ 1")]
    path = f"/players/{league.ids()['a']}/ratings?limit=1"
    first = ok(league.get(path))
    second = ok(league.get(f"{path}&cursor={first['next']}"))
    assert [(step["game_id"], step["rating"]) for step in first["items"] + second["items"]] == [
        (games[0]["id"], expected("ab")["a"]),
        (games[1]["id"], expected("ab", "ba")["a"]),
    ]
    assert "next" not in second


def test_when_one_of_three_forfeits_the_game_of_the_other_two_still_counts(league):
    assert league.report("A 300, B forfeits, C -40")["outcome"]["reason"] == "final_score"
    assert shown(league, "team") == expected("AC")
    columns = ("points_for", "points_against", "average_points", "forfeit_wins", "forfeit_losses")
    assert {row["name"]: [row.get(c) for c in columns] for row in league.rows()} == {
        "A": [300, -40, 300, 0, 0],
        "B": [0, 0, None, 0, 1],
        "C": [-40, 300, -40, 0, 0],
    }
    assert [league.stats(name, "teams")["points"]["games"] for name in "ABC"] == [1, 0, 1]
    assert league.history()[-1]["text"].endswith("A 300, B forfeited, C -40.")


def test_standings_are_answered_while_ratings_are_being_replayed(league, backend):
    league.report("A 500, B 100")
    row, _ = precheck_league(backend, league.id, Caller(league.token))
    with ThreadPoolExecutor(1) as pool, cached_ratings(backend, row, "team"):
        assert pool.submit(league.records).result(60) == ["A 1-0", "B 0-1"]
