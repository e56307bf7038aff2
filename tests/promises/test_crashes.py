"""kill -9 of the whole server in the middle of writes, again and again."""

import http.client
import uuid
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import GameApi, ok, players, totals
from tests.support.phones import ENDLESS, EVEN_HAND, Remote, history, through, verified
from tests.support.server import Server, until

KILLS, TABLES, WRITES_BETWEEN_KILLS = 5, 12, 100
HANDS_IN_A_GAME = 6


class Table:
    """Plays game after game. A write that got no answer is sent again, with the same key."""

    def __init__(self):
        self.games = []
        self.hands = 0  # acknowledged, in the last of the games
        self.acknowledged = 0
        self.key = str(uuid.uuid4())

    def write(self, server):
        if not self.games or self.hands == HANDS_IN_A_GAME:
            body = {"players": players(), "rules": ENDLESS}
            answer = Remote(server).post("/v1/games", body, key=self.key)
            assert answer.status_code in (200, 201), answer.text
            self.games.append(GameApi(Remote(server), answer.json))
            self.hands = 0
        else:
            game = through(server, self.games[-1])
            ok(game.put(f"/hands/{self.hands + 1}", EVEN_HAND, key=self.key))
            self.hands += 1
        self.key, self.acknowledged = str(uuid.uuid4()), self.acknowledged + 1

    def play_until_killed(self, server):
        try:
            while True:
                self.write(server)
        except (OSError, http.client.HTTPException):
            return

    def check_kept(self, api):
        for played in self.games:
            game = GameApi(api, played.created)
            hands = self.hands if played is self.games[-1] else HANDS_IN_A_GAME
            assert totals(game.read()) == [70 * hands, 60 * hands]
            assert [event.get("hand") for event in history(game)] == [None, *range(1, hands + 1)]


def kill_under_load(server, tables):
    enough = sum(table.acknowledged for table in tables) + WRITES_BETWEEN_KILLS
    with ThreadPoolExecutor(len(tables)) as pool:
        playing = [pool.submit(table.play_until_killed, server) for table in tables]
        try:
            until(
                lambda: (
                    sum(table.acknowledged for table in tables) >= enough
                    or any(table.done() for table in playing)
                )
            )
            stopped_early = any(table.done() for table in playing)
        finally:
            server.kill()
    for table in playing:
        table.result()
    assert not stopped_early, server.output


def test_every_acknowledged_write_is_there_once_after_each_kill(new_database, make_api):
    # Nothing else has the database open, so each start has to recover it.
    url, tables = new_database(), [Table() for _ in range(TABLES)]
    for _ in range(KILLS):
        with Server(url, rate_limit="off") as server:
            kill_under_load(server, tables)
    with Server(url, workers=1) as server:
        for table in tables:
            table.write(server)
        for table in tables:
            table.check_kept(Remote(server))
    with make_api(url).app.extensions["scorekeeper"].database.reading() as connection:
        stored = connection.exec_driver_sql("SELECT count(*) FROM games").scalar()
    assert stored == sum(len(table.games) for table in tables)
    verified(url)
