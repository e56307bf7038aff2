"""Hands as a scorer would jot them down, turned into the API's request bodies.

    3/4 nil/0 3/4 5/5        bid/tricks by seat
    3 nil 3 5                bids alone; "-" skips a seat, "/4" gives only tricks
    sides 6/8 blind6/5       by side
    nil/0 sides 5/8 5/5      both
    3/4 ... ; renege seat=1  a ruling follows each semicolon

A game's settings are written the same way: `preset=jokers target=300 top_trumps=BJ,LJ`, and
`bonuses=Bemo:60:60` for a name, the points won and the points lost.
"""

import re

NAMES = ("Ada", "Ben", "Cy", "Di", "Ed", "Flo")
PEOPLE = {
    "partners": 4, "solo": 4, "two_player": 2, "three_player": 3, "three_player_dummy": 3,
    "five_player": 5, "six_player_pairs": 6, "six_player_trios": 6, "six_player_solo": 6,
}  # fmt: skip
SIDES = PEOPLE | {"partners": 2, "six_player_pairs": 3, "six_player_trios": 2}


def entry(text):
    bid, _, tricks = text.partition("/")
    said = {"tricks": int(tricks)} if tricks else {}
    if bid not in ("", "-"):
        kind, number = re.fullmatch(r"([a-z_]*)(-?\d*)", bid).groups()
        said |= ({"kind": kind} if kind else {}) | ({"bid": int(number)} if number else {})
    return said


def settings(text):
    """`a=1 b=two c` is {"a": 1, "b": "two", "c": True}."""
    pairs = (word.partition("=") for word in text.split())
    return {name: _value(name, value) for name, _, value in pairs}


def _value(name, text):
    if name in ("top_trumps", "removed_cards"):
        return text.split(",") if text else []
    if name == "bonuses":
        parts = (bonus.split(":") for bonus in text.split(",") if bonus)
        return [{"name": n, "made": int(won), "missed": int(lost)} for n, won, lost in parts]
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return {"": True, "true": True, "false": False}.get(text, text)


def ruling(text):
    kind, _, rest = text.strip().partition(" ")
    return {"kind": kind, **settings(rest)}


def hand(text, **fields):
    reported, *rulings = text.split(";")
    seats, _, sides = reported.partition("sides")
    body = {
        "seats": [entry(word) for word in seats.split()],
        "sides": [entry(word) for word in sides.split()],
        "rulings": [ruling(said) for said in rulings],
    }
    return {name: value for name, value in body.items() if value} | fields


def game(*hands, variant="partners", preset="standard", start=(), **rules):
    """`start` has a total, or a (total, bags), for each side."""
    pairs = (side if isinstance(side, tuple) else (side, 0) for side in start)
    return {
        "players": [{"name": name} for name in NAMES[: PEOPLE[variant]]],
        "variant": variant,
        "preset": preset,
        "rules": rules,
        "sides": [{"starting_total": total, "starting_bags": bags} for total, bags in pairs],
        "hands": [hand(played) if isinstance(played, str) else played for played in hands],
    }
