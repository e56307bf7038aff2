"""Swiss rounds for 128 teams: the request that reports a round's last result draws the next."""

import time
from random import Random
from typing import Any

from benchmarks.harness import Running, arguments, scratch_database, serving, verdict

TARGET_SECONDS = 1


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--teams", type=int, default=128)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with scratch_database(options.postgres) as url, serving(url, workers=1) as server:
        draws = _tournament(server, options.teams, options.rounds)
    for number, seconds in enumerate(draws, 1):
        print(f"Round {number:<2} {seconds:6.3f} s")
    label = f"Slowest Swiss draw for {options.teams} teams, over HTTP"
    verdict(label, max(draws), TARGET_SECONDS, at_most=True, unit=" s")


def _tournament(server: Running, teams: int, rounds: int) -> list[float]:
    league, random = server.call("POST", "/v1/leagues", {"name": "Open"}), Random(1)

    def call(method: str, path: str, body: object = None) -> Any:
        return server.call(
            method, f"/v1/leagues/{league['id']}{path}", body, league["tokens"]["admin"]
        )

    def timed(method: str, path: str, body: object) -> float:
        began = time.perf_counter()
        call(method, path, body)
        return time.perf_counter() - began

    for number in range(1, teams + 1):
        call("POST", "/teams", {"name": f"Team {number}"})
    stage = {"name": "Swiss", "format": "swiss", "rounds": rounds}
    draws, met = [timed("POST", "/seasons", {"name": "Open", "stages": [stage]})], []
    while fixtures := call("GET", "/fixtures?status=scheduled")["items"]:
        met += [frozenset(side["team_id"] for side in f["sides"]) for f in fixtures]
        for fixture in fixtures:
            totals = random.sample([500, random.randrange(500)], 2)
            body = {"sides": [{"final_total": total} for total in totals]}
            seconds = timed("PUT", f"/fixtures/{fixture['id']}/result", body)
        draws.append(seconds)
    if len(set(met)) != rounds * (teams // 2):
        raise RuntimeError("The draw had a rematch, or left a team out.")
    return draws[:rounds]


if __name__ == "__main__":
    main()
