"""What the sender of a file says about it. None means "work it out"."""

from msgspec import Struct

from scorekeeper.common.refusal import check_choice
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.variants import VARIANTS

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
DATE_ORDERS = ("dmy", "mdy", "ymd")
TEAMS, PLAYERS = SIDES = ("teams", "players")
ACROSS, ADJACENT = PARTNERS = ("across", "adjacent")


class Options(Struct, frozen=True, kw_only=True):
    forfeit_score: str | None = None
    date_order: str | None = None
    columns: str | None = None
    header_row: int | None = None
    sides: str | None = None
    partners: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    variant: str | None = None
    preset: str | None = None


# For the API's parameters and the command's options alike.
MEANINGS = {
    "forfeit_score": "The score that stands for a forfeit, such as 1-0.",
    "date_order": "The order of day, month and year in a date such as 3/4/2025.",
    "columns": "Headings in place of the file's own, with commas; an empty one skips a column.",
    "header_row": "The row of the header, counted from 1; or 0 if there is none.",
    "sides": "Whether the name of a side is a team's or its players'.",
    "partners": "Of four players in a row, whether the first partners the third or the second.",
    "sheet": "The sheet of a workbook to read.",
    "encoding": "The character set of a CSV file, such as windows-1251.",
    "separator": "What parts the cells of a CSV file.",
    "variant": "The variant of games that do not say.",
    "preset": "The rules to score hands by, in place of the league's.",
}
CHOICES = {
    "date_order": DATE_ORDERS,
    "sides": SIDES,
    "partners": PARTNERS,
    "separator": tuple(SEPARATORS),
    "variant": tuple(VARIANTS),
    "preset": tuple(PRESETS),
}


def check_options(options: Options) -> None:
    for name, choices in CHOICES.items():
        if (value := getattr(options, name)) is not None:
            check_choice(name, value, choices)
