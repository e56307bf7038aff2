"""A winner who is named: with no totals at all, or against the totals."""

import pytest

from tests.support.client import ok, refused
from tests.support.leagues import final

TEAMS = [{"name": "Aces"}, {"name": "Kings"}]


def totals(*each):
    return {"sides": [{"final_total": total} for total in each]}


def corrected(league, game, body):
    return league.patch(f"/games/{game['id']}", body, version=game["version"])


def test_a_win_with_no_totals_counts_in_wins_and_ratings_and_in_no_average(league):
    ok(league.post("/games", final("Aces 500, Kings 300")), 201)
    game = ok(league.post("/games", {"sides": TEAMS, "winner": 0}), 201)
    assert game["outcome"] == {"winner": 0, "reason": "declared"}
    assert not any("total" in side or "final_total" in side for side in game["sides"])
    aces, kings = ok(league.get("/standings"))["rows"]
    assert (aces["wins"], aces["forfeit_wins"], aces["average_points"]) == (2, 0, 500)
    assert (kings["losses"], kings["points_against"], kings["average_points"]) == (2, 500, 300)
    assert [row["games"] for row in ok(league.get("/ratings?by=team"))["rows"]] == [2, 2]
    points = ok(league.get(f"/teams/{aces['team_id']}/stats"))["points"]
    assert points == {"games": 1, "average": 500, "best": 500, "worst": 500}
    latest = ok(league.get("/events?newest=true"))["items"][0]
    assert latest["text"] == "A result was entered: Aces beat Kings."


def test_a_win_with_no_totals_can_be_corrected_and_given_its_totals(league):
    game = ok(league.post("/games", {"sides": TEAMS, "winner": 1}), 201)
    game = ok(corrected(league, game, {"note": "On paper."}))
    assert game["outcome"] == {"winner": 1, "reason": "declared"}
    refused(corrected(league, game, totals(500)), 422, "missing_total")
    game = ok(corrected(league, game, totals(500, 300)))
    assert game["outcome"] == {"winner": 0, "reason": "final_score"}


def test_one_total_alone_is_refused_even_with_a_winner(league):
    sides = [{"name": "Aces", "final_total": 500}, {"name": "Kings"}]
    refused(league.post("/games", {"sides": sides, "winner": 0}), 422, "missing_total")


@pytest.mark.parametrize(
    ("score", "named", "correction", "winner"),
    [
        ("Aces 510, Kings 480", 1, totals(515, 480), 1),  # it won with fewer points, and still has
        ("Aces 510, Kings 480", 1, {**totals(515, 480), "winner": 0}, 0),
        ("Aces 500, Kings 500", 1, totals(510, 510), 1),
        ("Aces 500, Kings 500", 1, totals(510, 500), 0),  # named only to break the tie
        ("Aces 510, Kings 480", 0, totals(410, 480), 1),  # naming it added nothing
        ("Aces 510, Kings 480", 1, {"sides": [{}, {"forfeit": True}]}, 0),
    ],
)
def test_a_correction_keeps_a_winner_who_had_to_be_named(league, score, named, correction, winner):
    game = ok(league.post("/games", final(score, winner=named)), 201)
    assert ok(corrected(league, game, correction))["outcome"]["winner"] == winner
