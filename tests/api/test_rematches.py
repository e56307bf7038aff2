"""A rematch that everyone follows, and the tally of a chain of them."""

import json

import pytest

from scorekeeper.service.verify import verify
from tests.support.client import GameApi, ok, refused
from tests.support.leagues import FIRST_SIDE_WINS, SECOND_SIDE_WINS, LeagueApi, restore, restored

CARRY = {"carry_links": True}
SHORT = {"target": 100}


def table(names):
    """`table("Ada:0 Eve")`: Ada comes from seat 0, and Eve is new."""
    entries = (word.partition(":") for word in names.split())
    return [{"name": name, **({"from_seat": int(was)} if was else {})} for name, _, was in entries]


def rematch(game, token=None, **body):
    made = game.post("/rematch", CARRY | body, token=token or game.token)
    return GameApi(game.api, ok(made, 201))


def names(game):
    return " ".join(player["name"] for player in game.read()["players"])


def tally(game):
    series = ok(game.get("/series", token=game.tokens["watch"]))
    return series["wins"], series.get("winner")


def player_wins(game):
    return [(p["name"], p["wins"], p["games"]) for p in ok(game.get("/series"))["player_wins"]]


def test_links_are_carried_only_when_that_is_asked_for(game):
    again = GameApi(game.api, ok(game.post("/rematch"), 201))
    assert "rematch_id" not in game.read()
    refused(game.get("/rematch"), 404, "not_found")
    for _ in range(2):
        assert ok(game.post("/rematch", CARRY))["id"] == again.id
    assert (game.read()["rematch_id"], game.version) == (again.id, 2)
    assert ok(game.get("/rematch", token=game.tokens["seats"][1]))["seat"] == 1


def test_every_token_follows_with_its_own_role(game):
    again = rematch(game, players=table("Ada:0 Cy:2 Eve Di:3"))

    def follow(token):
        answer = game.get("/rematch", token=token)
        assert (ok(answer)["id"], answer.headers["Cache-Control"]) == (again.id, "no-store")
        return answer.json["role"], answer.json.get("seat"), answer.json["token"]

    watch, seats = again.tokens["watch"], again.tokens["seats"]
    assert follow(game.token) == ("score", None, again.token)
    assert follow(game.tokens["watch"]) == ("watch", None, watch)
    assert list(map(follow, game.tokens["seats"])) == [
        ("seat", 0, seats[0]),
        ("watch", None, watch),
        ("seat", 1, seats[1]),
        ("seat", 3, seats[3]),
    ]


def test_a_role_that_is_replaced_in_the_rematch_is_no_longer_carried(game):
    again = rematch(game)
    ok(again.post("/tokens", {"roles": ["score", "seats[1]"]}, key="k"))
    for token in (game.token, game.tokens["seats"][1]):
        refused(game.get("/rematch", token=token), 403, "forbidden")
    ok(game.get("/rematch", token=game.tokens["watch"]))
    assert "tokens" not in ok(game.post("/rematch", CARRY))


def test_whoever_is_shut_out_of_a_rematch_cannot_carry_links_into_it(game):
    again = GameApi(game.api, ok(game.post("/rematch"), 201))
    ok(again.post("/tokens", {"roles": ["score"]}, key="k"))
    ok(game.post("/rematch", CARRY))
    refused(game.get("/rematch", token=game.tokens["seats"][0]), 404, "not_found")


def test_undo_skips_the_rematch_and_keeps_its_id(game):
    ok(game.patch("", {"sides": [{"name": "Us"}]}))
    again = rematch(game)
    undone = ok(game.undo())
    assert (undone["sides"][0]["name"], undone["rematch_id"]) == ("Ada & Cy", again.id)
    refused(game.undo(), 409, "nothing_to_undo")
    kinds = [event["kind"] for event in ok(game.get("/events"))["items"]]
    assert kinds == ["created", "details_changed", "rematch_started", "undone"]


def test_a_deleted_rematch_gives_way_to_the_next(game):
    ok(rematch(game).delete(""), 204)
    refused(game.get("/rematch"), 404, "not_found")
    again = rematch(game)
    assert ok(game.get("/rematch"))["id"] == again.id
    ok(again.delete(""), 204)
    ok(game.post("/rematch"), 201)
    assert "rematch_id" not in game.read()


def test_a_rematch_can_change_seats_rules_and_date_and_a_sides_name_stays_with_its_pair(api):
    game = api.game(sides=[{"name": "Us"}, {"name": "Them"}], rules={"bag_limit": 5})
    at = "2026-03-01T19:30:00Z"
    again = rematch(game, players=table("Ben Ada Eve Cy"), rules=SHORT, played_at=at).read()
    assert [side["name"] for side in again["sides"]] == ["Ben & Eve", "Us"]
    assert (again["rules"]["target"], again["rules"]["bag_limit"]) == (100, 5)
    assert again["played_at"] == at


@pytest.mark.parametrize(
    ("own", "kept"),
    [({"target": 300}, {"target": 300}), ({"target": 300, "nil_pass": 1}, {"nil_pass": 0})],
)
def test_a_smaller_table_keeps_the_rules_that_it_can_use(api, own, kept):
    again = rematch(api.game(rules=own), players=table("Ada Ben Cy")).read()
    assert (again["variant"], again["tricks_per_hand"]) == ("three_player", 17)
    assert again["rules"].items() >= {"target": 300, **kept}.items()


def test_a_table_keeps_its_variant_and_its_deck_unless_another_is_named(api):
    deck = {"top_trumps": ["BJ", "LJ"], "removed_cards": ["2C", "2D"]}
    solo = rematch(api.game(rules=deck), variant="solo")
    again = rematch(solo, players=table("Di Cy Ben Ada")).read()
    assert (again["variant"], again["rules"]["top_trumps"]) == ("solo", ["BJ", "LJ"])


def test_a_table_grows_to_six_with_its_own_bonus_and_a_seat_follows_to_the_last_place(api):
    bonuses = [{"name": "Bemo", "made": 60, "missed": 50}]
    game = api.game(rules={"bonuses": bonuses})
    again = rematch(game, players=table("Eve Ben:1 Cy:2 Di:3 Flo Ada:0"))
    assert (again.read()["variant"], again.read()["rules"]["bonuses"]) == (
        "six_player_pairs",
        bonuses,
    )
    assert (
        ok(game.get("/rematch", token=game.tokens["seats"][0]))["token"] == again.tokens["seats"][5]
    )
    assert tally(again) == ([0, 0, 0], None)


def test_asked_again_it_is_the_first_rematch_unless_the_table_differs(game):
    body = {"players": table("Ada Cy Ben Di"), "rules": SHORT}
    again = rematch(game, **body)
    ok(again.patch("", {"players": [{"name": "Ada L"}]}))
    for same in (body, {}, {"players": again.read()["players"]}):
        assert ok(game.post("/rematch", same))["id"] == again.id
    for other in ({"players": table("Ada Di Ben Cy")}, {"rules": {"target": 9}}):
        refused(game.post("/rematch", other), 409, "rematch_differs")


@pytest.mark.parametrize("body", [b"", b"{oops", b"[1]", b"null", b'{"colour": "red"}'])
def test_a_body_that_was_ignored_is_still_ignored(game, body):
    first = ok(game.post("/rematch", data=body, key="k"), 201)
    assert ok(game.post("/rematch", key="k"))["id"] == first["id"]


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"carry_links": "yes"}, 400, "invalid_request"),
        ({"rules": {"targte": 3}}, 400, "invalid_request"),
        ({"players": []}, 422, "out_of_range"),
        ({"players": table("Ada:4 Ben")}, 422, "out_of_range"),
        ({"players": table("Ada:1 Ben:1")}, 422, "listed_twice"),
        ({"variant": "two_player"}, 422, "wrong_player_count"),
    ],
)
def test_a_wrong_table_starts_nothing(game, body, status, code):
    refused(game.post("/rematch", body), status, code)
    ok(game.post("/rematch"), 201)


def test_a_best_of_three_is_won_at_two_and_then_starts_again(api):
    first = api.game(rules=SHORT, best_of=3)
    first.play(1, *FIRST_SIDE_WINS)
    abandoned = rematch(first)
    ok(abandoned.patch("", {"status": "abandoned"}))
    # The same pairs, one seat along: Ada and Cy are now the second side.
    third = rematch(abandoned, players=table("Di ada Ben Cy"))
    assert tally(third) == ([0, 1], None)
    third.play(1, *SECOND_SIDE_WINS)
    fourth = rematch(third)
    assert [tally(g) for g in (first, third, fourth)] == [
        ([1, 0], None),
        ([0, 2], 1),
        ([0, 0], None),
    ]
    assert player_wins(fourth) == [("Ada", 2, 2), ("Cy", 2, 2), ("Ben", 0, 2), ("Di", 0, 2)]
    series = fourth.get("/series")
    assert [g["id"] for g in series.json["games"]] == [first.id, abandoned.id, third.id, fourth.id]
    assert "token" not in series.text
    ok(first.undo())
    first.play(1, *SECOND_SIDE_WINS)
    assert tally(fourth) == ([1, 1], None)
    ok(abandoned.delete(""), 204)
    assert (tally(fourth), ok(fourth.get("/series"))["best_of"]) == (([0, 1], None), 3)


def test_other_partners_start_the_sides_tally_again_and_the_players_runs_on(api):
    first = api.game(rules=SHORT)
    ok(first.put("/hands/1/substitutions/0", {"name": "Eve"}))
    first.play(1, *FIRST_SIDE_WINS)
    second = rematch(first)
    assert (names(second), tally(second)) == ("Eve Ben Cy Di", ([1, 0], None))
    second.play(1, *FIRST_SIDE_WINS)
    third = rematch(second, players=table("Eve Cy Ben Di"))
    third.play(1, *FIRST_SIDE_WINS)
    assert tally(third) == ([1, 0], None)
    assert player_wins(third) == [("Eve", 3, 3), ("Cy", 2, 3), ("Ben", 1, 3), ("Di", 0, 3)]


def test_two_people_with_one_name_are_counted_apart(api):
    first = api.game(players=table("Sam Sam"), rules=SHORT)
    first.play(1, "2 10", "3 10")
    assert player_wins(rematch(first)) == [("Sam", 1, 1), ("Sam", 0, 1)]


def test_a_series_has_an_odd_length_that_cannot_change(api):
    refused(api.post("/v1/games", {"players": table("A B"), "best_of": 4}), 422, "out_of_range")
    refused(api.game(best_of=3).patch("", {"best_of": 5}), 422, "out_of_range")


def test_in_a_league_another_table_needs_the_leagues_token(api):
    league = LeagueApi(api)
    game, swapped = league.start(best_of=3), table("Ada:0 Cy:2 Ben:1 Eve")
    ok(league.patch(f"/players/{league.ids()['Cy']}", {"name": "Cyrus"}))
    for body in ({"players": swapped}, {"rules": {"target": 1}}):
        refused(game.post("/rematch", body), 403, "forbidden")
    again = rematch(game, league.tokens["score"], players=swapped)
    again.play(1, *SECOND_SIDE_WINS)
    assert league.records() == ["Cyrus & Eve 1-0", "Ada & Ben 0-1"]
    assert ok(game.get("/rematch"))["token"] == again.token
    refused(game.get("/rematch", token=league.tokens["watch"]), 403, "forbidden")
    assert [g["in_league"] for g in ok(again.get("/series"))["games"]] == [True, True]


@pytest.mark.parametrize(
    "change", [{"players": table("Eve Flo Gus Hal")}, {"rules": {"target": 9}}]
)
def test_a_games_own_token_cannot_let_itself_into_another_table_of_its_league(api, change):
    league = LeagueApi(api)
    game, same = league.start(), league.start()
    other = ok(game.post("/rematch", change, token=league.token), 201)
    refused(game.post("/rematch", CARRY), 409, "rematch_differs")
    refused(game.get("/rematch"), 404, "not_found")
    ok(game.post("/rematch", CARRY, token=league.token))
    assert ok(game.post("/rematch"))["tokens"] == other["tokens"]
    again = ok(same.post("/rematch", token=league.token), 201)
    assert ok(same.post("/rematch"))["tokens"] == again["tokens"]


def test_teams_follow_their_people_round_the_table(api):
    league = LeagueApi(api)
    aces, kings = league.add("teams", "Aces"), league.add("teams", "Kings")
    game = league.start(sides=[{"team_id": aces}, {"team_id": kings}])
    rematch(game, league.token, players=table("Ben Ada Di Cy")).play(1, *FIRST_SIDE_WINS)
    assert league.records() == ["Kings 1-0", "Aces 0-1"]


def test_a_retired_player_cannot_be_brought_into_a_rematch(api):
    league = LeagueApi(api)
    ok(league.patch(f"/players/{league.add('players', 'Eve')}", {"retired": True}))
    body = {"players": table("Ada Ben Cy Eve")}
    refused(league.start().post("/rematch", body, token=league.token), 409, "retired")


def test_a_restored_league_has_its_own_chain(make_api, new_database):
    api = make_api(new_database())
    league = LeagueApi(api)
    first = league.start(best_of=3)
    first.play(1, *FIRST_SIDE_WINS)
    rematch(first)
    export = league.get("/export").text
    copy = restored(api, export)
    new, old = (game["id"] for game in copy.games())
    assert ok(api.get(f"/v1/games/{old}", token=copy.token))["rematch_id"] == new
    series = ok(api.get(f"/v1/games/{new}/series", token=copy.token))
    assert ([game["id"] for game in series["games"]], series["wins"]) == ([old, new], [1, 0])
    assert [found for found in verify(api.app.extensions["scorekeeper"]) if found.fault] == []
    crowded = export.replace('"from_seats":[0,1,2,3]', f'"from_seats":{json.dumps([0] * 9)}')
    refused(restore(api, crowded), 422, "invalid_export")
