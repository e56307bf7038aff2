"""Random requests as people and apps send them: mostly right, and often a little wrong."""

from copy import deepcopy

from tests.support.tables import VALUES, random_bid, random_ruling, random_tricks

_NUMBERS = [-1, 0, 0, 1, 1, 2, 3, 4, 5, 7, 13, 14, 19, 600, 20_000]
_WORDS = ["plain", "nil", "blind_nil", "blind", "renege", "set", "redeal", "deleted", "scored", "x"]
_NAMES = [
    *("Eve", " Eve\u00a0", "Ada", "Ada & Cy", "", " ", "\u200b", "a\0b", "a\u2028b", "\x1fEve\x85"),
    *("\ufeffEve", "e\u0301" * 80, "x" * 81, "👨‍👩‍👧" * 80, "two\nlines", "<b>$&{}</b>"),
]
_TIMES = [
    *("2026-03-01", "2026-03-01t19:30", "2026-03-01 19:30:15.5-05:00", "20260301T1930Z"),
    *("2026-02-30T10:00:00Z", "1899-12-31T23:59:59Z", "2026-03-01T25:00", "last night"),
]
_FIELDS = {
    **dict.fromkeys(("bid", "tricks", "seat", "side", "dealer", "played_after"), _NUMBERS),
    **dict.fromkeys(
        ("first_dealer", "best_of", "missed", "play", "points", "total", "starting_bags"), _NUMBERS
    ),
    **dict.fromkeys(("ends_hand", "withdrawn", "stands", "made"), (True, False)),
    **dict.fromkeys(("name", "note"), _NAMES),
    "starting_total": [-300, 250, 500, 2_000_000],
    "kind": _WORDS,
    "offence": ["renege", "wrong_bid", "x"],
    "status": [*_WORDS[-3:], "abandoned", "in_progress"],
    "played_at": _TIMES,
    "variant": ["solo", "partners", "three_player_dummy", "six_player_trios", "bridge"],
    "preset": ["jokers", "suicide", "house"],
    "substitutions": [[{"seat": 1, "name": "Eve"}], [{"seat": 0, "name": "Flo"}] * 2],
    "removed_cards": [["2c", "2 ♦\ufe0f"], ["10h", "TH"], ["BJ"], ["1S"], ["2S"], ["2C"] * 9],
}
_FIELDS_OF = {
    "": ("first_dealer", "best_of", "played_at", "variant", "preset"),
    "players": ("name", "name", "seat"),
    "hands": ("dealer", "played_after", "stands", "status", "substitutions"),
    "bonuses": ("name", "missed"),
    "seats": ("bid", "bid", "tricks", "kind", "seat"),
    "sides": ("bid", "tricks", "kind", "side", "name", "total", "starting_total", "starting_bags"),
    "rulings": (
        "kind",
        "side",
        "seat",
        "tricks",
        "points",
        "ends_hand",
        "note",
        "withdrawn",
        "offence",
        "play",
        "name",
        "made",
    ),
}


def with_slips(rng, body, kind=""):
    """A copy of a request with a few fields changed, added or dropped."""
    body = deepcopy(body)
    for _ in range(rng.choice([1, 1, 2, 3])):
        objects = list(_objects(kind, body))
        wanted = rng.choice(objects)[0] if rng.random() < 0.5 else rng.choice(list(dict(objects)))
        _slip(rng, *rng.choice([found for found in objects if found[0] == wanted]))
    return body


def _objects(name, value):
    if isinstance(value, dict):
        yield name, value
        for field, inner in value.items():
            yield from _objects(field, inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _objects(name, inner)


def _slip(rng, name, target):
    chance = rng.random()
    if target and chance < 0.2:
        del target[rng.choice(list(target))]
    elif chance < 0.25:
        target[rng.choice([*target, "colour"])] = rng.choice(
            [None, "3", 2.5, 3.0, [], {}, [{}] * 65]
        )
    elif name == "rules" and chance < 0.9:
        rule = rng.choice(list(VALUES))
        target[rule] = deepcopy(rng.choice(VALUES[rule] if chance < 0.8 else _NUMBERS + _WORDS))
    else:
        field = rng.choice(["removed_cards"] if name == "rules" else _FIELDS_OF.get(name, ["name"]))
        target[field] = deepcopy(rng.choice(_FIELDS[field]))


def random_write(rng, game):
    """A write to a game's document, as its route's name, the numbers in its path, and its body."""
    step, hands = game.get("next", {}), game["hands"]
    anywhere = (
        rng.randint(0, len(hands) + 2) if rng.random() < 0.1 else rng.randint(1, len(hands) + 1)
    )
    number = step.get("hand", anywhere) if rng.random() < 0.6 else anywhere
    hand = next((hand for hand in hands if hand["number"] == number), {})
    seat = rng.randrange(len(game["players"]) + (rng.random() < 0.1))
    k = rng.randint(0, len(hand.get("rulings", ()))) + (rng.random() < 0.9)
    routes = {
        "put_bid": 8, "put_hand": 8, "put_ruling": 3, "change_game": 2, "put_substitution": 1,
        "delete_hand": 0.5, "withdraw_ruling": 1, "withdraw_substitution": 0.5,
    }  # fmt: skip
    [route] = rng.choices(list(routes), routes.values())
    if route == "put_bid":
        if "allowed_bids" in step and rng.random() < 0.6:
            return (
                route,
                {"hand": number, "seat": step["seat"]},
                random_bid(rng, step["allowed_bids"]),
            )
        return route, {"hand": number, "seat": seat}, _often_wrong(rng, _any_bid(rng), "seats")
    if route == "put_hand":
        return route, {"hand": number}, _often_wrong(rng, _any_hand(rng, game, hand), "hands")
    if route == "put_ruling":
        ruling = rng.choice([*hand.get("rulings", ()), *[random_ruling(rng, game)] * 3])
        return route, {"hand": number, "ruling": k}, _often_wrong(rng, ruling, "rulings")
    if route == "change_game":
        changes = [{"rules": {}}, {"rules": {}}, {"players": [{}]}, {"sides": [{"side": 1}]}, game]
        status = {"status": rng.choice(_FIELDS["status"])}
        return route, {}, with_slips(rng, rng.choice(changes)) if rng.random() < 0.8 else status
    if route == "put_substitution":
        return route, {"hand": number, "seat": seat}, {"name": rng.choice(_NAMES[:5])}
    rest = {"withdraw_ruling": {"ruling": k}, "withdraw_substitution": {"seat": seat}}
    return route, {"hand": number, **rest.get(route, {})}, None


def _often_wrong(rng, body, kind):
    return with_slips(rng, body, kind) if rng.random() < 0.25 else body


def _any_bid(rng):
    other = [{"kind": "nil"}, {"bid": 0}, {"kind": "blind_nil"}, {"kind": "blind", "bid": 6}]
    return rng.choice(other) if rng.random() < 0.3 else {"bid": rng.randint(1, 5)}


def _any_hand(rng, game, hand):
    count = len(game["players"]) + (game["variant"] == "three_player_dummy")
    seats = hand.get("seats", [{}] * count)
    tricks = random_tricks(rng, seats, game["tricks_per_hand"])
    bids = [_any_bid(rng) for _ in game["players"]] + [{}]
    by_side = [sum(tricks[seat] for seat in side["seats"]) for side in game["sides"]]
    whole = {"seats": [bid | {"tricks": n} for bid, n in zip(bids, tricks, strict=False)]}
    edited = [seat | rng.choice([{}, {"tricks": n}]) for seat, n in zip(seats, tricks, strict=True)]
    return rng.choice(
        [
            *[{"seats": [{"tricks": n} for n in tricks]}] * 3,
            {"sides": [{"tricks": n} for n in by_side]},
            {"sides": [{"bid": rng.randint(3, 7), "tricks": n} for n in by_side]},
            {"seats": [rng.choice([bid, {}]) for bid in bids[:-1]]},
            whole,
            whole | {"played_after": rng.randint(0, len(game["hands"]))},
            {rng.choice(["dealer", "played_after"]): rng.randint(0, 2)},
            hand,
            hand | {"seats": edited},
        ]
    )
