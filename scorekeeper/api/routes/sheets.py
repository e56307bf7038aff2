"""Spreadsheets in; spreadsheets and charts out."""

import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any

from flask import Response, request

from scorekeeper.api.game_writes import GAME
from scorekeeper.api.request import backend, body_pieces, caller, read_query, read_retry
from scorekeeper.api.responses import answer, versioned
from scorekeeper.api.routes.league_roster import ONE, try_each
from scorekeeper.api.routes.leagues import ADMIN_TOKEN, ANY_TOKEN, LEAGUE, precheck_token
from scorekeeper.api.routing import Routes
from scorekeeper.api.schemas import sheets as schemas
from scorekeeper.api.schemas.league_queries import GamesQuery, filter_of, question_of
from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal, check_choice, suggestion
from scorekeeper.common.words import quoted
from scorekeeper.league.results import UNITS
from scorekeeper.service.access import Call, Right
from scorekeeper.service.games.lifecycle import Document, read_game
from scorekeeper.service.leagues import queries
from scorekeeper.sheets.charts import game_chart
from scorekeeper.sheets.reading.options import MEANINGS, SEPARATORS, Options
from scorekeeper.sheets.reading.rows import MAX_BYTES
from scorekeeper.sheets.writing.csv_text import Cell, csv_chunks
from scorekeeper.sheets.writing.score_sheet import score_sheet
from scorekeeper.spooling import digest_of, spool

routes = Routes("Spreadsheets and charts")
CSV, SVG = "text/csv", "image/svg+xml"
GAME_TOKEN = "any of the game's tokens"


@routes.route(
    "POST", f"{LEAGUE}/imports", body="application/octet-stream", body_limit=MAX_BYTES,
    reads_body=True, query=schemas.ImportQuery, answer=schemas.ImportReport, token=ADMIN_TOKEN,
)  # fmt: skip
def import_spreadsheet(league_id: str) -> Response:
    """Import results, hand-by-hand sheets, a roster or a schedule.

    The body is the CSV, XLSX, ODS or XLS file itself, whatever its `Content-Type`. It goes in whole
    or not at all, less the games that an earlier import brought. Where the file could be read in
    two ways, the answer is `ambiguous_file`, with the `parameter` that settles it.
    """
    precheck_token(league_id, Right.ADMIN)
    # The file is read only now that the token is known to be good, or anyone could fill the disk.
    query, data = _import_query(), spool(body_pieces(request, MAX_BYTES))
    # The reader is slow to load, so it waits for the first import and then loads in steps.
    for part in paced(("describing.draft", "describing.describe", "sheet")):
        import_module(f"scorekeeper.sheets.reading.{part}")
    from scorekeeper.service.leagues.sheet_imports import import_file

    retry = read_retry([digest_of(data), query])
    dry_run = query.pop("dry_run", False)
    call = Call(backend(), league_id, caller(), retry=retry)
    return answer(import_file(call, data, Options(**query), dry_run))


def _import_query() -> dict[str, Any]:
    """Read an import's query, refusing unknown names: a misspelt dry_run would really import."""
    known = ("dry_run", *MEANINGS)
    for name in request.args:
        if name not in known:
            detail = f"In the query, {quoted(name)} is not known.{suggestion(name, known)}"
            raise Refusal("invalid_request", detail)
    return {name: value for name, value in read_query(schemas.ImportQuery).items() if value != ""}


@routes.route(
    "GET", f"{GAME}/export.csv", query=schemas.CsvQuery, answer=CSV, token=GAME_TOKEN,
    versioned=True,
)  # fmt: skip
def export_score_sheet(game_id: GameId) -> Response:
    """Download a game's score sheet, which a league can import."""
    game, _ = read_game(backend(), game_id, caller())
    name = f"spades {game.record.setup.played_at:%Y-%m-%d}"
    return csv_file(game.version, name, score_sheet(game), read_query(schemas.CsvQuery))


@routes.route("GET", f"{GAME}/chart.svg", answer=SVG, token=GAME_TOKEN, versioned=True)
def get_game_chart(game_id: GameId) -> Response:
    """Draw a game's totals, hand by hand."""
    game, _ = read_game(backend(), game_id, caller())
    return _svg(game.version, game_chart(game))


@routes.route(
    "GET", f"{LEAGUE}/games.csv", query=schemas.GamesCsvQuery, answer=CSV, token=ANY_TOKEN,
    versioned=True,
)  # fmt: skip
def export_league_games(league_id: str) -> Response:
    """Download a league's games as final scores, oldest first."""
    row, query = precheck_token(league_id), read_query(schemas.GamesCsvQuery)
    version, name, rows = queries.games_rows(backend(), row, filter_of(query))
    return csv_file(version, f"{name} games", rows, query)


@routes.route(
    "GET", f"{LEAGUE}/standings.csv", query=schemas.StandingsCsvQuery, answer=CSV, token=ANY_TOKEN,
    versioned=True,
)  # fmt: skip
def export_standings(league_id: str) -> Response:
    """Download the standings."""
    row, query = precheck_token(league_id), read_query(schemas.StandingsCsvQuery)
    version, name, rows = queries.standings_rows(backend(), row, question_of(query))
    return csv_file(version, f"{name} standings", rows, query)


def _declare(by: str) -> None:
    @try_each(
        routes,
        by,
        "GET",
        f"{ONE}/ratings.svg",
        query=GamesQuery,
        answer=SVG,
        token=ANY_TOKEN,
        versioned=True,
    )
    def get_member_rating_chart(league_id: str, member_id: str) -> Response:
        """Draw a member's rating, game by game."""
        row, only = precheck_token(league_id), filter_of(read_query(GamesQuery))
        return _svg(*queries.member_chart(backend(), row, by, member_id, only))


for _by in UNITS:
    _declare(_by)


def csv_file(
    version: int, name: str, rows: Iterable[list[Cell]], query: dict[str, Any]
) -> Response:
    separator = SEPARATORS[check_choice("separator", query["separator"], SEPARATORS)]
    response = versioned(Document(version, b""))
    if response.status_code == 200:
        response.response, response.mimetype = csv_chunks(rows, separator), CSV
        del response.headers["Content-Length"]
        file_name = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
        response.headers["Content-Disposition"] = f'attachment; filename="{file_name}.csv"'
    return response


def _svg(version: int, chart: bytes) -> Response:
    response = versioned(Document(version, chart))
    response.mimetype = SVG
    # Opened by itself, a chart is a page of this origin: let it have its styles and nothing else.
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response
