"""Reads and writes of a 12-hand game, beside bare Flask and a conventional app, in one run."""

import random
import statistics
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack

from benchmarks import conventional, workloads
from benchmarks.harness import Running, arguments, scratch_database, serving, verdict, wrk
from benchmarks.workloads import HANDS, store

BASELINE = (sys.executable, "-m", "benchmarks.baselines")
# Read and write as shares of bare Flask, and a read against the conventional app's.
TARGETS = {"SQLite": (0.66, 0.18, 7), "PostgreSQL": (0.38, 0.12, 3.5)}
MANY_GAMES = 100_000  # from here on, the targets are to hold within a fifth
MAX_WRITES = 2_500  # a second: enough are prepared that none is a retry
HOUSE_RULES = {
    "set_scoring": "minus_short",
    "failed_nil_tricks": "help_partner",
    "ten_bid_made": 200,
    "boston_bonus": 100,
    "double_bid_sets": True,
    "min_side_bid": 4,
    "min_table_bid": 10,
    "blind_min_bid": 6,
    "blind_min_deficit": 100,
    "floor": -10_000,
    "max_hands": 100,
    "sets_to_lose": 50,
}
WITH_RULES = f"a hand, {len(HOUSE_RULES)} house rules"


def measure(given: Namespace, url: str, stack: ExitStack) -> tuple[dict[str, list[float]], Running]:
    """Return each load's rates, and our server. The apps take turns, as the machine drifts."""
    seconds = given.seconds
    games = store(url, workloads.game(HANDS), given.games)
    random.Random(0).shuffle(games)
    ours = stack.enter_context(serving(url))
    conventional.fill(url, ours.call("GET", games[0].path, token=games[0].token), "token", 200)
    bare = stack.enter_context(serving(url, (*BASELINE, "bare")))
    usual = stack.enter_context(serving(url, (*BASELINE, "conventional")))
    bidden = workloads.game(HANDS)
    bidden["hands"][-1] = {"seats": [{"bid": 3}] * 4}

    def last_hands(rules: Mapping[str, object]) -> list[str]:
        unfinished = store(url, workloads.game(HANDS - 2, rules), MAX_WRITES * seconds // 3)
        return list(workloads.hand_writes(unfinished, range(HANDS - 1, HANDS + 2)))

    rates = defaultdict(list)
    for _ in range(given.rounds):
        writes = {
            "record a hand": last_hands({}),
            WITH_RULES: last_hands(HOUSE_RULES),
            "record a card": list(workloads.card_writes(store(url, bidden, 200 * seconds), HANDS)),
        }
        rates["bare Flask"].append(wrk(bare, ["GET /healthz none"], seconds))
        rates["read"].append(wrk(ours, workloads.reads(games), seconds))
        rates["read with gzip"].append(wrk(ours, workloads.reads(games), seconds, gzip=True))
        for label, requests in writes.items():
            rates[label].append(wrk(ours, requests, seconds, repeat=False))
        usual_reads = [f"GET /games/{number} token" for number in range(1, 201)]
        rates["conventional read"].append(wrk(usual, usual_reads, seconds))
    return rates, ours


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--games", type=int, default=1000, help="stored, and read at random")
    parser.add_argument("--seconds", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=9)
    given = parser.parse_args()
    name = "PostgreSQL" if given.postgres else "SQLite"
    with scratch_database(given.postgres) as url, ExitStack() as stack:
        rates, ours = measure(given, url, stack)
        memory = max(ours.worker_megabytes())

    def ratio(one: str, other: str) -> float:
        return statistics.median(a / b for a, b in zip(rates[one], rates[other], strict=True))

    print(f"{name}, {given.games:,} games; medians of {given.rounds} rounds of {given.seconds} s")
    for label, found in rates.items():
        spread = f"{min(found):,.0f} to {max(found):,.0f}"
        print(f"{label:<24} {statistics.median(found):7,.0f} a second ({spread})")
    share = 0.8 if given.games >= MANY_GAMES else 1
    read, write, against_conventional = (share * target for target in TARGETS[name])
    for label in ("read", "read with gzip"):
        verdict(f"{label.capitalize()}, as a share of bare Flask", ratio(label, "bare Flask"), read)
    verdict(
        "Read, against the conventional app",
        ratio("read", "conventional read"),
        against_conventional,
    )
    for label in (label for label in rates if label.startswith("record")):
        verdict(
            f"{label.capitalize()}, as a share of bare Flask", ratio(label, "bare Flask"), write
        )
    verdict("A hand with house rules, against one without", ratio(WITH_RULES, "record a hand"), 0.9)
    verdict("The largest worker", memory, 100, at_most=True, unit=" MB")


if __name__ == "__main__":
    main()
