"""A season, as its organiser and its tables use it. Teams are T1, T2 and so on; players P1, P2."""

import json
import re

from tests.support.client import GameApi, Within, ok
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi


def score(first, second):
    """Each is a total, "forfeit", or None for a side that turned up to find nobody."""
    entries = {"forfeit": {"forfeit": True}, None: {}}
    return {"sides": [entries.get(said, {"final_total": said}) for said in (first, second)]}


def names(fixture):
    return [side["name"] for side in fixture["sides"]]


def strength(name):
    return -int(name.split()[0][1:])


class Club(LeagueApi):
    """With `partners`, team T1 is A1 and B1."""

    def __init__(self, api, teams=0, players=0, partners=False, **fields):
        super().__init__(api, **fields)
        self.named = {f"P{n}": self.add("players", f"P{n}") for n in range(1, players + 1)}
        for n in range(1, teams + 1):
            pair = {each: self.add("players", each) for each in (f"A{n}", f"B{n}") if partners}
            self.named |= {**pair, f"T{n}": self.add("teams", f"T{n}", player_ids=[*pair.values()])}

    def of(self, who):
        return [self.named[name] for name in who.split()]

    def season(self, *stages, name="Spring"):
        return SeasonApi(self, ok(self.post("/seasons", {"name": name, "stages": stages}), 201))

    def one_stage(self, format, **plan):
        return self.season({"name": "Main", "format": format, **plan})


class SeasonApi(Within):
    def __init__(self, league, created):
        self.league, self.id, self.created = league, created["id"], created
        super().__init__(league.api, f"{league.path}/seasons/{self.id}", league.token)

    def fixtures(self, query=""):
        return ok(self.league.get(f"/fixtures?season={self.id}&{query}"))["items"]

    def tables(self, query=""):
        listed = ok(self.league.get(f"/fixtures/tokens?season={self.id}&{query}"))["items"]
        return [TableApi(self.league, fixture) for fixture in listed]

    def table(self, who, query=""):
        """Their latest."""
        return [table for table in self.tables(query) if {*who.split()} <= {*table.names}][-1]

    def pairs(self, query=""):
        ranked = (sorted(names(f), key=strength, reverse=True) for f in self.fixtures(query))
        return set(map(" ".join, ranked))

    def play(self, query=""):
        """The side with the lowest number wins."""
        while tables := self.tables(f"status=scheduled&{query}"):
            for table in tables:
                ok(table.won_by(max(table.names, key=strength)))

    def records(self, query=""):
        return self.league.records(f"season={self.id}&{query}")

    def history(self, query=""):
        return ok(self.get(f"/events?limit=1000&{query}"))["items"]

    def notices(self):
        return [notice["kind"] for notice in self.read()["notices"]]


class TableApi(Within):
    """Holds the fixture's token; `admin` is the same fixture in the organiser's hands."""

    def __init__(self, league, fixture):
        self.id, self.listed, self.names = fixture["id"], fixture, names(fixture)
        super().__init__(league.api, f"{league.path}/fixtures/{self.id}", fixture["token"])
        self.admin = Within(league.api, self.path, league.token)

    def win(self, winner, totals=(500, 300)):
        return score(*(totals if self.names[0] == winner else totals[::-1]))

    def won_by(self, winner, totals=(500, 300)):
        return self.put("/result", self.win(winner, totals))

    def correct(self, body, **more):
        more = {"version": self.admin.version, **more}
        return self.admin.put("/result?correct=true", body, **more)

    def start(self, **fields):
        game = GameApi(self.api, ok(self.post("/start", fields), 201))
        game.token = self.token
        return game


def busy_season(api):
    """It has a game of each kind, one set aside, a dispute, a substitute and a withdrawal."""
    club = Club(api, teams=5, partners=True, rules={"target": 100})
    season = club.season(
        {"name": "Weeks", "format": "round_robin", "starts_at": "2026-03-01T19:00Z"},
        {"name": "Final", "format": "single_elimination", "qualify": {"from": "Weeks", "top": 2}},
    )
    season.table("T1 T2").start().play(1, *FIRST_SIDE_WINS)
    season.table("T3 T4").start()
    replayed = season.table("T1 T3")
    replayed.start()
    ok(replayed.won_by("T1"))
    ok(replayed.post("/dispute", {"reason": "No."}))
    ok(season.table("T2 T3").put("/lineups/0", {"players": [{"name": "Eve"}, {"name": "Flo"}]}))
    ok(season.post("/withdraw", {"entrant_id": club.named["T5"]}))
    return season


def whole_of(season):
    pages = [season.read(), season.fixtures(), season.records(), season.history()]
    return re.sub(r'"g[a-z2-7]{16}"', '"g"', json.dumps(pages))
