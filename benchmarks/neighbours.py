"""How long a small game waits while each route takes its heaviest request, and the memory used.

One worker serves everything, so that the small game cannot be lucky. Beside a request to a league,
a second small game is scored in that league. The requests are listed in `heaviest/`.
"""

import http.client
import sys
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

from benchmarks import workloads
from benchmarks.harness import HOST, Running, arguments, scratch_database, serving, verdict
from benchmarks.heaviest import CANNOT_GROW, SUBJECTS, Group
from benchmarks.heaviest.sending import OPERATIONS, Request, Send
from benchmarks.large_things import LargeThings, League, Size

MAX_WAIT, MAX_MEGABYTES = 0.25, 150


class SmallGame:
    """A game whose last hand is corrected, and which is then read, again and again."""

    def __init__(self, server: Running, league: League | None) -> None:
        path = f"/v1/leagues/{league.id}/games" if league else "/v1/games"
        game = server.call("POST", path, workloads.game(3), league.token if league else "")
        self._server, self._path, self._turns = server, f"/v1/games/{game['id']}", count(1)
        self._token = league.token if league else game["tokens"]["score"]

    def reconnect(self) -> None:
        """Open a new connection, as an idle one is closed, and make one write that is not timed.

        That write pays for the checkpoint of whatever has been stored for the next request.
        """
        self._server = Running(self._server.process, self._server.port)
        self.wait()

    def wait(self) -> float:
        """Write and read once, and return the longer of the two waits."""
        server, hand = self._server, workloads.hand(next(self._turns))
        path, began = f"{self._path}/hands/3?correct=true", time.monotonic()
        status, answer = server.send("PUT", path, hand, self._token, {"If-Match": "*"})
        assert status == 200, answer
        written = time.monotonic()
        server.call("GET", self._path, None, self._token)
        return max(written - began, time.monotonic() - written)


class Stopwatch:
    """Sends each request while the small games are played, and prints what they waited."""

    def __init__(self, server: Running) -> None:
        self._server, self._games = server, dict[str, SmallGame]()
        self.worst: list[tuple[float, str]] = []
        self.routes: set[str] = set()
        print(f"{'Request':<48} Status  Seconds  Worst wait  Worker's peak")

    def measure(self, request: Request) -> tuple[int, bytes]:
        games = [self._game(None), *([self._game(request.league)] if request.league else [])]
        for game in games:
            game.reconnect()
        with ThreadPoolExecutor(request.at_once + len(games)) as pool:
            began = time.monotonic()
            jobs = [pool.submit(self._send, request) for _ in range(request.at_once)]

            def worst_wait(game: SmallGame) -> float:
                waits = [game.wait()]
                while not all(job.done() for job in jobs):
                    time.sleep(0.02)
                    waits.append(game.wait())
                return max(waits)

            wait = max(pool.map(worst_wait, games))
        (status, answer), seconds = max(job.result() for job in jobs), time.monotonic() - began
        self.worst.append((wait, request.label))
        self.routes.add(request.route)
        figures = f"{seconds:8.2f} {wait * 1000:8.0f} ms {self._server.worker_peak():11.0f} MB"
        print(f"{request.label:<48} {status:6} {figures}", flush=True)
        return status, answer

    def _game(self, league: League | None) -> SmallGame:
        """Return the small game of a league, or the one outside any."""
        key = league.id if league else ""
        if key not in self._games:
            self._games[key] = SmallGame(Running(self._server.process, self._server.port), league)
        return self._games[key]

    def _send(self, request: Request) -> tuple[int, bytes]:
        headers = {"If-Match": "*", "Idempotency-Key": str(uuid.uuid4())}
        headers["Authorization"] = f"Bearer {request.token}"
        with closing(http.client.HTTPConnection(HOST, self._server.port, timeout=600)) as own:
            own.request(OPERATIONS[request.route].method, request.path, request.body, headers)
            answer = own.getresponse()
            if not request.route.startswith("stream_") or answer.status != 200:
                return answer.status, answer.read()
            return answer.status, next(line for line in answer if line.startswith(b"data:"))


def run(postgres: str | None, size: Size, subject: str, groups: Sequence[Group]) -> set[str]:
    """Send these groups of requests to a new worker, and return the routes that they went to."""
    print(f"\n{size.times} times the usual size: {subject}")
    with scratch_database(postgres) as url, serving(url, workers=1) as server:
        things, stopwatch = LargeThings(url, size), Stopwatch(server)
        with closing(things.backend):
            for group in groups:
                group(things, Send(stopwatch.measure))
        peak = server.worker_peak()
    longest, label = max(stopwatch.worst)
    what = f"Worst wait of {len(stopwatch.worst)} ({label})"
    verdict(what, longest, MAX_WAIT, at_most=True, unit=" s")
    verdict("The worker's peak memory", peak, MAX_MEGABYTES, at_most=True, unit=" MB")
    return stopwatch.routes


def main() -> None:
    names = [group.__name__ for groups in SUBJECTS.values() for group in groups]
    parser = arguments(__doc__)
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10], help="the sizes to try")
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="these groups")
    parser.add_argument("--games", type=int, help="in the large league, in place of 1,500 a time")
    options = parser.parse_args()
    left_out = OPERATIONS.keys() - CANNOT_GROW.keys()
    for times in options.times:
        size = Size(times, options.games or 1_500 * times)
        for subject, groups in SUBJECTS.items():
            if chosen := [group for group in groups if group.__name__ in options.only]:
                left_out -= run(options.postgres, size, subject, chosen)
    if left_out and options.only == names:
        routes = ", ".join(sorted(left_out))
        sys.exit(f"Give these routes a request in heaviest/, or list them in CANNOT_GROW: {routes}")


if __name__ == "__main__":
    main()
