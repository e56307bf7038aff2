"""Random tables: any variant, any house rules, and games played there by following the prompts."""

from functools import cache
from random import Random

from scorekeeper.common.refusal import Refusal
from scorekeeper.rules.presets import PRESETS
from tests.support import notation
from tests.support.sheet import Sheet

GAMES = 600
VALUES = {
    "set_scoring": ["minus_bid", "zero", "minus_short"],
    "overtrick_points": [0, 0, -10, 2],
    "bag_limit": [0, 1, 3, 5],
    "bag_penalty": [0, 50],
    "bags_carry_over": [False],
    "nil_points": [0, 50],
    "blind_nil_points": [0, 150],
    "failed_nil_tricks": ["help_partner", "ignored"],
    "double_nil": ["separate_no_bags", "together"],
    "ten_bid_made": [0, 200],
    "ten_bid_set": [0, 170],
    "ten_bid_bonus": [60],
    "blind_made_per_trick": [0, 30],
    "blind_set_per_trick": [0, 20],
    "boston_wins": [True],
    "boston_bonus": [250],
    "double_bid_sets": [True],
    "bidding": ["each", "side"],
    "min_side_bid": [0, 1, 4, 13],
    "min_table_bid": [10, 13],
    "plain_zero": [True],
    "blind_min_bid": [1, 6, 13],
    "blind_min_deficit": [0, 100],
    "first_hand_bids_itself": [True, False],
    "bid_style": ["suicide", "suicide", "whiz", "mirror"],
    "target": [0, 100, 250],
    "floor": [-50, -200],
    "max_hands": [1, 3],
    "sets_to_lose": [1, 3],
    "sets_in_a_row_to_lose": [2],
    "top_trumps": [["2S"], ["BJ", "LJ"], ["BJ", "LJ"]],
    "removed_cards": [[], ["2C", "2H"]],
    "lead_spades": ["any_time"],
    "first_lead": ["lowest_club"],
    "nil_pass": [1],
    "blind_nil_pass": [2],
    "misdeal": ["no_spades", "no_spades_or_no_faces", "no_spades_and_no_faces"],
    "redeal_by": ["next_dealer"],
    "renege_penalty": ["three_tricks", "set", "game"],
}


def random_table(rng):
    """The body of a new game, less whichever of its random rules were refused."""
    variant = rng.choice(["partners", "partners", *notation.PEOPLE])
    sides = 2 if variant == "partners" else notation.PEOPLE[variant]
    rules = {name: rng.choice(values) for name, values in VALUES.items() if rng.random() < 0.3}
    if rules.get("top_trumps") == ["BJ", "LJ"]:
        rules["removed_cards"] = [] if variant == "three_player" else ["2C", "2H"]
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


@cache
def random_games():
    """The seeded games that every test of a whole game shares. None may be changed."""
    return [random_game(Random(seed)) for seed in range(GAMES)]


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
        if game["variant"] == "partners" and for_both and "nil" not in bid["kind"]:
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
    return {"kind": bids["kind"], "bid": rng.randint(bids["min"], highest)}


def random_tricks(rng, seats, tricks):
    weights = [0.3 if "nil" in seat.get("kind", "") else seat.get("bid", 3) + 1 for seat in seats]
    if rng.random() < 0.1:
        weights[rng.randrange(len(seats))] = 500
    winners = rng.choices(range(len(seats)), weights, k=tricks)
    return [winners.count(seat) for seat in range(len(seats))]


def random_ruling(rng, game):
    kinds = ["renege", "tricks", "set", "points", "redeal", "last_hand", "forfeit"]
    [kind] = rng.choices(kinds, [5, 3, 4, 3, 2, 1, 1])
    ruling = {"kind": kind}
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
