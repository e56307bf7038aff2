"""Hands recorded a second on SQLite, with 5 ms added to each fsync. Needs Linux and cc."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks import workloads
from benchmarks.harness import CONNECTIONS, scratch_database, serving, wrk
from benchmarks.workloads import HANDS, store

SECONDS, ONE_BY_ONE = 8, 200


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder, scratch_database() as url:
        library, source = f"{folder}/slow_fsync.so", Path(__file__).with_name("slow_fsync.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        games = store(url, workloads.game(HANDS - 2), 6000)
        writes = list(workloads.hand_writes(games[ONE_BY_ONE:], range(HANDS - 1, HANDS + 2)))
        with serving(url, environment={"LD_PRELOAD": library}) as server:
            began = time.perf_counter()
            for path, token in games[:ONE_BY_ONE]:
                server.call("PUT", f"{path}/hands/{HANDS - 1}", workloads.hand(1), token)
            alone = ONE_BY_ONE / (time.perf_counter() - began)
            together = wrk(server, writes, SECONDS, repeat=False)
    print(f"One writer, with a commit for each hand: {alone:,.0f} a second")
    print(f"{CONNECTIONS} writers, sharing commits: {together:,.0f} a second")


if __name__ == "__main__":
    main()
