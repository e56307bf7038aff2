"""The workers' memory through minutes of reads, writes, new games and standings."""

import json
import random

from benchmarks import workloads
from benchmarks.harness import Running, arguments, scratch_database, serving, verdict, wrk
from benchmarks.workloads import HANDS, Stored, store


def mixture(server: Running, games: list[Stored]) -> list[str]:
    """Each write changes something, however often the list is sent."""
    chance = random.Random(0)
    league = server.call("POST", "/v1/leagues", {"name": "Soak"})
    path, admin = f"/v1/leagues/{league['id']}", league["tokens"]["admin"]
    requests = workloads.reads(games)
    for number, (game, token) in enumerate(games[: len(games) // 10]):
        for name in ("Us", "We"):
            requests.append(f"PATCH {game} {token} {json.dumps({'sides': [{'name': name}]})}")
        if number % 5 == 0:
            body = workloads.game(3, {"target": chance.randint(500, 10_000)})
            requests += [f"POST /v1/games none {json.dumps(body)}", f"GET {game}/events {token}"]
        if number % 20 == 0:
            first, second = (f"Team {n}" for n in chance.sample(range(40), 2))
            sides = [{"name": first, "final_total": 500}, {"name": second, "final_total": 300}]
            requests.append(f"POST {path}/games {admin} {json.dumps({'sides': sides})}")
            requests += [f"GET {path}/standings {admin}", f"GET {game}/export.csv {token}"]
    chance.shuffle(requests)
    return requests


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--minutes", type=int, default=10)
    given = parser.parse_args()
    with scratch_database(given.postgres) as url:
        games = store(url, workloads.game(HANDS), given.games)
        with serving(url) as server:
            requests, largest = mixture(server, games), 0.0
            for minute in range(1, given.minutes + 1):
                rate, sizes = wrk(server, requests, 60), server.worker_megabytes()
                largest = max(largest, *sizes)
                shown = ", ".join(f"{size:.1f}" for size in sizes)
                print(f"Minute {minute}: {rate:,.0f} requests a second; {shown} MB", flush=True)
    verdict("The largest worker", largest, 100, at_most=True, unit=" MB")


if __name__ == "__main__":
    main()
