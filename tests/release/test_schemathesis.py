"""Generated requests, with real tokens and ids, get no 5xx and no answer outside openapi.yaml.

FUZZ_EXAMPLES and FUZZ_SEED make a longer run, or another one.
"""

import os
import random
import re
import uuid
from contextlib import closing

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from scorekeeper.bundled import OPENAPI
from tests.support.client import ok
from tests.support.contract import read_spec, with_partial_answers
from tests.support.seasons import Club

EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 12)), int(os.environ.get("FUZZ_SEED", 1))
SCHEMA = schemathesis.openapi.from_dict(with_partial_answers(read_spec(OPENAPI)))
# A stream never ends, so tests/promises has those.
OPERATIONS = [o for found in SCHEMA.get_all_operations() if "/stream" not in (o := found.ok()).path]
NEEDS_MORE = re.compile("/(webhooks|clock|entrant|entries|late_results|rematch)")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


class World:
    """A league with one of everything. Its admin's token opens all of it."""

    def __init__(self, api):
        self.token_for = {}  # by the end of a path, where the admin's is not the one
        self.league = club = Club(api, teams=3, partners=True, rules={"nil_pass": 1})
        season = club.one_stage("round_robin", starts_at="2026-03-01T19:00Z")
        ok(season.table("T1 T2").won_by("T1"))
        game = club.start(rules={"target": 500})
        game.play(1, "3 3 3 3", "4 3 3 3")
        ok(game.put("/hands/1/rulings/1", {"kind": "renege", "side": 1}))
        game.play(2, "3 3 3 3")
        for seat, suit in enumerate("HDCS"):
            ok(game.put(f"/hands/2/cards/{seat}", {"cards": [r + suit for r in "23456789TJQKA"]}))
        ok(game.put("/hands/2/plays/1", {"seat": 1, "card": "2D"}))
        self.season, self.game = season, game
        teams, players = club.of("T1 T2 T3"), club.of("A1 B1 A2 B3")
        self.values = {
            "league_id": [club.id],
            "game_id": [game.id],
            "fixture_id": [table.id for table in season.tables()],
            "code": ["not_found"],
            **dict.fromkeys(("season_id", "season"), (season.id,)),
            **dict.fromkeys(("team_id", "team", "entrant_id", "entrants"), teams),
            **dict.fromkeys(("player_id", "player_ids", "player"), players),
            "into": teams + players,
            **dict.fromkeys(("hand", "play", "trick", "draw", "ruling"), (1, 2, 2, 3)),
            "stage": [1],
            "seat": [0, 1, 2, 3],
            "side": [0, 1],
        }

    def add_what_is_needed(self, path, receiver):
        """Adds the things that only a few operations need, so that the others start sooner."""
        club, season, values = self.league, self.season, self.values
        if "/webhooks" in path:
            values["url"] = [receiver.url]
            hook = ok(club.post("/webhooks", {"url": receiver.url, "format": "json"}), 201)["id"]
            sent = ok(club.post(f"/webhooks/{hook}/test"))
            values |= {"webhook_id": [hook], "delivery_id": [sent["id"]]}
        elif path.endswith("/clock"):
            ok(season.put("/clock", {"minutes": 60}))
        elif path.endswith(("/entrant", "/check_in")) or "/entries" in path:
            tokens = ok(season.get("/tokens"))
            entry = ok(season.post("/entries", {"name": "Aces"}), 201)
            values |= {"entry": [entry["number"]], "token": [entry["token"]]}
            self.token_for["/entrant"] = tokens["entrants"][0]["token"]
            self.token_for["/check_in"] = tokens["sign_up"]
        elif "/late_results" in path:
            old = season.tables("round=2")[0]
            swapped = {"round": 2, "entrants": club.of("T1 T2 T3")[:2]}
            ok(season.post("/stages/1/swap", swapped))
            values["fixture_id"] = [old.id]
        elif path == "/v1/join":
            values["code"] = [ok(club.post("/codes", {"role": "watch"}), 201)["code"]]
        elif path.endswith("/rematch"):
            ok(self.game.post("/rematch", {"carry_links": True}), 201)
            self.token_for["/rematch"] = self.game.token
        return self

    def made_real(self, value, chance, name=None):
        """Where the generator made up an id or a place, this mostly gives one that exists."""
        if isinstance(value, dict):
            return {key: self.made_real(inner, chance, key) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.made_real(inner, chance, name) for inner in value]
        real = name in self.values and chance.random() < 0.9
        return chance.choice(self.values[name]) if real else value


@pytest.fixture(scope="module")
def world_to_read(api):
    return World(api)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_an_operation_keeps_to_the_spec(operation, api, server, receiver, world_to_read):
    def new_world():
        return World(api).add_what_is_needed(operation.path, receiver)

    is_plain_read = operation.method.upper() == "GET" and not NEEDS_MORE.search(operation.path)
    world = world_to_read if is_plain_read else new_world()
    chance, statuses = random.Random(SEED), set()
    kinds = list(GenerationMode) if operation.body or operation.query else [GenerationMode.POSITIVE]
    rotates = operation.label.startswith("POST") and operation.path.endswith("/tokens")

    def send(case):
        nonlocal world
        for part in ("path_parameters", "query", "body"):
            setattr(case, part, world.made_real(getattr(case, part), chance))
        case.query = {name: value for name, value in (case.query or {}).items() if name != "token"}
        token = world.token_for.get(f"/{operation.path.rpartition('/')[2]}", world.league.token)
        headers = {"Authorization": f"Bearer {token}"}
        if chance.random() < 0.8:
            headers |= {"If-Match": "*", "Idempotency-Key": str(uuid.uuid4())}
        answer = case.call(base_url=server.url, headers=headers, session=session)
        case.validate_response(answer, checks=CHECKS)
        statuses.add(answer.status_code)
        if answer.status_code == 204 or (rotates and answer.status_code == 200):
            world = new_world()

    quick = settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # the server's state has moved on, so shrinking would mislead
        suppress_health_check=list(HealthCheck),
    )
    strategies = [operation.as_strategy(generation_mode=kind) for kind in kinds]
    with closing(requests.Session()) as session:
        session.trust_env = False
        for strategy in (*operation.get_strategies_from_examples(), *strategies):
            seed(SEED)(quick(given(strategy)(send)))()
    assert statuses - {400, 401, 403, 404}, "no request got as far as the rules"
