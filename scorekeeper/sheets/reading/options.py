"""What the sender of a file says about it. None means "work it out"."""

from msgspec import Struct

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
DATE_ORDERS = ("dmy", "mdy", "ymd")
TEAMS, PLAYERS = SIDES = ("teams", "players")
ACROSS, ADJACENT = PARTNERS = ("across", "adjacent")


class Options(Struct, frozen=True, kw_only=True):
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    columns: str | None = None
    date_order: str | None = None
    sides: str | None = None
    partners: str | None = None
    forfeit_score: str | None = None
    variant: str | None = None
    preset: str | None = None
