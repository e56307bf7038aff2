"""The bytes that a game costs a phone and the disk, when each bid is sent alone."""

import gzip
import http.client
import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from sqlalchemy import make_url

from benchmarks import workloads
from benchmarks.harness import HOST, Running, arguments, scratch_database, serving, verdict
from benchmarks.workloads import HANDS, Stored

LONG_GAME_HANDS = 40
GAMES_ON_DISK = 40  # enough that pages which are partly empty count fairly
TABLES = "('games', 'events')"


def writes(hands: int) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each hand's four bids in turn, and then its tricks."""
    for number in range(1, hands + 1):
        seats = workloads.hand(number)["seats"]
        for seat in ((number - 1 + turn) % 4 for turn in range(4)):
            yield f"/hands/{number}/bids/{seat}", {"bid": seats[seat]["bid"]}
        yield f"/hands/{number}", {"seats": [{"tricks": seat["tricks"]} for seat in seats]}


def start(server: Running) -> Stored:
    made = server.call("POST", "/v1/games", workloads.game(0))
    return Stored(f"/v1/games/{made['id']}", made["tokens"]["score"])


def play(server: Running, hands: int, with_gzip: bool, with_since: bool) -> tuple[list[int], int]:
    """Play a game. Return the size of each answer's body, and of all that one watcher received."""
    game, sizes = start(server), []
    headers = {"Accept-Encoding": "gzip" if with_gzip else "identity"}
    with closing(http.client.HTTPConnection(HOST, server.port, timeout=30)) as watcher:
        address = f"{game.path}/stream{'?since=0' if with_since else ''}"
        watcher.request("GET", address, headers={"Authorization": f"Bearer {game.token}"})
        stream = watcher.getresponse()
        watched = read_event(stream, 1)
        for version, (path, body) in enumerate(writes(hands), 1):
            address = game.path + path + (f"?since={version}" if with_since else "")
            status, sent = server.send("PUT", address, body, game.token, headers)
            answer = json.loads(gzip.decompress(sent) if with_gzip else sent)
            if (status, answer.get("version")) != (200, version + 1):
                raise RuntimeError(f"PUT {path}: {answer}")
            sizes.append(len(sent))
            watched += read_event(stream, version + 1)  # so that it skips no version
    return sizes, watched


def read_event(stream: http.client.HTTPResponse, version: int) -> int:
    """Read to the end of this version's event, and return how many bytes that took."""
    text = b""
    while not re.search(rb"id: %d\ndata: .*\n\n" % version, text):
        if not (line := stream.readline()):
            raise RuntimeError("The stream ended early.")
        text += line
    return len(text)


def bytes_on_disk(database_url: str) -> int:
    """Return the size of the pages that hold the games and their events, with their indexes."""
    if database_url.startswith("sqlite"):
        query = f"""SELECT sum(pgsize) FROM dbstat JOIN sqlite_master USING (name)
                    WHERE tbl_name IN {TABLES}"""
        with closing(sqlite3.connect(str(make_url(database_url).database))) as file:
            return int(file.execute(query).fetchone()[0])
    import psycopg

    with psycopg.connect(database_url, autocommit=True) as connection:
        connection.execute("VACUUM FULL")  # the space of old row versions is used again
        query = f"SELECT sum(pg_total_relation_size(oid)) FROM pg_class WHERE relname IN {TABLES}"
        return int(connection.execute(query).fetchall()[0][0])


def main() -> None:
    postgres = arguments(__doc__).parse_args().postgres
    with scratch_database(postgres) as url, serving(url, workers=1) as server:
        games = [start(server) for _ in range(GAMES_ON_DISK)]
        for path, body in writes(HANDS):
            for game in games:
                server.call("PUT", game.path + path, body, game.token)
        on_disk = bytes_on_disk(url) / GAMES_ON_DISK
        for label, with_gzip, with_since in (
            ("neither", False, False),
            ("gzip alone", True, False),
            ("since alone", False, True),
            ("both", True, True),
        ):
            sizes, watched = play(server, HANDS, with_gzip, with_since)
            late_bid = max(play(server, LONG_GAME_HANDS, with_gzip, with_since)[0][-5:-1])
            print(
                f"With {label}: answers {sum(sizes):,} bytes, a bid in hand {LONG_GAME_HANDS} "
                f"{late_bid:,}, a watcher {watched:,}"
            )
    verdict(f"The answers of a {HANDS}-hand game", sum(sizes) / 1000, 40, at_most=True, unit=" KB")
    verdict(f"The answer to a bid in hand {LONG_GAME_HANDS}", late_bid, 1000, True, unit=" bytes")
    verdict("One watcher of that game", watched / 1000, 100, at_most=True, unit=" KB")
    verdict("That game on disk, with its history", on_disk / 1000, 25, at_most=True, unit=" KB")


if __name__ == "__main__":
    main()
