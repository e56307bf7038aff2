"""Random tables: any variant, any house rules, and games played there by following the prompts."""

from functools import cache
from random import Random

from scorekeeper.common.refusal import Refusal
from scorekeeper.rules.house_rules import DEFAULTS, RULES
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rule_types import Choice, Number
from tests.support import notation
from tests.support.sheet import Sheet

GAMES = 600
# Values to try, where the declaration's own are not the interesting ones.
_CHOSEN = {
    "overtrick_points": [0, 0, -10, 2],
    "bag_limit": [0, 1, 3, 5],
    "bidding": ["each", "side"],
    "min_side_bid": [0, 1, 4, 13],
    "max_side_bid": [2, 4, 7, 10],
    "min_table_bid": [10, 13],
    "blind_min_bid": [1, 6, 13],
    "blind_min_deficit": [0, 100],
    "first_hand_bids_itself": [True, False],
    "bid_style": ["suicide", "suicide", "whiz", "mirror"],
    "target": [0, 100, 250],
    "floor": [-50, -200],
    "first_hand_min_tricks": [0, 0, 1, 4],
    "top_trumps": [["2S"], ["BJ", "LJ"], ["BJ", "LJ"]],
    "removed_cards": [[], ["2C", "2H"]],
    "bonuses": [
        [{"name": "Bemo", "made": 60, "missed": 40}, {"name": "7up", "made": 7, "missed": 0}]
    ],
}
_JOKER_DECKS = {3: [], 5: ["2C", "2D", "2H", "3C"], 6: []}


def _values(name, rule):
    if isinstance(rule, Number):
        return [rule.low, 70, 250] if rule.high > 500 else [n for n in (1, 2, 3) if n <= rule.high]
    return list(rule.phrases) if isinstance(rule, Choice) else [not getattr(DEFAULTS, name)]


VALUES = {name: _CHOSEN.get(name) or _values(name, rule) for name, rule in RULES.items()}


def random_table(rng):
    """The body of a new game, less whichever of its random rules were refused."""
    variant = rng.choice(["partners"] * 4 + [*notation.PEOPLE])
    sides = notation.SIDES[variant]
    rules = {name: rng.choice(values) for name, values in VALUES.items() if rng.random() < 0.3}
    if rules.get("top_trumps") == ["BJ", "LJ"]:
        people = 4 if "dummy" in variant else notation.PEOPLE[variant]
        rules["removed_cards"] = _JOKER_DECKS.get(people, ["2C", "2H"])
    if rules.get("kitty", "none") != "none" and variant in ("partners", "solo"):
        rules |= {"top_trumps": ["BJ", "LJ"], "removed_cards": []}
    start = [(rng.choice([0, 0, 90, -40]), 0) for _ in range(sides)]
    preset = rng.choice(["standard"] * 6 + list(PRESETS))
    body = notation.game(variant=variant, preset=preset, start=start, **rules)
    body["first_dealer"] = rng.randrange(notation.PEOPLE[variant])
    while refusal := _refusal(body):
        named = [fault.path[1] for fault in refusal.faults if fault.path[1] in body["rules"]]
        assert named, f"{refusal.detail} names no rule that was asked for"
        del body["rules"][rng.choice(named)]
    return body


def _refusal(body):
    try:
        Sheet(body=body)
    except Refusal as refusal:
        return refusal
    return None


def random_games(count=GAMES):
    """The seeded games that every test of a whole game shares. None may be changed."""
    return list(map(_seeded_game, range(count)))


@cache
def _seeded_game(seed):
    return random_game(Random(seed))


def random_game(rng, most_hands=8):
    """A sheet kept bid by bid, and the body that says the same in one request."""
    body = random_table(rng)
    sheet = Sheet(body=body)
    while sheet.next and len(body["hands"]) < most_hands:
        body["hands"].append(_play_hand(rng, sheet))
    return sheet, body


def _play_hand(rng, sheet):
    game = sheet.document
    number = game["next"]["hand"]
    seats = 4 if game["variant"] == "three_player_dummy" else len(game["players"])
    hand = {"seats": [{} for _ in range(seats)], "sides": [{} for _ in game["sides"]]}
    while (step := sheet.next)["hand"] == number and step["action"] == "bid":
        assert step["allowed_bids"], f"no legal bid for seat {step['seat']}"
        bid = random_bid(rng, step["allowed_bids"])
        assert sheet.bid(number, step["seat"], bid)
        for_both = bid["kind"] == "blind" or game["rules"]["bidding"] == "side"
        if len(game["sides"]) < len(game["players"]) and for_both and "nil" not in bid["kind"]:
            hand["sides"][step["side"]] = bid
        else:
            hand["seats"][step["seat"]] = bid
    rulings = [random_ruling(rng, game) for _ in range(rng.choice([0, 0, 0, 0, 1, 1, 3]))]
    if step["hand"] == number and not any(ruling.get("ends_hand") for ruling in rulings):
        tricks = random_tricks(rng, hand["seats"], game["tricks_per_hand"])
        hand["seats"] = [
            {**seat, "tricks": n} for seat, n in zip(hand["seats"], tricks, strict=True)
        ]
        assert sheet.enter(number, {"seats": [{"tricks": n} for n in tricks]})
    for k, ruling in enumerate(rulings, 1):
        assert sheet.rule(number, k, ruling)
        if not ruling.get("ends_hand") and rng.random() < 0.15:
            assert sheet.withdraw(number, k)
            ruling["withdrawn"] = True
    return {**hand, "rulings": rulings}


def random_bid(rng, allowed):
    [bids] = rng.choices(allowed, [4 if bids["kind"] == "plain" else 1 for bids in allowed])
    highest = bids["max"] if rng.random() < 0.2 else min(bids["max"], bids["min"] + 3)
    bid = bids["max"] if rng.random() < 0.04 else rng.randint(bids["min"], highest)
    return {"kind": bids["kind"], "bid": bid}


def random_tricks(rng, seats, tricks):
    weights = [0.3 if "nil" in seat.get("kind", "") else seat.get("bid", 3) + 1 for seat in seats]
    if rng.random() < 0.12:
        weights[rng.choice([rng.randrange(len(seats)), weights.index(max(weights))])] = 500
    winners = rng.choices(range(len(seats)), weights, k=tricks)
    return [winners.count(seat) for seat in range(len(seats))]


def random_ruling(rng, game):
    kinds = ["renege", "tricks", "set", "points", "redeal", "last_hand", "forfeit", "bonus"]
    bonuses = game["rules"]["bonuses"]
    [kind] = rng.choices(kinds, [7, 3, 4, 3, 2, 1, 1, 4 * len(bonuses)])
    ruling = {"kind": kind}
    if kind == "bonus":
        ruling |= {"name": rng.choice(bonuses)["name"].upper(), "made": rng.random() < 0.5}
    if kind not in ("redeal", "last_hand"):
        field, places = rng.choice([("seat", game["players"]), ("side", game["sides"])])
        ruling[field] = rng.randrange(len(places))
    if kind == "renege" and rng.random() < 0.3:
        ruling["offence"] = "early_spade_lead"
    if kind == "tricks":
        ruling["tricks"] = rng.randint(1, 3)
    if kind == "points":
        ruling["points"] = rng.choice([-200, -10, 25, 300])
    may_stop = kind == "set" or (kind == "renege" and game["rules"]["renege_penalty"] == "set")
    if may_stop and rng.random() < 0.5:
        ruling["ends_hand"] = True
    return ruling
