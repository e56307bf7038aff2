"""What a long import costs another table, how soon a file is refused, and what a kill leaves.

One worker serves everything, so that the other table cannot be lucky.
"""

import io
import statistics
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import date, timedelta
from random import Random
from typing import Any

import openpyxl  # type: ignore[import-untyped]
from sqlalchemy import create_engine, text

from benchmarks.harness import Running, arguments, scratch_database, serving, verdict
from scorekeeper.service.leagues.staging import ABANDONED_AFTER
from scorekeeper.sheets.reading.readers.roster import MAX_NAMES
from scorekeeper.sheets.reading.rows import MAX_BYTES, MAX_ROWS
from scorekeeper.sheets.reading.workbook import MAX_UNPACKED_BYTES
from scorekeeper.store.connect import read_url

Rows = Iterator[list[Any]]
NAMES = ("Ada", "Ben", "Cy", "Di")
LONGEST_WAIT, LATEST_REFUSAL = 0.25, 2  # seconds


def final_scores(count: int) -> Rows:
    rng = Random(1)
    yield ["Date", "Home", "Away", "Home score", "Away score"]
    for row in range(count):
        teams = [f"Team {number}" for number in rng.sample(range(100), 2)]
        day = date(2000, 1, 1) + timedelta(row // 50)
        yield [day, *teams, rng.randint(500, 600), rng.randint(-200, 499)]


def hands(count: int) -> Rows:
    yield ["Hand", *(f"{name} {figure}" for name in NAMES for figure in ("bid", "tricks"))]
    for row in range(count):
        yield [row % 8 + 1, 3, 3, 3, 3, 4, 4, 3, 3]


def roster() -> Rows:
    yield ["Team", "Player"]
    yield from ([f"Team {row}", f"Player {row}"] for row in range(MAX_NAMES // 2))


def as_csv(rows: Rows) -> bytes:
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def as_xlsx(rows: Rows) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def vast_workbook() -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (MAX_UNPACKED_BYTES + 1))
    return file.getvalue()


def new_league(server: Running) -> tuple[str, str]:
    league = server.call("POST", "/v1/leagues", {"name": "Benchmark"})
    return f"/v1/leagues/{league['id']}", league["tokens"]["admin"]


def send(server: Running, league: tuple[str, str], file: bytes) -> Any:
    """Over a connection of its own."""
    return Running(server.process, server.port).call(
        "POST", f"{league[0]}/imports", file, league[1]
    )


def beside_a_table(server: Running, file: bytes) -> tuple[Future[Any], float, list[float]]:
    """The import, its seconds, and those of each write and read of a game meanwhile."""
    game = server.call("POST", "/v1/games", {"players": [{"name": name} for name in NAMES]})
    path, token = f"/v1/games/{game['id']}", game["tokens"]["score"]
    league, waits = new_league(server), list[float]()
    with ThreadPoolExecutor() as pool:
        began, job = time.monotonic(), pool.submit(send, server, league, file)
        while not (waits and job.done()):
            change = {"sides": [{"name": f"Us {len(waits)}"}]}
            for method, body in (("PATCH", change), ("GET", None)):
                asked = time.monotonic()
                server.call(method, path, body, token)
                waits.append(time.monotonic() - asked)
            wait([job], 0.2)
    return job, time.monotonic() - began, waits


def long_import(server: Running, label: str, file: bytes) -> None:
    job, seconds, waits = beside_a_table(server, file)
    cuts = statistics.quantiles(waits, n=100, method="inclusive")
    print(
        f"{label}: {job.result()['games_added']:,} games in {seconds:.1f} s, "
        f"worker at {max(server.worker_megabytes()):.0f} MB. {len(waits)} writes and reads "
        f"meanwhile: median {cuts[49] * 1000:.0f} ms, 99th centile {cuts[98] * 1000:.0f} ms"
    )
    verdict("  longest wait of another table", max(waits), LONGEST_WAIT, at_most=True, unit=" s")


def refusal(server: Running, label: str, file: bytes) -> None:
    job, seconds, waits = beside_a_table(server, file)
    if ": 413 " not in str(job.exception()):
        raise RuntimeError(f"{label} was not refused as too large.") from job.exception()
    verdict(f"Refusing {label}", seconds, LATEST_REFUSAL, at_most=True, unit=" s")
    verdict("  longest wait of another table", max(waits), LONGEST_WAIT, at_most=True, unit=" s")


def stored_rows(url: str) -> int:
    engine = create_engine(read_url(url))
    with engine.connect() as connection:
        rows: int = connection.execute(text("SELECT count(*) FROM league_games")).scalar_one()
    engine.dispose()
    return rows


def killed_import(url: str, file: bytes, rows: int) -> None:
    with ThreadPoolExecutor() as pool, serving(url, workers=1) as server:
        path, token = league = new_league(server)
        job = pool.submit(send, server, league, file)
        while stored_rows(url) < rows // 10 and not job.done():
            time.sleep(0.1)
    print(f"Killed an import with {stored_rows(url):,} rows written")
    with serving(url, workers=1) as server:
        seen = [server.call("GET", f"{path}/{part}", None, token) for part in ("games", "teams")]
    verdict("  games and teams to be seen", sum(len(s["items"]) for s in seen), 0, at_most=True)
    time.sleep(ABANDONED_AFTER)
    with serving(url, workers=1):
        deadline = time.monotonic() + 60
        while stored_rows(url) and time.monotonic() < deadline:
            time.sleep(0.5)
    verdict("  rows left after housekeeping", stored_rows(url), 0, at_most=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--rows", type=int, default=MAX_ROWS)
    asked = parser.parse_args()
    scores = as_csv(final_scores(asked.rows))
    long = {
        "CSV of final scores": scores,
        "XLSX of final scores": as_xlsx(final_scores(asked.rows)),
        "CSV of hands, a tenth as long": as_csv(hands(asked.rows // 10)),
        "The longest roster": as_csv(roster()),
    }
    oversize = {
        "a file past its size": b"x" * (MAX_BYTES + 1),
        "a CSV past its rows": as_csv(final_scores(MAX_ROWS + 1)),
        "an XLSX past its rows": as_xlsx(final_scores(MAX_ROWS + 1)),
        "an XLSX past its unpacked size": vast_workbook(),
    }
    with scratch_database(asked.postgres) as url, serving(url, workers=1) as server:
        for label, file in oversize.items():
            refusal(server, label, file)
        for label, file in long.items():
            long_import(server, label, file)
    with scratch_database(asked.postgres) as url:
        killed_import(url, scores, asked.rows)


if __name__ == "__main__":
    main()
