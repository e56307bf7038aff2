"""Servers that share nothing but a database, and a PostgreSQL that restarts beneath them."""

from contextlib import ExitStack, contextmanager

from tests.promises.hall import Hall
from tests.support.client import ok, players, totals
from tests.support.phones import EVEN_HAND, Remote, follow, through, unavailable
from tests.support.server import Server


@contextmanager
def servers_on(url, count):
    """They start at the same moment."""
    with ExitStack() as stack:
        starting = [stack.push(Server(url, workers=1, rate_limit="off")) for _ in range(count)]
        servers = [server.__enter__() for server in starting]
        yield servers
        for server in servers:
            assert "Traceback" not in server.output


def test_four_servers_start_on_an_empty_database_and_each_sees_the_others_writes(new_database):
    with servers_on(new_database(migrated=False), 4) as servers, ExitStack() as stack:
        game = Remote(servers[0]).game()
        streams = [stack.enter_context(follow(server, game)) for server in servers]
        assert {stream.next_event()["id"] for stream in streams} == {"1"}
        for number, server in enumerate(servers, 1):
            played = ok(through(server, game).put(f"/hands/{number}", EVEN_HAND))
            assert [stream.next_event()["data"] for stream in streams] == [played] * 4
    assert totals(played) == [280, 240]


def test_servers_answer_503_while_the_database_is_down_and_recover_by_themselves(cluster):
    with servers_on(cluster.url, 2) as (writer, reader):
        game = Remote(writer).game()
        with follow(reader, game) as stream:
            assert stream.next_event()["id"] == "1"
            for number, mode in enumerate(("fast", "immediate"), 1):
                cluster.stop(mode)
                for server in (writer, reader):
                    check_unavailable(through(server, game), number)
                cluster.start()
                # At once: the reader's server may not be listening yet, and must catch up.
                played = ok(game.put(f"/hands/{number}", EVEN_HAND))
                assert stream.next_event()["data"] == played
                ok(Remote(reader).get("/readyz"))
            cluster.stop()
            cluster.start()
            # No request came meanwhile to find out that the pool's connections are dead.
            ok(game.post("/tokens", {"roles": ["watch"]}, key="k"))
            assert stream.next_event() is None


def check_unavailable(game, number):
    ok(game.api.get("/healthz"))
    unavailable(game.api.get("/readyz"))
    unavailable(game.api.post("/v1/games", {"players": players()}))
    unavailable(game.get(""))
    unavailable(game.get("/stream"))
    unavailable(game.put(f"/hands/{number}", EVEN_HAND))


def test_an_app_that_starts_while_the_database_is_down_serves_once_it_is_up(cluster, make_api):
    game = make_api(cluster.url).game()
    cluster.stop()
    late = make_api(cluster.url)
    unavailable(late.get(game.path, token=game.token))
    cluster.start()
    ok(late.get(game.path, token=game.token))


def test_a_database_that_crashes_under_load_loses_and_repeats_nothing(cluster):
    hall = Hall(12)
    with servers_on(cluster.url, 2) as servers:
        with hall.playing(*servers):
            for _ in range(2):
                hall.wait_for("acknowledged", 3)
                cluster.stop("immediate")
                hall.wait_for("turned_away")
                cluster.start()
            hall.wait_for("acknowledged")
        hall.check_kept_once(servers[0])
