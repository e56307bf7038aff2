"""Named sets of house rules. None is any organisation's official rules."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Preset(NamedTuple):
    label: str
    description: str
    rules: Mapping[str, Any]


_EVENT = {"bidding": "side", "min_side_bid": 4, "nil_points": 0, "blind_nil_points": 0}
_JOKERS = {
    **_EVENT,
    "top_trumps": ("BJ", "LJ", "2S"),
    "removed_cards": ("2D", "2H"),
    "blind_min_bid": 6,
    "blind_min_deficit": 100,
    "ten_bid_made": 200,
    "ten_bid_set": 100,
    "first_hand_bids_itself": True,
}
_COMPOSITE = "A composite of the rule sheets of in-person events."

PRESETS = {
    "standard": Preset("Standard", "The base game.", {}),
    "pagat": Preset(
        "Pagat",
        "Blind nil as pagat.com describes it: only from behind, with a pass of two cards.",
        {"blind_min_deficit": 100, "blind_nil_pass": 2},
    ),
    "casual": Preset("Casual", "A missed contract costs nothing.", {"set_scoring": "zero"}),
    "jokers": Preset(
        "Joker, joker, deuce", f"Both jokers and the 2 of spades are high. {_COMPOSITE}", _JOKERS
    ),
    "jokers_deuces": Preset(
        "Joker, joker, deuce, deuce",
        f"Both jokers and the 2s of diamonds and spades are high. {_COMPOSITE}",
        {**_JOKERS, "top_trumps": ("BJ", "LJ", "2D", "2S"), "removed_cards": ("2C", "2H")},
    ),
    "tournament": Preset(
        "Tournament",
        f"A short game with a board and no nil. {_COMPOSITE}",
        {
            **_EVENT,
            "target": 350,
            "sets_to_lose": 2,
            "bag_limit": 0,
            "lead_spades": "any_time",
            "renege_penalty": "set",
        },
    ),
    "suicide": Preset(
        "Suicide",
        "One partner on each side must bid nil.",
        {"bid_style": "suicide", "blind_nil_points": 0},
    ),
    "whiz": Preset(
        "Whiz", "Bid the spades you hold, or nil.", {"bid_style": "whiz", "blind_nil_points": 0}
    ),
    "mirror": Preset(
        "Mirror",
        "Bid the spades you hold; none is nil.",
        {"bid_style": "mirror", "blind_nil_points": 0},
    ),
}
