"""Importing a spreadsheet, and exporting one."""

from marshmallow import fields

from scorekeeper.api.fields import (
    Answer,
    Query,
    flag,
    integer,
    many,
    moment,
    one,
    query_flag,
    query_integer,
    text,
    word,
)
from scorekeeper.api.schemas.league_queries import GamesQuery, TableQuery
from scorekeeper.sheets.reading.options import (
    CHOICES,
    DATE_ORDERS,
    FATES,
    FORMATS,
    KINDS,
    MAX_SHOWN_LENGTH,
    MEANINGS,
    NUMBERS,
    ROW_KINDS,
    SAMPLE_GAMES,
    SAMPLE_ROWS,
    SEPARATORS,
)


def _parameter(name: str) -> fields.String | fields.Integer:
    if name in CHOICES:
        return word(MEANINGS[name], CHOICES[name])
    return (query_integer if name in NUMBERS else text)(MEANINGS[name])


ImportQuery = Query.from_dict(
    {
        "dry_run": query_flag("Check the file and answer as if, but change nothing."),
        **{name: _parameter(name) for name in MEANINGS},
    },
    name="ImportQuery",
)


class CsvQuery(Query):
    separator = word(
        "Excel wants semicolons where a decimal has a comma.", SEPARATORS, load_default="comma"
    )


class GamesCsvQuery(GamesQuery, CsvQuery):
    pass


class StandingsCsvQuery(TableQuery, CsvQuery):
    pass


class ImportWarning(Answer):
    code = text(required=True, example="possible_forfeits")
    parameter = text("The query parameter that would have the file read otherwise.")
    choice = text("The value of `parameter` that would do so, where there is just one.")
    count = integer("How many rows it is about.")
    rows = many(integer(), "The first few of them.")
    words = text(required=True, data_key="text")


class ImportColumn(Answer):
    column = text("Its letter in a spreadsheet.", required=True, example="E")
    heading = text(required=True, example="Home")
    role = text(
        "What it holds, in the words that `columns` takes.", required=True, example="side 1 score"
    )
    read_as = text("The same as `role`, but left out if it was not used.", example="side 1 score")
    reason = text("Why it is not needed, where nothing is lost.", example="the margin")


class ImportRow(Answer):
    row = integer("Its number in a spreadsheet.", required=True)
    cells = many(text(), f"Each cut to {MAX_SHOWN_LENGTH} characters.", required=True)
    fate = word("What became of it. Left out in a refusal.", FATES)


class ImportFate(Answer):
    fate = word("", FATES, required=True)
    count = integer("How many rows.", required=True)
    rows = text("Which. A range may take in empty rows.", required=True, example="2-40, 42")


class ImportReading(Answer):
    format = word("", FORMATS, required=True)
    sheet = text()
    encoding = text()
    separator = word("", SEPARATORS)
    header_row = integer("0 if there is none.", required=True)
    date_order = word("Where it mattered.", DATE_ORDERS)
    rows = word("What a row is. Left out in a refusal that came before that was known.", ROW_KINDS)
    columns = many(ImportColumn, required=True)
    first_rows = many(ImportRow, f"Up to the header, and {SAMPLE_ROWS} more.", required=True)


class ImportedSide(Answer):
    name = text(required=True)
    total = integer()
    forfeit = flag()


class ImportedGame(Answer):
    row = integer("Its first row in the file.", required=True)
    played_at = moment()
    hands = integer("How many, if it is scored hand by hand.")
    sides = many(ImportedSide, required=True)
    winner = integer("A place in `sides`.")


class ImportReport(Answer):
    """What an import did or, in a dry run, would do."""

    dry_run = flag(required=True)
    games_added = integer(required=True, example=269)
    games_skipped = integer("Those that the league already had.", required=True)
    games_corrected = integer("With `changed_rows=update`.", required=True)
    fixtures_added = integer("Of a schedule.")
    fixtures_settled = integer(
        "The fixtures that got a game from a file of results, with `season`."
    )
    season_id = text("The season of those fixtures. Left out if a dry run would make it.")
    players_added = integer(required=True)
    teams_added = integer(required=True)
    kind = word("What the file holds.", KINDS, required=True)
    forfeits = integer("How many of the file's games were read as forfeits.", required=True)
    warnings = many(ImportWarning, required=True)
    reading = one(ImportReading, "How the file was read.", required=True)
    fates = many(ImportFate, "What became of every row that holds something.", required=True)
    sample = many(ImportedGame, f"The file's first {SAMPLE_GAMES} games.", required=True)
    new_players = many(text(), "The names of those added.", required=True)
    new_teams = many(text(), required=True)
