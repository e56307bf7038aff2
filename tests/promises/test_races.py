"""Many phones at one moment, through a real server with two workers."""

import uuid
from collections import Counter
from itertools import product

from tests.support.client import ok, players, refused, seats, totals
from tests.support.leagues import FIRST_SIDE_WINS, LeagueApi
from tests.support.phones import ENDLESS, EVEN_HAND, Remote, history, rename, through, together
from tests.support.server import Server

PHONES = 32
# As many different, legal sets of bids as there are phones.
BIDS = [(*three, 3) for three in product(range(1, 5), repeat=3)][:PHONES]


def bidding(bids):
    return seats(" ".join(map(str, bids)), "4 3 3 3")


def bids_of(hand):
    return tuple(seat["bid"] for seat in hand["seats"])


def statuses(answers):
    return Counter(answer.status_code for answer in answers)


def winner(answers):
    return next(phone for phone, answer in enumerate(answers) if answer.status_code == 200)


def test_exactly_one_of_contradicting_entries_wins(server, api):
    game = through(server, api.game(rules=ENDLESS))
    for number in (1, 2, 3):
        path = f"/hands/{number}"
        answers = together(PHONES, lambda phone, path=path: game.put(path, bidding(BIDS[phone])))
        assert statuses(answers) == {200: 1, 409: PHONES - 1}
        shown = {bids_of(answer.json["hand"]) for answer in answers if answer.status_code == 409}
        assert shown == {bids_of(ok(game.get(path)))} == {BIDS[winner(answers)]}
    assert game.version == 4


def test_exactly_one_of_contradicting_corrections_wins(server, api):
    game = through(server, api.game(hands=[bidding((5, 5, 1, 1))]))
    answers = together(
        PHONES, lambda phone: game.put("/hands/1?correct=true", bidding(BIDS[phone]), version=1)
    )
    assert statuses(answers) == {200: 1, 412: PHONES - 1}
    assert bids_of(ok(game.get("/hands/1"))) == BIDS[winner(answers)]


def test_phones_that_all_press_undo_take_back_one_change(server, game):
    for number in (1, 2):
        ok(game.put(f"/hands/{number}", EVEN_HAND))
    answers = together(PHONES, lambda _: through(server, game).post("/undo", version=3))
    assert statuses(answers) == {200: 1, 412: PHONES - 1}
    assert totals(game.read()) == [70, 60]


def test_every_change_to_one_game_gets_a_version_of_its_own(server, game):
    versions = together(PHONES, lambda phone: rename(through(server, game), f"Us {phone}"))
    assert sorted(versions) == list(range(2, PHONES + 2))
    logged = {event["version"]: event["after"]["sides"][0]["name"] for event in history(game)}
    assert [logged[version] for version in versions] == [f"Us {n}" for n in range(PHONES)]


def test_bids_from_every_seat_at_once_are_each_kept_once(server, game):
    def bid(phone):
        seat = phone % 4
        token = game.tokens["seats"][seat]
        return through(server, game).put(f"/hands/1/bids/{seat}", {"bid": seat + 1}, token=token)

    assert statuses(together(PHONES, bid)) == {200: PHONES}
    assert (game.version, bids_of(ok(game.get("/hands/1")))) == (5, (1, 2, 3, 4))


def test_many_tables_play_at_once_from_the_moment_that_a_server_starts(api, shared_url):
    games = [api.game() for _ in range(PHONES)]

    def play(table):
        game = through(server, games[table])
        return [ok(game.put(f"/hands/{n}", EVEN_HAND))["version"] for n in range(1, 6)]

    with Server(shared_url, workers=1) as server:
        assert together(PHONES, play) == [[2, 3, 4, 5, 6]] * PHONES
    assert [totals(game.read()) for game in games] == [[350, 300]] * PHONES


def test_many_tables_play_at_once_on_two_workers(server, api):
    games = [through(server, api.game()) for _ in range(PHONES)]
    together(PHONES, lambda at: [ok(games[at].put(f"/hands/{n}", EVEN_HAND)) for n in range(1, 6)])
    assert [totals(game.read()) for game in games] == [[350, 300]] * PHONES


def test_one_creation_key_from_many_phones_makes_one_game(server):
    key, body = str(uuid.uuid4()), {"players": players()}
    answers = together(PHONES, lambda _: Remote(server).post("/v1/games", body, key=key))
    assert statuses(answers) == {201: 1, 200: PHONES - 1}
    assert all(answer.json == answers[0].json for answer in answers)


def test_a_rematch_asked_for_by_many_phones_is_one_game(server, game):
    answers = together(PHONES, lambda _: through(server, game).post("/rematch"))
    assert statuses(answers) == {201: 1, 200: PHONES - 1}
    assert len({answer.json["id"] for answer in answers}) == 1


def test_one_rotation_sent_many_times_replaces_a_token_once(server, game):
    remote = through(server, game)
    answers = together(PHONES, lambda _: ok(remote.post("/tokens", {"roles": ["score"]}, key="k")))
    (token,) = {tokens["score"] for tokens in answers}
    ok(game.get("", token=token))
    refused(game.get(""), 401, "unauthorized")


def test_one_batch_sent_many_times_is_applied_once(server, game):
    hand = f"{game.path}/hands/1"
    writes = [
        {"method": "PUT", "path": hand, "body": bidding((1, 1, 1, 1))},
        {"method": "PUT", "path": f"{hand}?correct=true", "body": EVEN_HAND},
        {"method": "PUT", "path": f"{game.path}/hands/2", "body": EVEN_HAND},
        {"method": "POST", "path": f"{game.path}/undo"},
    ]
    body = {"base_version": 1, "writes": writes}
    answers = together(8, lambda _: ok(through(server, game).post("/batch", body, key="k")))
    fates = Counter(result["status"] for answer in answers for result in answer["results"])
    assert fates == {"applied": 4, "unchanged": 28}
    assert (game.version, totals(game.read())) == (5, [70, 60])


def test_writes_that_race_a_deletion_are_kept_or_refused(server, game):
    def act(phone):
        remote = through(server, game)
        if phone == PHONES // 2:
            return remote.delete("")
        return remote.patch("", {"sides": [{"name": f"Us {phone}"}]})

    found = statuses(together(PHONES, act))
    assert (found[204], found[200] + found[401]) == (1, PHONES - 1)
    refused(game.get(""), 401, "unauthorized")


def test_tables_of_one_league_that_finish_at_once_are_each_counted_once(server):
    league = LeagueApi(Remote(server))
    games = together(PHONES // 2, lambda _: league.start())

    def finish(phone):
        if phone % 2:
            return league.report("Ada+Cy 500, Ben+Di 300")
        return games[phone // 2].play(1, *FIRST_SIDE_WINS)

    together(PHONES, finish)
    assert sorted(league.records("by=player")) == ["Ada 32-0", "Ben 0-32", "Cy 32-0", "Di 0-32"]
