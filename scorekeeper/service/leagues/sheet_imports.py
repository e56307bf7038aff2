"""A spreadsheet goes into a league."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice

from scorekeeper.common.json import Json
from scorekeeper.common.pacing import pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import printable, quoted
from scorekeeper.league.requests import ImportedGame
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.idempotency import Retry
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.imports import Imported, import_games
from scorekeeper.service.leagues.lifecycle import league_tokens
from scorekeeper.sheets.reading.lookalikes import lookalikes
from scorekeeper.sheets.reading.options import Options
from scorekeeper.sheets.reading.preview import preview
from scorekeeper.sheets.reading.sheet import Sheet
from scorekeeper.store import leagues

FILES_AT_ONCE = 2  # in one worker, which holds each whole in memory
SECONDS_TO_WAIT = 30
SECONDS_BETWEEN_PAUSES = 0.002
_turns = threading.BoundedSemaphore(FILES_AT_ONCE)


def operator(backend: Backend, league_id: str) -> Caller:
    """Whoever can open the database is the admin of every league in it."""
    with backend.database.reading() as connection:
        row = leagues.league_row(connection, printable(league_id))
    if row is None or row.hidden:
        raise Refusal("not_found", f"No league here has the id {quoted(league_id)}.")
    return Caller(league_tokens(backend, row.id, row.generations)["admin"])


def import_file(
    backend: Backend,
    league_id: str,
    caller: Caller,
    data: bytes,
    options: Options,
    dry_run: bool = False,
    retry: Retry | None = None,
    progress: Callable[[int, int], None] = lambda row, rows: None,
) -> Json:
    row, _ = precheck_league(backend, league_id, caller, Right.ADMIN)
    with _turn():
        sheet = Sheet(data, options, leagues.league_settings(row), _Pacer())
        games = _reported(sheet, progress)
        try:
            done = import_games(
                backend, league_id, caller, games, sheet.teams, sheet.players, dry_run, retry
            )
        except Refusal as refusal:
            raise sheet.placed(refusal) from None
        _remark_on_repeats(sheet, done)
        _remark_on_names(backend, league_id, sheet, done)
    return {
        "dry_run": dry_run,
        "games_added": done.games_added,
        "games_skipped": done.games_skipped,
        "players_added": len(done.players_added),
        "teams_added": len(done.teams_added),
        **preview(sheet),
        "new_players": done.players_added,
        "new_teams": done.teams_added,
    }


@contextmanager
def _turn() -> Iterator[None]:
    if not _turns.acquire(timeout=SECONDS_TO_WAIT):
        raise Refusal("unavailable", "The server is busy with other imports. Send this one again.")
    try:
        yield
    finally:
        _turns.release()


class _Pacer:
    """By the clock, since one row can cost a thousand times what another does."""

    def __init__(self) -> None:
        self._due = 0.0

    def __call__(self) -> None:
        if time.monotonic() > self._due:
            pause()
            self._due = time.monotonic() + SECONDS_BETWEEN_PAUSES


def _reported(sheet: Sheet, progress: Callable[[int, int], None]) -> Iterator[ImportedGame]:
    for index, imported in enumerate(sheet.arrivals()):
        progress(sheet.row_of_game(index), sheet.table.lines)
        yield imported


def _remark_on_names(backend: Backend, league_id: str, sheet: Sheet, done: Imported) -> None:
    with backend.database.reading() as connection:
        roster = leagues.load_roster(connection, league_id)
    pairs: list[tuple[str, str]] = []
    for register, new in ((roster.teams, done.teams_added), (roster.players, done.players_added)):
        names = dict.fromkeys([*(member.name for member in register.current()), *new])
        pairs += islice(lookalikes(names, set(new), _Pacer()), 10) if new else ()
    if pairs:
        listed = "; ".join(f"{quoted(old)} and {quoted(new)}" for old, new in pairs)
        remark = f"These names are alike, but were kept apart: {listed}. Merge any that are one."
        sheet.warnings.add("similar_names", remark)


def _remark_on_repeats(sheet: Sheet, done: Imported) -> None:
    if done.games_skipped and sheet.forfeits:
        remark = "Skipped games stay as they were first imported, whether as forfeits or not."
        sheet.warnings.add("skipped_unchanged", remark)
    for index in done.own:
        remark = (
            "A row whose Game ID is that of a game in this league was skipped. "
            "An import never changes a game: correct it in the league."
        )
        sheet.warnings.add("already_in_league", remark, sheet.row_of_game(index))
    for index in done.possible_corrections:
        remark = (
            "A new game has the date and sides of an imported one that this file lacks. "
            "If it is a correction, both now count: delete the older one from the league."
        )
        sheet.warnings.add("possible_corrections", remark, sheet.row_of_game(index))
