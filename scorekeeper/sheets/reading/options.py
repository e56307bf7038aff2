"""The parameters of an import, and the words of its report. The API needs no more of the reader."""

from zoneinfo import ZoneInfo

from msgspec import Struct

from scorekeeper.common.refusal import Refusal, check_choice, check_range
from scorekeeper.common.words import quoted
from scorekeeper.game.setup import YEARS
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.variants import VARIANTS

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
DATE_ORDERS = ("dmy", "mdy", "ymd")
TEAMS, PLAYERS = SIDE_KINDS = ("teams", "players")
ACROSS, ADJACENT = PARTNERS = ("across", "adjacent")
UPDATE, ADD = CHANGED_ROWS = ("update", "add")
GAMES, HANDS, RUNNING_TOTALS, SIDES = "games", "hands", "running_totals", "sides"
GRID, ROSTER, SCHEDULE = "grid", "roster", "schedule"
SEASON_TOTALS, HALF_GAMES = "season_totals", "half_games"
ROW_KINDS = (
    *(GAMES, HANDS, RUNNING_TOTALS, SIDES, PLAYERS, GRID, ROSTER, SCHEDULE),
    *(SEASON_TOTALS, HALF_GAMES),
)

CSV = "csv"
FORMATS = (CSV, "xlsx", "ods", "xls")
FINAL_SCORES, BY_HAND = "final_scores", "hands"
KINDS = (FINAL_SCORES, BY_HAND, ROSTER, SCHEDULE)  # of file
# What became of a row.
FATES = (
    *("title", "header", "game", "hand", "fixture", "names"),
    *("mirror", "summary", "unplayed", "heading", "ignored", "skipped", "corrected"),
)
SAMPLE_GAMES = 10
SAMPLE_ROWS = 20  # below the header
MAX_SHOWN_LENGTH = 60  # of a cell


class Options(Struct, frozen=True, kw_only=True):
    """What the sender of a file says about it. None means "work it out"."""

    rows: str | None = None
    columns: str | None = None
    header_row: int | None = None
    time_zone: str | None = None
    year: int | None = None
    date_order: str | None = None
    changed_rows: str | None = None
    forfeit_score: str | None = None
    sides: str | None = None
    partners: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    variant: str | None = None
    preset: str | None = None
    season: str | None = None


# For the API's parameters and the command's options alike.
MEANINGS = {
    "rows": "What a row of the sheet is.",
    "columns": (
        "The role of each column, or headings in place of the file's own, with commas between. "
        "An empty one skips a column."
    ),
    "header_row": "The row of the header, counted from 1; or 0 if there is none.",
    "time_zone": "The zone of dates and times that have none, such as America/Chicago.",
    "year": "The year of dates that have none.",
    "date_order": "The order of day, month and year in a date such as 3/4/2025.",
    "changed_rows": (
        "For a row whose id was imported before with other values: "
        "update corrects that game, and add makes another."
    ),
    "forfeit_score": "The score that stands for a forfeit, such as 1-0.",
    "sides": "Whether the name of a side is a team's or its players'.",
    "partners": "Of four players in a row, whether the first partners the third or the second.",
    "sheet": "The sheet of a workbook to read.",
    "encoding": "The character set of a CSV file, such as windows-1251.",
    "separator": "The character between the cells of a CSV file.",
    "variant": "The variant of games that do not say.",
    "preset": "The rules to score hands by, in place of the league's.",
    "season": (
        "The id of the season that a schedule goes into, or whose fixtures a file of results "
        "settles. Without it, a schedule finds or makes a season, and results settle nothing."
    ),
}
CHOICES = {
    "rows": ROW_KINDS,
    "date_order": DATE_ORDERS,
    "changed_rows": CHANGED_ROWS,
    "sides": SIDE_KINDS,
    "partners": PARTNERS,
    "separator": tuple(SEPARATORS),
    "variant": tuple(VARIANTS),
    "preset": tuple(PRESETS),
}
NUMBERS = ("header_row", "year")


def check_options(options: Options) -> None:
    for name, choices in CHOICES.items():
        if (value := getattr(options, name)) is not None:
            check_choice(name, value, choices)
    if options.year is not None:
        check_range("The year", options.year, YEARS[0], YEARS[1], ("year",))
    if options.time_zone is not None and find_zone(options.time_zone) is None:
        detail = (
            f'time_zone must be a name like "America/Chicago", not {quoted(options.time_zone)}.'
        )
        raise Refusal("out_of_range", detail, ("time_zone",))


def find_zone(name: str) -> ZoneInfo | None:
    """Return the time zone with this IANA name, or None if there is none."""
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None
