"""How long a small game waits while each route takes its heaviest request, and the memory used.

One worker serves everything, so that the small game cannot be lucky. A route that `heaviest` does
not name gets its example from the spec, aimed at the large league, season and game.
"""

import re
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from msgspec import json

from benchmarks import workloads
from benchmarks.harness import Running, arguments, scratch_database, serving, verdict
from benchmarks.large_league import NOTE, LargeLeague, Size, results_file
from scorekeeper.api.routes import ROUTES
from scorekeeper.api.routing import Operation

MAX_WAIT, MAX_MEGABYTES = 0.25, 150
# These change what the others are aimed at, so they come last, in this order.
LAST = (
    "change_stage",
    "delete_stage",
    "delete_season",
    "delete_league_game",
    "delete_game",
    "delete_league",
)


class Request(NamedTuple):
    label: str
    method: str
    path: str
    body: object = None
    at_once: int = 1


def heaviest(league: LargeLeague) -> Iterator[Request]:
    """Yield the requests that cost more than a route's example does."""
    size, at, game = league.size, league.path, f"/v1/games/{league.game}"
    long_game = workloads.game(size.of(50))
    yield Request("a game with its hands", "POST", "/v1/games", long_game)
    yield Request("scoring those hands", "POST", "/v1/score", long_game)
    yield Request("new rules for a long game", "PATCH", game, {"rules": {"nil_points": 50}})
    ruling = {"kind": "points", "side": 0, "points": 1, "note": NOTE}
    yield Request("a ruling on its first hand", "PUT", f"{game}/hands/1/rulings/1", ruling)
    short = f"/v1/games/{league.call('POST', '/games', workloads.game(1))['id']}"
    writes = [
        {"method": "PUT", "path": f"{short}/hands/1?correct=true", "body": workloads.hand(n + 2)}
        for n in range(size.of(200))
    ]
    batch = {"base_version": 1, "writes": writes}
    yield Request("a batch of corrections", "POST", f"{short}/batch", batch)
    yield Request("deleting that game", "DELETE", short)

    teams = league.teams
    sides = [{"team_id": teams[side], "final_total": 500 * side} for side in (0, 1)]
    old = {"sides": sides, "played_at": "2001-01-01T00:00Z"}
    yield Request("a result in closed open play", "POST", f"{at}/games", old)
    pair = {"name": "Pair", "player_ids": league.players[-2:]}
    yield Request("a team with players", "POST", f"{at}/teams", pair)
    merge = f"{at}/players/{league.players[-3]}/merge"
    yield Request("a merge", "POST", merge, {"into": league.players[-4]})
    yield Request("undoing it", "DELETE", merge)
    results = results_file(size.of(1_500), len(teams), seed=2)
    yield Request("an import", "POST", f"{at}/imports", results)

    for name, stages in (
        ("a round robin", [league.round_robin_stage()]),
        ("two rotating stages", league.rotating_stages()),
    ):
        yield Request(name, "POST", f"{at}/seasons", {"name": name, "stages": stages})
    for season, entrant in ((league.round_robin, teams[2]), (league.rotating, league.players[2])):
        for action in ("withdraw", "reinstate"):
            path = f"{at}/seasons/{season}/{action}"
            yield Request(f"{action} {entrant[0]}", "POST", path, {"entrant_id": entrant})
        for read in ("standings", "fixtures", "ratings"):
            yield Request(f"a season's {read}", "GET", f"{at}/{read}?season={season}&limit=1000")

    export = json.encode(league.call("GET", "/export"))
    yield Request("24 exports at once", "GET", f"{at}/export", at_once=24)
    yield Request("a restore", "POST", "/v1/leagues/restore", export)
    edited = json.decode(export)
    edited["players"] = [{"id": "p", "number": 1}] * size.of(60_000)
    yield Request("a restore of too many players", "POST", "/v1/leagues/restore", edited)


def example(league: LargeLeague, operation: Operation) -> Request:
    """Aim a route's example at the largest things there are."""
    fixtures = league.call("GET", f"/fixtures?season={league.round_robin}&status=scheduled&limit=1")
    values = {
        "league_id": league.path.rpartition("/")[2],
        "game_id": league.game,
        "season_id": league.round_robin,
        "fixture_id": fixtures["items"][0]["id"],
        "player_id": league.players[0],
        "team_id": league.teams[0],
    }
    path = re.sub(r"<\w+:(\w+)>", lambda name: values.get(name[1], "1"), operation.path)
    query = operation.options.get("query")
    path += "?limit=1000" if query and "limit" in query().fields else ""
    return Request(operation.name, operation.method, path, operation.options.get("example"))


def requests(league: LargeLeague) -> Iterator[Request]:
    yield from heaviest(league)
    operations = [each for group in ROUTES for each in group.operations]
    usual = [each for each in operations if each.name not in LAST and "stream" not in each.name]
    last = [example(league, each) for name in LAST for each in operations if each.name == name]
    yield from map(partial(example, league), usual)
    yield from last


def send(server: Running, request: Request, token: str) -> int:
    """Send a request on a connection of its own, and return its status."""
    headers = {"If-Match": "*", "Idempotency-Key": str(uuid.uuid4())}
    own = Running(server.process, server.port)
    return own.send(request.method, request.path, request.body, token, headers)[0]


def small_game(server: Running) -> Callable[[], float]:
    """Return a function that writes and reads a small game, and gives the longer of its waits."""
    game = server.call("POST", "/v1/games", workloads.game(3))
    path, token = f"/v1/games/{game['id']}", game["tokens"]["score"]

    def wait() -> float:
        times = [time.monotonic()]
        server.call("PATCH", path, {"sides": [{"name": f"Us {times[0]}"}]}, token)
        times.append(time.monotonic())
        server.call("GET", path, None, token)
        return max(times[1] - times[0], time.monotonic() - times[1])

    return wait


def measure(server: Running, size: Size) -> None:
    league, wait = LargeLeague(server, size), small_game(server)
    worst: list[tuple[float, str]] = []
    print(f"{'Request':<36} Status  Seconds  Worst wait  Worker")
    for request in requests(league):
        body: Any = request.body
        if not (body is None or isinstance(body, bytes)):
            request = request._replace(body=json.encode(body))
        with ThreadPoolExecutor(request.at_once) as pool:
            began = time.monotonic()
            jobs = [
                pool.submit(send, server, request, league.token) for _ in range(request.at_once)
            ]
            waits = [wait()]
            while not all(job.done() for job in jobs):
                time.sleep(0.01)
                waits.append(wait())
        status, seconds = max(job.result() for job in jobs), time.monotonic() - began
        worst.append((max(waits), request.label))
        figures = f"{seconds:8.2f} {max(waits) * 1000:8.0f} ms {server.worker_peak():4.0f} MB"
        print(f"{request.label:<36} {status:6} {figures}", flush=True)
    longest, label = max(worst)
    verdict(f"Worst wait of {len(worst)} ({label})", longest, MAX_WAIT, at_most=True, unit=" s")
    verdict(
        "The worker's peak memory", server.worker_peak(), MAX_MEGABYTES, at_most=True, unit=" MB"
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10], help="the sizes to try")
    options = parser.parse_args()
    for times in options.times:
        print(f"\n{times} times the usual size")
        with scratch_database(options.postgres) as url, serving(url, workers=1) as server:
            measure(server, Size(times))


if __name__ == "__main__":
    main()
