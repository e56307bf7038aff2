"""Times a large league's standings against a read of one game, and sees how they grow.

Run it as `python -m benchmarks.league`. One worker answers one request at a time over loopback.
"""

import http.client
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median
from typing import Any

from benchmarks.harness import HOST, Running, arguments, scratch_database, serving, verdict

PLAYERS = [f"Player {number}" for number in range(200)]
SMALL, LARGE = 10_000, 100_000
UNCHANGED, CHANGED = 300, 25  # reads, of which the median is taken
FIRST_NIGHT = datetime(2020, 1, 1, tzinfo=UTC)
HAND = {"seats": [{"bid": 3, "tricks": tricks} for tricks in (4, 3, 3, 3)]}
Figures = dict[str, float]


def results(rng: Random, games: int, fixed: bool) -> Iterator[tuple[list[str], int, int]]:
    """Names by seat, and totals. Without fixed partners, most games bring two new teams."""
    for _ in range(games):
        home, away = rng.sample(range(0, len(PLAYERS), 2), 2)
        seats = (home, away, home + 1, away + 1) if fixed else rng.sample(range(len(PLAYERS)), 4)
        yield [PLAYERS[seat] for seat in seats], rng.randint(500, 590), rng.randint(-100, 490)


def spreadsheet(rng: Random, games: int, fixed: bool) -> bytes:
    lines = ["Date,Team 1 player 1,Team 1 player 2,Team 2 player 1,Team 2 player 2,Score 1,Score 2"]
    for number, ((a, b, c, d), won, lost) in enumerate(results(rng, games, fixed)):
        day = FIRST_NIGHT + timedelta(days=number // 50)
        lines.append(f"{day:%Y-%m-%d},{a},{c},{b},{d},{won},{lost}")
    return "\n".join(lines).encode()


class League:
    def __init__(self, server: Running, games: int, fixed: bool) -> None:
        self.server, self.fixed, self.rng = server, fixed, Random(1)
        made = server.call("POST", "/v1/leagues", {"name": "Simulated"})
        self.path, self.token = f"/v1/leagues/{made['id']}", made["tokens"]["admin"]
        added = self.send("POST", "/imports", spreadsheet(self.rng, games, fixed))["games_added"]
        assert added == games

    def send(self, method: str, path: str, body: object = None) -> Any:
        return self.server.call(method, self.path + path, body, self.token)

    def report(self) -> None:
        ((names, *totals),) = results(self.rng, 1, self.fixed)
        sides = [{"final_total": total} for total in totals]
        self.send("POST", "/games", {"players": [{"name": n} for n in names], "sides": sides})


def milliseconds(connection: http.client.HTTPConnection, path: str, token: str) -> float:
    """Until the whole answer has arrived. Parsing it is the client's affair."""
    began = time.perf_counter()
    connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
    response = connection.getresponse()
    response.read()
    assert response.status == 200
    return 1000 * (time.perf_counter() - began)


def time_standings(server: Running, league: League, by: str) -> Figures:
    """Game reads are taken in turn with the others, so that a busy machine slows both alike."""
    body = {"players": [{"name": name} for name in PLAYERS[:4]], "hands": [HAND] * 5}
    game = server.call("POST", "/v1/games", body)
    read = (f"/v1/games/{game['id']}", game["tokens"]["watch"])
    table = (f"{league.path}/standings?by={by}", league.token)
    with closing(http.client.HTTPConnection(HOST, server.port, timeout=600)) as connection:
        first = milliseconds(connection, *table)
        pairs = [[milliseconds(connection, *of) for of in (read, table)] for _ in range(UNCHANGED)]
        changed = []
        for _ in range(CHANGED):
            league.report()
            changed.append(milliseconds(connection, *table))
    reads, unchanged = map(median, zip(*pairs, strict=True))
    return {"read": reads, "first": first, "unchanged": unchanged, "changed": median(changed)}


def measure(postgres: str | None, games: int, fixed: bool) -> dict[str, Figures]:
    with scratch_database(postgres) as url:
        with serving(url, workers=1) as server:
            league = League(server, games, fixed)
        # A new worker, so that its memory holds nothing of the import.
        with serving(url, workers=1) as league.server:
            league.send("GET", "")
            (before,) = league.server.worker_megabytes()
            found = {by: time_standings(league.server, league, by) for by in ("player", "team")}
            (after,) = league.server.worker_megabytes()
    for by, figures in found.items():
        shown = ", ".join(f"{name} {value:.2f} ms" for name, value in figures.items())
        print(f"{games:,} games, by {by}: {shown}")
    print(f"{games:,} games: the worker grew by {after - before:.0f} MB")
    return {**found, "worker": {"megabytes": after - before}}


def judge_speed(small: dict[str, Figures]) -> None:
    for by in ("player", "team"):
        for name, label, most in (
            ("unchanged", "nothing changed", 5),
            ("changed", "a new result", 100),
        ):
            reads = small[by][name] / small[by]["read"]
            verdict(f"By {by}, {label}, in game reads", reads, most, at_most=True)


def judge_growth(small: dict[str, Figures], large: dict[str, Figures]) -> None:
    for part, figures in small.items():
        for name in (name for name in figures if name != "read"):
            growth = large[part][name] / figures[name]
            verdict(f"Growth at {LARGE:,} games: {part}, {name}", growth, LARGE / SMALL, True, "x")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--quick", action="store_true", help=f"leave out the {LARGE:,} games")
    options = parser.parse_args()
    for fixed in (True, False):
        print("Fixed partners" if fixed else "\nPartners drawn afresh for each game")
        small = measure(options.postgres, SMALL, fixed)
        judge_speed(small)
        if not options.quick:
            judge_growth(small, measure(options.postgres, LARGE, fixed))


if __name__ == "__main__":
    main()
