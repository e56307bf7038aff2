from uuid import uuid4

import pytest

from scorekeeper.api.routes import ROUTES
from tests.support.client import ok, refused
from tests.support.leagues import LeagueApi, final

ROLES = ("watch", "score", "admin")
NEEDS = [
    *[("watch", "GET", path, None) for path in (
        "", "/players", "/teams/{team}", "/games", "/games/{game}", "/standings", "/ratings",
        "/events", "/players/{player}/stats", "/teams/{team}/ratings",
    )],
    ("score", "POST", "/players", {"name": "Eve"}),
    ("score", "POST", "/teams", {"name": "Jacks"}),
    ("score", "POST", "/games", final("Aces 1, Kings 0")),
    ("score", "PATCH", "/games/{game}", {"note": "Late."}),
    ("admin", "PATCH", "/games/{game}", {"locked": True}),
    ("admin", "DELETE", "/games/{game}", None),
    ("admin", "PATCH", "/players/{player}", {"name": "Eve"}),
    ("admin", "POST", "/teams/{spare}/merge", {"into": "{team}"}),
    ("admin", "DELETE", "/teams/{team}/merge", None),
    ("admin", "PATCH", "", {"name": "Mondays"}),
    ("admin", "GET", "/tokens", None),
    ("admin", "POST", "/tokens", {"roles": ["watch"]}),
    ("admin", "GET", "/export", None),
    ("admin", "DELETE", "", None),
]  # fmt: skip


@pytest.mark.parametrize(("needed", "method", "path", "body"), NEEDS)
def test_each_route_takes_the_token_it_needs_and_no_lesser(league, needed, method, path, body):
    game = league.report("Aces 500, Kings 100")
    ids = {"game": game["id"], "team": game["sides"][0]["team_id"]}
    ids |= {"player": league.add("players", "Ada"), "spare": league.add("teams", "Acse")}
    path, version = path.format(**ids), league.version
    body = {"into": ids["team"]} if body and "into" in body else body
    for role in ROLES[: ROLES.index(needed)]:
        refused(
            league.send(method, path, body, token=league.tokens[role], key="k"), 403, "forbidden"
        )
    assert league.version == version
    assert league.send(method, path, body, token=league.tokens[needed], key="k").status_code < 300


def test_no_route_of_a_league_opens_to_another_leagues_token_or_a_games(api, league):
    strangers = (None, LeagueApi(api).token, league.start().token)
    prefix = "/v1/leagues/<id:league_id>"
    operations = [op for routes in ROUTES for op in routes.operations if op.path.startswith(prefix)]
    assert len(operations) > 30
    for operation in operations:
        steps = operation.path.removeprefix(prefix).split("/")
        path = "/".join("1" if step.startswith("<") else step for step in steps)
        for token in strangers:
            refused(league.send(operation.method, path, token=token), 401, "unauthorized")


def test_only_the_watch_token_may_go_in_the_address(league):
    ok(league.get(f"/standings?token={league.tokens['watch']}", token=None))
    refused(league.get(f"/standings?token={league.token}", token=None), 401, "unauthorized")


def test_a_rotated_token_opens_neither_the_league_nor_its_games(league):
    game, old = league.start(), league.tokens
    new = ok(league.post("/tokens", {"roles": ["score"]}, key="k"))
    assert [role for role in ROLES if new[role] != old[role]] == ["score"]
    for resource in (league, game):
        refused(resource.get("", token=old["score"]), 401, "unauthorized")
        ok(resource.get("", token=new["score"]))
    assert ok(league.get("/tokens")) == new


def test_a_lost_answer_to_a_rotation_locks_nobody_out(league):
    new = ok(league.post("/tokens", {"roles": ["admin"]}, key="k"))
    assert ok(league.post("/tokens", {"roles": ["admin"]}, key="k")) == new
    refused(league.post("/tokens", {"roles": ["admin"]}, key="other"), 401, "unauthorized")
    refused(league.get("/tokens"), 401, "unauthorized")


def test_a_retried_creation_gives_the_tokens_until_they_are_rotated(api):
    def create():
        return api.post("/v1/leagues", {"name": "Fridays"}, key=key)

    key = str(uuid4())
    league = LeagueApi(api, ok(create(), 201))
    assert ok(create()) == league.created
    ok(league.post("/tokens", {"roles": ["watch"]}, key="k"))
    assert "tokens" not in ok(create())


def test_creating_a_league_needs_the_servers_key_if_it_has_one(make_api):
    api = make_api(create_key="k" * 32)
    refused(api.post("/v1/leagues", {"name": "Fridays"}), 401, "unauthorized")
    ok(api.post("/v1/leagues", {"name": "Fridays"}, token="k" * 32), 201)


def test_deleting_a_league_erases_its_games_and_lets_go_of_those_brought_in(league, game):
    own = league.start()
    ok(league.post("/games", {"game_id": game.id, "game_token": game.token}), 201)
    refused(league.delete("", version=1), 412, "precondition_failed")
    assert league.delete("").status_code == 204
    for erased in (league, own):
        refused(erased.get(""), 401, "unauthorized")
    ok(game.get(""))
