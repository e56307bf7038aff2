"""A hall of tables that write as fast as they can, and remember what was acknowledged."""

import http.client
import subprocess
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from tests.support.client import GameApi, ok, players, totals
from tests.support.phones import ENDLESS, EVEN_HAND, Remote, history, through, unavailable, verified
from tests.support.server import until

HANDS_IN_A_GAME = 6


def describe_stall(server):
    """The state of the server's processes, sockets and log."""
    everything = ["ps", "-A", "-o", "pgid=,pid=,stat=,wchan=,time="]
    processes = subprocess.check_output(everything, text=True).splitlines()
    tcp = Path("/proc/net/tcp")
    sockets = tcp.read_text().splitlines() if tcp.exists() else []
    return "\n".join(
        [
            f"A write timed out. The server's exit code is {server.process.poll()}.",
            *(line for line in processes if int(line.split()[0]) == server.process.pid),
            *(line for line in sockets if f":{server.port:04X} " in line and " 06 " not in line),
            *server.log()[-20:],
        ]
    )


class Table:
    """Plays game after game. A write that was not acknowledged is sent again, with the same key."""

    def __init__(self):
        self.games = []
        self.hands = 0  # acknowledged, in the last of the games
        self.acknowledged = self.turned_away = self.unanswered = 0
        self.key = str(uuid.uuid4())

    def write(self, server):
        begins = not self.games or self.hands == HANDS_IN_A_GAME
        if begins:
            body = {"players": players(), "rules": ENDLESS}
            answer = Remote(server).post("/v1/games", body, key=self.key)
        else:
            game = through(server, self.games[-1])
            answer = game.put(f"/hands/{self.hands + 1}", EVEN_HAND, key=self.key)
        if answer.status_code == 503:
            unavailable(answer)
            self.turned_away += 1
            return
        assert answer.status_code in (200, 201), answer.text
        if begins:
            self.games.append(GameApi(Remote(server), answer.json))
        self.hands = 0 if begins else self.hands + 1
        self.key, self.acknowledged = str(uuid.uuid4()), self.acknowledged + 1

    def play(self, server, stop, pause):
        while not stop.wait(pause):
            before = self.acknowledged
            try:
                self.write(server)
            except TimeoutError:
                # A server that is killed resets its connections. Silence is a stall.
                raise AssertionError(describe_stall(server)) from None
            except (OSError, http.client.HTTPException):
                self.unanswered += 1
                return
            if self.acknowledged == before:
                stop.wait(0.05)

    def hands_by_game(self):
        return dict.fromkeys(self.games, HANDS_IN_A_GAME) | {self.games[-1]: self.hands}


class Hall:
    def __init__(self, tables):
        self.tables = [Table() for _ in range(tables)]

    def total(self, counter):
        return sum(getattr(table, counter) for table in self.tables)

    @contextmanager
    def playing(self, *servers, pause=0):
        """The tables are shared out among the servers."""
        stop = threading.Event()
        with ThreadPoolExecutor(len(self.tables)) as pool:
            self._playing = [
                pool.submit(table.play, servers[number % len(servers)], stop, pause)
                for number, table in enumerate(self.tables)
            ]
            try:
                yield
            finally:
                stop.set()
        for table in self._playing:
            table.result()

    def wait_for(self, counter, more=1):
        """Until that counter of every table has risen by `more`."""
        goals = {table: getattr(table, counter) + more for table in self.tables}

        def reached():
            for table in self._playing:
                assert not table.done(), table.result() or "a table got no answer"
            return all(getattr(table, counter) >= goal for table, goal in goals.items())

        until(reached, 60)

    def check_kept_once(self, server, other_games=0):
        """Each table first repeats the write whose fate it may not know."""
        for table in self.tables:
            before = table.acknowledged
            table.write(server)
            assert table.acknowledged == before + 1
            for played, hands in table.hands_by_game().items():
                game = through(server, played)
                assert totals(ok(game.get(""))) == [70 * hands, 60 * hands]
                assert [event.get("hand") for event in history(game)] == [
                    None,
                    *range(1, hands + 1),
                ]
        games = other_games + sum(len(table.games) for table in self.tables)
        assert f"Verified {games} logs." in verified(server.database_url)
