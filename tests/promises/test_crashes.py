"""kill -9 of the whole server in the middle of writes, again and again."""

from tests.promises.hall import Hall
from tests.support.server import Server

KILLS = 5


def test_every_acknowledged_write_is_there_once_after_each_kill(new_database):
    # Nothing else has the database open, so each start has to recover it.
    url, hall = new_database(), Hall(12)
    for _ in range(KILLS):
        with Server(url, rate_limit="off") as server, hall.playing(server):
            hall.wait_for("acknowledged", 4)
            server.kill()
    assert hall.total("unanswered") > 0
    assert hall.total("turned_away") == 0
    with Server(url, workers=1) as server:
        hall.check_kept_once(server)
