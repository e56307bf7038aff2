"""Keeps a release's spec, a database that it filled, and what it answered about that database.

Run `python -m tests.released.keep` once for each release, and never change what it wrote.
"""

import gzip
import json
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from scorekeeper import __version__
from scorekeeper.app import create_app
from scorekeeper.bundled import OPENAPI
from scorekeeper.config import Settings
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store.backups import back_up
from scorekeeper.store.connect import read_url
from scorekeeper.store.migrate import migrate
from tests.support.client import Api, ok, seats
from tests.support.leagues import busy_league
from tests.support.seasons import Club, busy_season, score

SHEET = b"Date,Team 1,Team 2,Score 1,Score 2\n2025-01-05,Aces,Jokers,510,220\n"


def eventful_game(api):
    """Every kind of change. It is left in hand 6, with hand 1 recorded under the key `first`."""
    game = api.game(sides=[{"name": "Ünï 🂡", "starting_total": 37, "starting_bags": 7}, {}])
    ok(game.put("/hands/1", seats("3 nil 3 5", "4 0 4 5"), key="first"))
    ok(game.correct("/hands/1", seats("3 nil 3 5", "4 1 4 4")))
    ok(game.put("/hands/2", {"sides": [{"bid": 6, "tricks": 8}, {"bid": 5, "tricks": 5}]}))
    for number, kind in enumerate(("renege", "set"), 1):
        ok(game.put(f"/hands/2/rulings/{number}", {"kind": kind, "side": 1, "note": "Seen"}))
    ok(game.delete("/hands/2/rulings/2", version=game.version))
    game.play(3, "3 3 3 3", "4 3 3 3")
    ok(game.delete("/hands/3", version=game.version))
    game.play(4, "4 3 2 3", "4 3 3 3", played_after=1)
    ok(game.put("/hands/5/substitutions/2", {"name": "Eve"}))
    game.play(5, "3 3 3 3", "4 3 3 3")
    ok(game.patch("", {"rules": {"target": 600}}, version=game.version))
    ok(game.patch("", {"status": "abandoned"}))
    ok(game.undo())
    ok(game.put("/hands/6/bids/0", {"bid": 4}))
    game.tokens = ok(game.post("/tokens", {"roles": ["watch"]}, key="rotation"))
    return game


def refereed_game(api):
    game = api.game(rules={"nil_pass": 1})
    ok(game.put("/hands/1/cards/0", {"cards": [f"{rank}D" for rank in "23456789TJQKA"]}))
    game.play(1, "3 nil 3 3")
    ok(game.put("/hands/1/passes/1", {"cards": ["AS"]}))
    ok(game.put("/hands/1/tricks/1", {"cards": ["AD", "2C", "3C", "2S"]}))
    ok(game.put("/hands/1/plays/5", {"seat": 3, "card": "4H"}))
    return game


def other_games(api):
    yield from (api.game(preset=preset) for preset in PRESETS)
    for variant, people, bids, tricks in (
        ("solo", 4, "3 nil 4 5", "4 0 4 5"),
        ("two_player", 2, "6 5", "7 6"),
        ("three_player", 3, "6 5 4", "7 6 4"),
        ("three_player_dummy", 3, "6 2 3", "4 3 3 3"),
    ):
        yield api.game(people, variant=variant, rules={"target": 50}, hands=[seats(bids, tricks)])
    drafted = api.game(2, variant="two_player")
    ok(drafted.put("/hands/1/draws/1", {"seat": 0, "kept": "AS", "discarded": "2C"}))
    yield drafted


def large_tables(api):
    six = [{"name": name} for name in ("Ada", "Ben", "Cy", "Di", "Eve", "Flo")]
    five = api.game(players=six[:5], hands=[seats("2 2 2 nil 3", "2 2 3 0 3")])
    pairs = api.game(players=six, rules={"bonuses": [{"name": "Bemo", "made": 60, "missed": 60}]})
    pairs.play(1, "3 3 3 3 2 2")
    ok(pairs.put("/hands/1/rulings/1", {"kind": "bonus", "name": "Bemo", "side": 2}))
    ok(pairs.put("/hands/1/tricks/1", {"cards": ["AD", "AD", "2D", "3D", "4D", "5D"]}))
    return [five, pairs]


def evening(api):
    """Paths with their tokens, for two games of a best of three."""
    first = api.game(best_of=3, rules={"target": 50}, hands=[seats("4 3 3 3", "4 3 3 3")])
    second = ok(first.post("/rematch", {"carry_links": True}), 201)
    series = f"/v1/games/{second['id']}/series", second["tokens"]["watch"]
    return [(first.path, first.token), (f"{first.path}/rematch", first.tokens["seats"][1]), series]


def room(api):
    """A season with a match under way, a paused clock, an entry and a webhook; and what to ask."""
    club = Club(api, teams=4, partners=True)
    ok(club.post("/games", {"sides": [{"name": "T1"}, {"name": "T2"}], "winner": 1}), 201)
    season = club.one_stage("single_elimination", best_of=3, tables=1)
    ok(season.tables("round=1")[0].put("/games/1/result", score(500, 320)))
    ok(season.put("/clock", {"minutes": 45, "paused": True}))
    entry = ok(season.post("/entries", {"name": "Late", "note": "Paid"}), 201)
    entrant = ok(season.get("/tokens"))["entrants"][0]["token"]
    # No server ever runs on this database, so nothing is sent there.
    ok(club.post("/webhooks", {"url": "http://127.0.0.1:9/results", "format": "json"}), 201)
    asked = [(f"{season.path}/{part}", club.token) for part in ("entries", "tokens")]
    asked += [(f"{season.path}/entries/{entry['number']}", entry["token"])]
    return season, [
        *asked,
        (f"{season.path}/entrant", entrant),
        (f"{club.path}/webhooks", club.token),
    ]


def other_seasons(api):
    club = Club(api, teams=6, players=9)
    for stage in ("swiss", "double_elimination", "rotating_partners", "open"):
        season = club.one_stage(stage)
        season.play("round=1")
        yield season


def fill(api):
    """What to ask about it: paths, each with a token."""
    live, refereed, league = eventful_game(api), refereed_game(api), busy_league(api)
    league.load(SHEET)
    asked = [(f"{refereed.path}/hands/1{part}", refereed.token) for part in ("", "/cards/0")]
    for game in (live, refereed, *other_games(api), *large_tables(api)):
        asked += [(game.path, game.tokens["watch"]), (game.path, game.tokens["seats"][0])]
        asked += [(f"{game.path}/{part}", game.token) for part in ("events", "tokens")]
    night, about_the_room = room(api)
    asked += evening(api) + about_the_room
    seasons = [busy_season(api), *other_seasons(api), night]
    for season in seasons:
        asked += [(season.path + part, season.token) for part in ("", "/events")]
        asked += [(f"{season.league.path}/standings?season={season.id}", season.token)]
        asked += [(table.path, table.token) for table in season.tables("round=1")]
    leagues = list(dict.fromkeys([league, *(season.league for season in seasons)]))
    for each in leagues:
        parts = "tokens players teams games events ratings standings standings?by=player fixtures"
        asked += [
            (each.path + part, each.token) for part in ["", *(f"/{p}" for p in parts.split())]
        ]
        asked += [(f"{each.path}/players/{id}/stats", each.token) for id in each.ids().values()]
        scored = (game["id"] for game in each.games() if game["source"] != "final_score")
        asked += [(f"/v1/games/{id}", each.tokens["watch"]) for id in scored]
    return {
        "live": {"id": live.id, "tokens": live.tokens},
        "imported": {"path": league.path, "token": league.token, "sheet": SHEET.decode()},
        "answers": [[path, token, ok(api.get(path, token=token))] for path, token in asked],
        "exports": [[each.get("/export").text, each.records()] for each in leagues],
    }


def main():
    kept = Path(__file__).parent / __version__
    kept.mkdir()
    shutil.copy(OPENAPI, kept)
    with tempfile.TemporaryDirectory() as folder:
        url, backup = f"sqlite:///{folder}/scores.db", Path(folder, "backup.db")
        migrate(read_url(url))
        app = create_app(Settings(url, request_log=False, webhook_hosts=("127.0.0.1",)))
        with closing(app.extensions["scorekeeper"]):
            (kept / "answers.json.gz").write_bytes(
                gzip.compress(json.dumps(fill(Api(app))).encode())
            )
        back_up(read_url(url), backup, lambda done, total: None)
        (kept / "scores.db.gz").write_bytes(gzip.compress(backup.read_bytes()))


if __name__ == "__main__":
    main()
