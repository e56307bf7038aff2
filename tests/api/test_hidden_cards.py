"""Unplayed cards reach nobody but their seat and the scorer."""

import re

import pytest

from scorekeeper.rules.cards import card_name
from tests.support.card_sheet import DEAL, TRICKS, swapped
from tests.support.client import ok

H = "/hands/1"
CODE = re.compile(r"(?<![\w-])[2-9TJQKA][CDHS](?![\w-])")
PACK = " ".join(DEAL).split()


def cards(text):
    return {"cards": text.split()}


def cards_in(text):
    """Every card that a text gives, by its code or by its name."""
    return CODE.findall(text) + [card for card in PACK if card_name(card) in text]


def read_paths(game):
    """Every GET under a game, so that a route added later is searched too."""
    for rule in game.app.url_map.iter_rules():
        prefix, _, rest = rule.rule.partition("<id:game_id>")
        if "GET" in rule.methods and prefix == "/v1/games/" and rest != "/stream":
            path = re.sub(r"<number:hand>", "1", rest)
            yield from {re.sub(r"<[^>]+>", str(number), path) for number in range(4)}


def everything_read(game, token, server):
    texts = {path: game.get(path, token=token).text for path in read_paths(game)}
    assert {"", H, "/events", f"{H}/cards/1"} <= texts.keys()
    assert "next" not in ok(game.get("/events", token=token)), "the history has a second page"
    with server.stream(f"{game.path}/stream", {"Authorization": f"Bearer {token}"}) as stream:
        texts["/stream"] = str(stream.next_event())
    return texts


def with_passes(api):
    game = api.game(rules={"nil_pass": 1})
    game.play(1, "nil 3 3 3")
    ok(game.put(f"{H}/cards/1", cards(DEAL[2])))
    ok(game.correct(f"{H}/cards/1", cards(DEAL[1])))
    for seat in (0, 2, 3):
        ok(game.put(f"{H}/cards/{seat}", cards(DEAL[seat])))
    ok(game.put(f"{H}/passes/0", cards("AS")))
    ok(game.put(f"{H}/passes/2", cards("2D")))
    ok(game.put(f"{H}/tricks/1", {**cards("AH 4C 5H 6H"), "stands": True}))
    ok(game.put(f"{H}/plays/5", {"seat": 0, "card": "AD"}))
    ok(game.delete(f"{H}/cards/3", version=game.version))
    ok(game.undo())
    return game, "AH 4C 5H 6H AD", [f"{DEAL[0]} 2D", DEAL[1], f"{DEAL[2]} AS", DEAL[3]]


def claimed(api):
    game, played, own = with_passes(api)
    game.play(1, "- - - -", "1 4 4 4")
    return game, played, own


def with_a_draft(api):
    game = api.game(2)
    for k, (kept, discarded) in enumerate([("AS", "2C"), ("KS", "3C"), ("AH", "4C")], 1):
        ok(game.put(f"{H}/draws/{k}", {"seat": 1 - k % 2, "kept": kept, "discarded": discarded}))
    return game, "", ["AS 2C AH 4C", "KS 3C"]


def before_the_dummy_is_turned_up(api):
    game = api.game(3, variant="three_player_dummy")
    game.play(1, "7 5 5")
    for seat in range(4):
        ok(game.put(f"{H}/cards/{seat}", cards(DEAL[seat])))
    return game, "", DEAL[:3]


@pytest.mark.parametrize(
    "table", [with_passes, claimed, with_a_draft, before_the_dummy_is_turned_up]
)
def test_no_read_event_or_stream_shows_an_unplayed_card(api, server, table):
    game, played, own = table(api)
    allowed = {game.tokens["watch"]: {}}
    allowed[game.token] = {f"{H}/cards/{seat}": " ".join(PACK) for seat in range(4)}
    for seat, token in enumerate(game.tokens["seats"]):
        allowed[token] = {f"{H}/cards/{seat}": own[seat]}
        assert cards_in(game.get(f"{H}/cards/{seat}", token=token).text), "the search is blind"
    for token, private in allowed.items():
        for path, text in everything_read(game, token, server).items():
            assert set(cards_in(text)) <= {*played.split(), *private.get(path, "").split()}, path


def test_no_refusal_names_an_unplayed_card_even_to_the_scorer(api):
    game, played, _ = with_passes(api)
    attempts = [
        *((f"{H}/plays/6", {"seat": 1, "card": card}) for card in ("KS", "QD", "AD", "BJ")),
        (f"{H}/plays/6", {"seat": 2, "card": "QD"}),
        (f"{H}/plays/2", {"seat": 1, "card": "KH"}),
        (f"{H}/tricks/2", cards("AD KD QS JD")),
        (f"{H}/cards/1", cards(DEAL[3])),
        (f"{H}/cards/1", cards(swapped(DEAL[1], "2H", "KS"))),
        (f"{H}/cards/1?correct=true", cards(swapped(DEAL[1], "4C", "JC"))),
        (f"{H}/passes/0", cards("7S")),
        (f"{H}/passes/0?correct=true", cards("KS")),
        (f"{H}/bids/0?correct=true", {"bid": 2}),
        (f"{H}/misdeals/1", {}),
        (H, {"seats": [{"tricks": 0}, {"tricks": 5}, {"tricks": 4}, {"tricks": 4}]}),
    ]
    version = game.version
    for token in (game.token, game.tokens["seats"][1]):
        for path, body in attempts:
            response = game.put(path, body, token=token, version=version)
            write = {"method": "PUT", "path": game.path + path, "body": body}
            batch = game.post("/batch", {"base_version": version, "writes": [write]}, token=token)
            assert response.status_code in (403, 409, 422), response.text
            assert set(cards_in(response.text + batch.text)) <= set(played.split()), path


def test_what_a_seat_is_told_does_not_depend_on_another_seats_unplayed_cards(api):
    """Two games differ only in Di's cards. In the second, two of them are Ben's as well."""

    def transcript(dis_cards):
        game = api.game(played_at="2026-03-01T19:30:00Z")
        game.play(1, "3 3 3 3")
        ada, ben, _, di = ({"token": token} for token in game.tokens["seats"])
        answers = [game.put(f"{H}/cards/3", cards(dis_cards), **di)]
        answers += [game.put(f"{H}/cards/1", cards(DEAL[1]), **ben)]
        answers += [game.put(f"{H}/plays/1", {"seat": 0, "card": TRICKS[0][:2]}, **ada)]
        for card in PACK:
            if card not in DEAL[1] or card[1] != "H":
                answers += [game.put(f"{H}/plays/2", {"seat": 1, "card": card}, **ben)]
        answers += [game.get(path, **ben) for path in ("", H, f"{H}/cards/1")]
        return [(answer.status_code, answer.text.replace(game.id, "")) for answer in answers]

    assert transcript(DEAL[3]) == transcript(swapped(swapped(DEAL[3], "JH", "KH"), "JS", "KS"))
