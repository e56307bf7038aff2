"""The heaviest requests about a game."""

from msgspec import json

from benchmarks import workloads
from benchmarks.heaviest.sending import CORRECT, PAGE, Send
from benchmarks.large_things import Json, LargeThings
from scorekeeper.api.request import MAX_JSON_BYTES
from scorekeeper.api.schemas.batch import MAX_WRITES
from scorekeeper.rules.house_rules import MAX_HANDS
from scorekeeper.service.games.rematches import MAX_SERIES_GAMES
from scorekeeper.store.games import MAX_CACHED_BYTES

RANKS = "AKQJT98765432"


def largest_game(things: LargeThings, send: Send) -> None:
    made, number = things.largest_game()
    send = send.to(made.token, game_id=made.id, hand=number, seat=0, ruling=1, play=1)
    for route in ("get_game", "stream_game", "export_score_sheet", "get_game_chart"):
        send(route)
    send("get_hand", hand=1)
    send("list_events", query=PAGE)
    send("get_game_tokens")
    send("change_game", {"rules": {"nil_points": 50}}, about="new rules")
    send("undo")
    send("put_ruling", {"kind": "points", "side": 1, "points": 2}, CORRECT, hand=1)
    send("get_game", query=f"since={number}", about="every hand changed")
    send("withdraw_ruling", hand=1)
    send("put_substitution", {"name": "Eve"}, hand=1)
    send("withdraw_substitution", hand=1)
    send("delete_hand", hand=1)
    _referee_a_hand(send, leader=(number - 1) % 4)
    path = f"/v1/games/{made.id}/hands/{number + 1}/bids"
    writes = [
        {"method": "PUT", "path": f"{path}/{(number + n) % 4}", "body": {"bid": 3}} for n in (0, 1)
    ]
    send("send_batch", {"writes": writes})
    send("change_game", {"status": "abandoned"})
    send("start_rematch", {"carry_links": True})
    send("follow_rematch")
    send("get_series")
    send("rotate_game_tokens", {"roles": ["watch"]})
    code = json.decode(send("create_game_code", {"role": "watch"}))["code"]
    send("join", {"code": code})
    send("delete_game")

    made, number = things.largest_game(is_for_two=True)
    send = send.to(made.token, game_id=made.id, hand=number, draw=1)
    send("put_draw", {"seat": (number - 1) % 2, "kept": "AS", "discarded": "2C"})
    send("rewind_draws")

    made, _ = things.largest_game(is_for_two=True, most_bytes=MAX_CACHED_BYTES)
    send, about = send.to(made.token, game_id=made.id), "the largest row"
    send("change_game", {"rules": {"nil_points": 50}}, about=about)
    send("start_rematch", {"carry_links": True}, about=about)


def _referee_a_hand(send: Send, leader: int) -> None:
    """Play the start of a hand in which each seat holds one suit, and throw it in."""
    send("put_cards", {"cards": [f"{rank}H" for rank in RANKS]}, seat=leader)
    send("get_cards", seat=leader)
    send("put_bid", {"kind": "nil"}, seat=leader)
    send("put_hand", {"seats": [{"bid": 0 if seat == leader else 3} for seat in range(4)]})
    send("put_pass", {"cards": ["AH", "KH"]}, seat=leader)
    send("delete_pass", seat=leader)
    send("put_play", {"seat": leader, "card": "QH", "stands": True})
    send("put_trick", {"cards": ["QH", "2D", "2C", "2S"], "stands": True}, trick=1)
    send("rewind_plays")
    send("delete_cards", seat=leader)
    send("claim_misdeal", seat=leader)


def long_games(things: LargeThings, send: Send) -> None:
    size = things.size
    most = workloads.game(size.up_to(MAX_HANDS))
    for route in ("create_game", "score_game"):
        send(route, with_rulings(most), about="the largest body")
    for about, item in (("numbers", b"0,"), ("lists", b"[],"), ("objects", b"{},")):
        body = b'{"hands":[%s0]}' % (item * (size.up_to(MAX_JSON_BYTES - 20) // len(item)))
        send("create_game", body, about=f"a body of {about}", refused=True)

    made = things.game(workloads.game(1))
    path = f"/v1/games/{made.id}/hands/1?{CORRECT}"
    writes = [
        {"method": "PUT", "path": path, "body": workloads.hand(n + 2)}
        for n in range(size.up_to(MAX_WRITES))
    ]
    batch = {"base_version": 1, "writes": writes}
    send.to(made.token)("send_batch", batch, game_id=made.id, about="the most writes")

    made = things.longest_history()
    history = send.to(made.token, game_id=made.id)
    write = {"method": "PUT", "path": f"/v1/games/{made.id}/hands/2?{CORRECT}"}
    batch = {"base_version": 1, "writes": [write | {"body": workloads.hand(1)}]}
    history("send_batch", batch, about="the oldest base")
    history("list_events", query=PAGE, about="the longest history")
    history("delete_game", about="the longest history")

    made = things.longest_series(size.up_to(MAX_SERIES_GAMES))
    send.to(made.token)("get_series", game_id=made.id, about="the longest")
    for route in ("list_presets", "list_rules", "get_openapi"):
        send(route)


def with_rulings(game: Json) -> Json:
    """Give each of a game's hands the most rulings, which with the most hands fills a body."""
    rulings = [{"kind": "points", "side": 0, "points": 1, "note": "n" * 40}] * 20
    return game | {"hands": [hand | {"rulings": rulings} for hand in game["hands"]]}
