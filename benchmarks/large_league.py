"""Builds, through the API, the large league and games that `neighbours` sends its requests to."""

from dataclasses import dataclass
from random import Random
from typing import Any

from benchmarks import workloads
from benchmarks.harness import Running

Json = dict[str, Any]
NOTE = "\N{PLAYING CARD ACE OF SPADES}" * 500


@dataclass(frozen=True)
class Size:
    """The usual size is that of a busy club. Ten times that reaches most of the limits."""

    times: int

    def of(self, usual: int, limit: int | None = None) -> int:
        return min(usual * self.times, limit or usual * self.times)


def results_file(games: int, teams: int, seed: int = 1) -> bytes:
    rng, lines = Random(seed), ["Date,Home,Away,Home score,Away score"]
    for row in range(games):
        home, away = rng.sample(range(teams), 2)
        day = f"{2000 + row * 20 // games}-01-{1 + row % 28:02}"
        lines.append(f"{day},Team {home},Team {away},{500 + row % 97},{rng.randint(-200, 499)}")
    return "\n".join(lines).encode()


def refereed_hand(path: str, number: int) -> list[Json]:
    """Return a hand's writes for a batch. Each seat holds a suit, and the leader has the spades."""
    leader, at = (number - 1) % 4, f"{path}/hands/{number}"
    bids = [{"bid": 9 if seat == leader else 1} for seat in range(4)]
    writes = [{"method": "PUT", "path": at, "body": {"seats": bids}}]
    for trick, rank in enumerate("AKQJT98765432", 1):
        body = {"cards": [rank + suit for suit in "SHDC"]}
        writes.append({"method": "PUT", "path": f"{at}/tricks/{trick}", "body": body})
    return writes


class LargeLeague:
    """A league with many games and seasons, and a long refereed game."""

    def __init__(self, server: Running, size: Size) -> None:
        self.server, self.size = server, size
        league = server.call("POST", "/v1/leagues", {"name": "Large"})
        self.path, self.token = f"/v1/leagues/{league['id']}", league["tokens"]["admin"]
        self.call("POST", "/imports", results_file(size.of(1_500), size.of(30, 100)))
        names = (f"Player {n}" for n in range(size.of(100)))
        self.players = [self.call("POST", "/players", {"name": name})["id"] for name in names]
        self.teams = [team["id"] for team in self.call("GET", "/teams")["items"]]
        for _ in range(size.of(5)):
            self.close_open_play()
        self.round_robin = self.season(self.round_robin_stage())
        self.rotating = self.season(*self.rotating_stages())
        self.game = self._long_game()

    def call(self, method: str, path: str, body: object = None) -> Any:
        return self.server.call(method, self.path + path, body, self.token)

    def season(self, *stages: Json) -> str:
        return str(self.call("POST", "/seasons", {"name": "Season", "stages": stages})["id"])

    def close_open_play(self) -> None:
        season = self.season({"name": "Open", "format": "open", "starts_at": "2000-01-01T00:00Z"})
        self.call("PATCH", f"/seasons/{season}/stages/1", {"closed": True})

    def round_robin_stage(self) -> Json:
        timed = {"starts_at": "2030-01-01T19:00Z", "minutes_between_rounds": 60}
        return {"name": "Weeks", "format": "round_robin", "entrants": self.teams, **timed}

    def rotating_stages(self) -> list[Json]:
        plan = {"format": "rotating_partners", "entrants": self.players[: self.size.of(24, 96)]}
        return [{"name": name, **plan} for name in ("Early", "Late")]

    def _long_game(self) -> str:
        body = workloads.game(0, {"bag_limit": 0})
        game_id = str(self.call("POST", "/games", body)["id"])
        path = f"/v1/games/{game_id}"
        for number in range(1, self.size.of(50, 498) + 1):
            writes = {"writes": refereed_hand(path, number)}
            last = self.server.call("POST", f"{path}/batch", writes, self.token)["results"][-1]
            assert last["status"] == "applied", last
        return game_id
