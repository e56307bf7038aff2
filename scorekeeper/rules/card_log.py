"""The cards of a refereed hand as people entered them. Stored on the terms of `rules.hand`.

A game's row is rewritten for every card, so cards are kept as strings of two characters each.
Everything here but `plays` is private: it must reach no document, event or export.
"""

from msgspec import Struct


class CardLog(Struct, frozen=True, omit_defaults=True):
    plays: str = ""  # seat then card: "0AD12D"
    # By seat, or empty while no seat has any.
    dealt: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    drawn: tuple[str, ...] = ()  # the card kept, then the one discarded or "--": "AS2CKH--"
