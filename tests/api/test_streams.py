from tests.support.client import ok, seats, totals


def follow(server, game, role="watch", **headers):
    return server.stream(f"{game.path}/stream?token={game.tokens[role]}", headers)


def test_a_stream_gives_the_game_at_once_and_then_each_change(server, game):
    with follow(server, game) as stream:
        assert stream.response.headers["Content-Type"] == "text/event-stream"
        assert stream.next_event() == {"event": "game", "id": "1", "data": game.read()}
        game.play(1, "3 nil 3 5", "4 0 4 5")
        event = stream.next_event()
    assert (event["id"], totals(event["data"])) == ("2", [62, 150])


def test_rotation_closes_the_streams_of_that_token_alone(server, game):
    by_score = {"Authorization": f"Bearer {game.token}"}
    with (
        follow(server, game) as watching,
        server.stream(f"{game.path}/stream", by_score) as scoring,
    ):
        assert watching.next_event()["id"] == scoring.next_event()["id"] == "1"
        ok(game.post("/tokens", {"roles": ["watch"]}, key="k"))
        assert watching.next_event() is None
        ok(game.put("/hands/1", seats("3 3 3 3")))
        assert scoring.next_event()["id"] == "2"
