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
from scorekeeper.sheets.reading.options import CHOICES, DATE_ORDERS, MEANINGS, SEPARATORS
from scorekeeper.sheets.reading.preview import FORMATS
from scorekeeper.sheets.reading.sheet import KINDS, SAMPLE


def _parameter(name: str) -> fields.String | fields.Integer:
    if name in CHOICES:
        return word(MEANINGS[name], CHOICES[name])
    return (query_integer if name == "header_row" else text)(MEANINGS[name])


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
    count = integer("How many rows it is about.")
    rows = many(integer(), "The first few of them.")
    words = text(required=True, data_key="text")


class ImportColumn(Answer):
    column = text("Its letter in a spreadsheet.", required=True, example="E")
    heading = text(required=True, example="Home")
    read_as = text("In words. Left out if it was not used.", example="side 1 score")


class ImportReading(Answer):
    format = word("", FORMATS, required=True)
    sheet = text()
    encoding = text()
    separator = word("", SEPARATORS)
    header_row = integer("0 if there is none.", required=True)
    date_order = word("Where it mattered.", DATE_ORDERS)
    columns = many(ImportColumn, required=True)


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
    players_added = integer(required=True)
    teams_added = integer(required=True)
    kind = word("What the file holds.", KINDS, required=True)
    forfeits = integer("How many of the file's games were read as forfeits.", required=True)
    warnings = many(ImportWarning, required=True)
    reading = one(ImportReading, "How the file was read.", required=True)
    sample = many(ImportedGame, f"The file's first {SAMPLE} games.", required=True)
    new_players = many(text(), "The names of those added.", required=True)
    new_teams = many(text(), required=True)
