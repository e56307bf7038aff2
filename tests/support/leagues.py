"""A league, as its organiser uses it."""

import json
import re

from tests.support.client import NAMES, GameApi, Within, ok, seats

# Bids and tricks by seat. Side 0 scores 100 and side 1 loses 40, or the other way about.
FIRST_SIDE_WINS = ("5 2 5 2", "5 1 5 2")
SECOND_SIDE_WINS = ("2 5 2 5", "1 5 2 5")


def final(score, **fields):
    """`final("Aces 500, Kings forfeits")` is between teams, and `"Ada+Cy 500, Ben+Di 0"` people."""
    said = [part.strip().rsplit(" ", 1) for part in score.split(",")]
    sides = [{"forfeit": True} if n == "forfeits" else {"final_total": int(n)} for _, n in said]
    if "+" not in score:
        named = [{"name": name, **side} for (name, _), side in zip(said, sides, strict=True)]
        return {"sides": named, **fields}
    pairs = [filter(None, name.split("+")) for name, _ in said]
    players = [{"name": name} for row in zip(*pairs, strict=True) for name in row]
    return {"players": players, "sides": sides, **fields}


class LeagueApi(Within):
    def __init__(self, api, created=None, **fields):
        created = created or ok(api.post("/v1/leagues", {"name": "Fridays", **fields}), 201)
        self.id, self.tokens, self.created = created["id"], created["tokens"], created
        super().__init__(api, f"/v1/leagues/{self.id}", self.tokens["admin"])

    def report(self, score, **fields):
        return ok(self.post("/games", final(score, **fields)), 201)

    def start(self, *names, **fields):
        """A game to 100, so that one hand can finish it."""
        players = [{"name": name} for name in names or NAMES]
        body = {"players": players, "rules": {"target": 100}, **fields}
        return GameApi(self.api, ok(self.post("/games", body), 201))

    def load(self, file, query="", **more):
        return ok(self.post(f"/imports?{query}", data=file, **more))

    def add(self, kind, name=None, **fields):
        return ok(self.post(f"/{kind}", {"name": name, **fields} if name else fields), 201)["id"]

    def ids(self, kind="players"):
        return {member["name"]: member["id"] for member in ok(self.get(f"/{kind}"))["items"]}

    def rows(self, query=""):
        return ok(self.get(f"/standings?{query}"))["rows"]

    def records(self, query=""):
        return [f"{row['name']} {row['wins']}-{row['losses']}" for row in self.rows(query)]

    def games(self, query=""):
        return ok(self.get(f"/games?{query}"))["items"]

    def stats(self, name, kind="players"):
        return ok(self.get(f"/{kind}/{self.ids(kind)[name]}/stats"))

    def history(self):
        return ok(self.get("/events"))["items"]


def restore(api, export, **more):
    return api.post("/v1/leagues/restore", data=export, **more)


def restored(api, export):
    return LeagueApi(api, ok(restore(api, export), 201))


def busy_league(api):
    """One of everything that a league keeps."""
    league = LeagueApi(api, rules={"target": 300}, tie_breaks=["win_rate", "points_for"])
    league.add("teams", "Aces", player_ids=[league.add("players", n) for n in ("Ada", "Cy")])
    league.report("Aces 500, Kings 320", played_at="2025-03-01T19:00:00Z", note="=1+1")
    league.report("Aces forfeits, Kings forfeits")
    league.report("Adda+Cy 200, Ben+Di 200", winner=1)
    league.delete(f"/games/{league.report('Kings 1, Aces 0')['id']}")
    league.delete(f"/games/{league.start().id}")
    won = league.start()
    won.play(1, "3 nil 3 5", "4 1 4 4")
    ok(won.correct("/hands/1", seats("3 nil 3 5", "4 1 5 3")))
    ok(won.put("/hands/2/substitutions/0", {"name": "Eve"}))
    ok(won.put("/hands/1/rulings/1", {"kind": "renege", "side": 1}))
    ok(won.undo())
    won.play(2, *FIRST_SIDE_WINS)
    ok(league.patch(f"/games/{won.id}", {"locked": True}))
    live = league.start()
    live.play(1, "3 3 3 3")
    ok(live.put("/hands/1/plays/1", {"seat": 0, "card": "AD"}))
    ok(live.put("/hands/1/plays/2", {"seat": 1, "card": "2D"}))
    ids = league.ids()
    ok(league.post(f"/players/{ids['Adda']}/merge", {"into": ids["Ada"]}))
    ok(league.patch(f"/players/{ids['Eve']}", {"retired": True}))
    return league


def everything(league):
    """All that can be read of a league, less the ids of its games, which a restore may change."""
    paths = ["/players", "/players?merged=true", "/teams", "/games"]
    paths += [f"/{what}?by={by}" for what in ("standings", "ratings") for by in ("team", "player")]
    for kind in ("players", "teams"):
        members = league.ids(kind).values()
        paths += [f"/{kind}/{id}/{what}" for id in members for what in ("stats", "ratings")]
    found = [ok(league.get(path)) for path in paths]
    for game in league.games():
        found.append(ok(league.get(f"/games/{game['id']}")))
        if game["source"] != "final_score":
            found.append(ok(league.api.get(f"/v1/games/{game['id']}/events", token=league.token)))
    found.append({**league.read(), "id": "", "version": 0})
    return json.loads(re.sub(r'"g[a-z2-7]{16}"', '"g"', json.dumps(found)))
