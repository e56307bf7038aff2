"""Open streams: their memory, the time from a write to every phone, and the time to stop."""

import asyncio
import gc
import json
import math
import re
import statistics
import subprocess
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from benchmarks import workloads
from benchmarks.harness import HOST, WORKERS, Running, arguments, scratch_database, serving, verdict
from benchmarks.workloads import HANDS, Stored
from scorekeeper.server.master import allow_open_files

WRITERS, OPENED_AT_ONCE, PATIENCE = 16, 50, 30
_EVENT_ID = re.compile(rb"\nid: (\d+)\n")


class Phone(asyncio.Protocol):
    """Notes when each version of one game has arrived whole."""

    def __init__(self, game: Stored) -> None:
        self.game, self.ended, self.was_refused = game, False, False
        self.arrivals: dict[int, float] = {}
        self._unread = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        self._transport = transport
        transport.write(request("GET", self.game, "/stream?since=0"))

    def data_received(self, data: bytes) -> None:
        if data.startswith(b"HTTP/1.1 503"):
            self.was_refused = True
            self._transport.close()
        *events, self._unread = (self._unread + data).split(b"\n\n")
        for found in filter(None, map(_EVENT_ID.search, events)):
            self.arrivals[int(found[1])] = time.perf_counter()
        self.ended = self._unread.endswith(b"\r\n0\r\n\r\n")

    def had(self, version: int) -> float | None:
        """When it first had this version or a later one."""
        return next((at for seen, at in self.arrivals.items() if seen >= version), None)


def request(method: str, game: Stored, path: str, body: bytes = b"") -> bytes:
    head = f"{method} {game.path}{path} HTTP/1.1\r\nHost: {HOST}\r\n"
    head += f"Authorization: Bearer {game.token}\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


async def until(condition: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise RuntimeError(f"Waited {PATIENCE} s for {what}.")
        await asyncio.sleep(0.02)


async def open_streams(port: int, phones: list[Phone]) -> None:
    slots = asyncio.Semaphore(OPENED_AT_ONCE)

    async def connect(phone: Phone) -> None:
        """Connect until a worker has room, as a phone would. The kernel picks one at random."""
        async with slots:
            while not phone.arrivals:
                phone.was_refused = False
                await asyncio.get_running_loop().create_connection(lambda: phone, HOST, port)
                await until(lambda: bool(phone.arrivals) or phone.was_refused, "a first event")

    await asyncio.gather(*map(connect, phones))


async def write_hands(port: int, writes: list[tuple[Stored, int, float]]) -> None:
    """Each is a game, the version to make, and when to send it."""
    reader, writer = await asyncio.open_connection(HOST, port)
    for game, version, due in writes:
        await asyncio.sleep(due - time.perf_counter())
        number = HANDS + version - 1
        body = json.dumps(workloads.hand(number)).encode()
        writer.write(request("PUT", game, f"/hands/{number}", body))
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", head)
        if not (length and head.startswith(b"HTTP/1.1 200")):
            raise RuntimeError(f"A write failed: {head!r}")
        await reader.readexactly(int(length[1]))
    writer.close()


async def delays(
    port: int, phones: dict[Stored, list[Phone]], rate: int, seconds: int
) -> list[float]:
    """From when a write was due, so that a server that falls behind cannot hide it."""
    games, start = list(phones), time.perf_counter() + 0.5
    writes = [
        (games[n % len(games)], 2 + n // len(games), start + n / rate)
        for n in range(rate * seconds)
    ]
    # One game's writes share a connection, and so keep their order.
    lanes = [set(games[lane::WRITERS]) for lane in range(WRITERS)]
    await asyncio.gather(
        *(write_hands(port, [w for w in writes if w[0] in lane]) for lane in lanes)
    )
    owed = [(phone, version, due) for game, version, due in writes for phone in phones[game]]
    await until(lambda: all(phone.had(version) for phone, version, _ in owed), "every event")
    return [1000 * ((phone.had(version) or 0) - due) for phone, version, due in owed]


def megabytes(server: Running) -> tuple[float, float]:
    """Of all its processes: with what they share counted once, and counted in each. Needs Linux."""
    master = str(server.process.pid)
    workers = subprocess.check_output(["pgrep", "-P", master], text=True).split()
    reports = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (master, *workers)]
    private, shared = (
        [sum(map(int, re.findall(rf"{kind}_(?:Clean|Dirty): +(\d+)", text))) for text in reports]
        for kind in ("Private", "Shared")
    )
    return (sum(private) + max(shared)) / 1024, (sum(private) + sum(shared)) / 1024


async def measure(server: Running, games: list[Stored], given: Namespace) -> None:
    every = [Phone(games[n % len(games)]) for n in range(given.streams)]
    phones = {game: every[n :: len(games)] for n, game in enumerate(games)}
    await open_streams(server.port, every)
    gc.disable()  # a pause in this process would be counted against the server
    found = await delays(server.port, phones, given.rate, given.seconds)
    memory, resident = megabytes(server)
    if any(phone.ended for phone in every):
        raise RuntimeError("A stream ended early.")
    began = time.perf_counter()
    server.process.terminate()
    await until(lambda: server.process.poll() is not None, "the server to stop")
    stopping = time.perf_counter() - began
    await asyncio.sleep(1)  # for the last of them to be read
    cut_off = sum(not phone.ended for phone in every)
    print(
        f"{len(found):,} events: median {statistics.median(found):.1f} ms, most {max(found):.1f} ms"
    )
    print(f"With shared pages counted again in each process, memory is {resident:.0f} MB")
    verdict("Memory of the master and its workers", memory, 600, at_most=True, unit=" MB")
    p99 = statistics.quantiles(found, n=100)[98]
    verdict("From a write to a phone, 99th percentile", p99, 100, at_most=True, unit=" ms")
    verdict("Stopping", stopping, 5, at_most=True, unit=" s")
    verdict("Streams that were cut off by the stop, not ended", cut_off, 0, at_most=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--streams", type=int, default=10_000)
    parser.add_argument(
        "--games", type=int, default=2500, help="among which the streams are shared"
    )
    parser.add_argument("--rate", type=int, default=50, help="writes a second")
    parser.add_argument("--seconds", type=int, default=20)
    given = parser.parse_args()
    allow_open_files(given.streams + 256)
    name = "PostgreSQL" if given.postgres else "SQLite"
    print(
        f"{name}, {given.streams:,} streams of {given.games:,} games, {given.rate} writes a second"
    )
    limit = {"SCOREKEEPER_MAX_STREAMS": str(math.ceil(given.streams / WORKERS))}
    with scratch_database(given.postgres) as url:
        games = workloads.store(url, workloads.game(HANDS), given.games)
        with serving(url, environment=limit) as server:
            asyncio.run(measure(server, games, given))


if __name__ == "__main__":
    main()
