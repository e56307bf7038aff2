"""A league, as its organiser uses it."""

from tests.support.client import NAMES, GameApi, Within, ok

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
    players = [{"name": name} for seats in zip(*pairs, strict=True) for name in seats]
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
