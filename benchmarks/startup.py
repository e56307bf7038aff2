"""How long `scorekeeper serve` takes from its start to its first answer."""

import os
import statistics
import subprocess
import time
from contextlib import suppress

from benchmarks.harness import (
    HOST,
    ROOT,
    SCOREKEEPER,
    WORKERS,
    Running,
    arguments,
    scratch_database,
    verdict,
)
from scorekeeper.server.master import free_port

ROUNDS = 5
TARGET_SECONDS = 1.5


def seconds_to_first_answer(database_url: str) -> float:
    """Start a server, and time it until it answers /readyz, which reads the database."""
    port = free_port(HOST, 0)
    environment = {**os.environ, "SCOREKEEPER_DATABASE_URL": database_url}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [*SCOREKEEPER, "--port", str(port), "--workers", str(WORKERS)]
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=quiet, stderr=quiet) as server:
        try:
            while server.poll() is None:
                with suppress(ConnectionError):
                    Running(server, port).call("GET", "/readyz")
                    return time.perf_counter() - began
                time.sleep(0.01)
        finally:
            server.terminate()
    raise RuntimeError("The server did not start.")


def main() -> None:
    postgres = arguments(__doc__).parse_args().postgres
    first, later = [], []
    for _ in range(ROUNDS):
        with scratch_database(postgres) as url:
            first.append(seconds_to_first_answer(url))
            later.append(seconds_to_first_answer(url))
    for label, times in (("a new database", first), ("an existing database", later)):
        median = statistics.median(times)
        verdict(f"Start to first answer, {label}", median, TARGET_SECONDS, at_most=True, unit=" s")


if __name__ == "__main__":
    main()
