"""A spreadsheet goes into a league."""

from collections.abc import Callable, Iterator
from hashlib import blake2b
from itertools import islice

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count, printable, quoted
from scorekeeper.league.requests import ImportedGame
from scorekeeper.league.roster import Roster
from scorekeeper.service.access import Call, Caller, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.imports import ChangedRows, Import, Imported, import_games
from scorekeeper.service.leagues.lifecycle import league_tokens
from scorekeeper.service.seasons.catching_up import catch_up
from scorekeeper.service.seasons.schedule_imports import Schedule, import_schedule
from scorekeeper.service.slow_work import Turns
from scorekeeper.sheets.reading import preview
from scorekeeper.sheets.reading.duplicates import lookalikes
from scorekeeper.sheets.reading.errors import ambiguous
from scorekeeper.sheets.reading.options import CHANGED_ROWS, SAMPLE_GAMES, Options
from scorekeeper.sheets.reading.sheet import Sheet
from scorekeeper.spooling import Data
from scorekeeper.store import leagues

_imports = Turns(2, "imports")  # a worker holds each file whole in memory


def operator(backend: Backend, league_id: str) -> Caller:
    """Return the league's admin, since whoever can open the database has every right in it."""
    with backend.database.reading() as connection:
        row = leagues.league_row(connection, printable(league_id))
    if row is None or row.hidden:
        raise Refusal("not_found", f"No league here has the id {quoted(league_id)}.")
    return Caller(league_tokens(backend, row.id, row.generations)["admin"])


def import_file(
    call: Call,
    data: Data,
    options: Options,
    dry_run: bool = False,
    progress: Callable[[int, int], None] = lambda row, rows: None,
) -> Json:
    """Import a file, and return the report of what it did and how it was read."""
    row, _ = precheck_league(call.backend, call.league_id, call.caller, Right.ADMIN)
    catch_up(call.backend, call.league_id)  # its games are matched to the seasons' entrants
    with _imports.take():
        sheet = Sheet(data, options, leagues.league_settings(row), lambda: _load_roster(call))
        with sheet.explaining():
            if sheet.fixtures:
                done, more = _import_schedule(call, sheet, options, dry_run)
            else:
                done = _import_games(call, sheet, options, dry_run, progress)
                more = _report_fixtures(sheet, options, done)
        _warn_of_repeats(sheet, done)
        _warn_of_lookalikes(call, sheet, done)
        fates = sheet.reading.fates
        return without_none(
            dry_run=dry_run,
            games_added=done.games_added,
            games_skipped=done.games_skipped,
            games_corrected=len(done.corrected),
            players_added=len(done.players_added),
            teams_added=len(done.teams_added),
            kind=sheet.kind,
            forfeits=sheet.forfeits,
            warnings=list(sheet.warnings),
            reading=preview.reading_view(sheet.grid, sheet.description, fates, sheet.date_order),
            fates=preview.fates_view(fates),
            sample=[preview.found_view(found) for found in sheet.sample]
            or [preview.fixture_line_view(line) for line in sheet.fixtures[:SAMPLE_GAMES]],
            new_players=done.players_added,
            new_teams=done.teams_added,
            **more,
        )


def _import_games(
    call: Call, sheet: Sheet, options: Options, dry_run: bool, progress: Callable[[int, int], None]
) -> Imported:
    twin = sheet.twin()

    def games(keep_alive: Callable[[], None]) -> Iterator[ImportedGame]:
        sheet.grid.on_row = keep_alive
        try:
            for index, imported in enumerate(sheet.games()):
                progress(sheet.row_of_game(index), sheet.grid.lines)
                yield imported
        finally:
            sheet.grid.on_row = None

    digest = blake2b(sheet.grid.text[:4096] + b"%d" % len(sheet.grid.text), digest_size=8)
    what = Import(
        games,
        sheet.teams,
        sheet.players,
        options.changed_rows,
        lambda _: twin.games(),
        digest.hexdigest(),
        options.season,
    )
    try:
        done = import_games(call, what, dry_run)
    except ChangedRows as changed:
        rows = [twin.row_of_game(index) for index in changed.indexes]
        others = f" The same goes for {count(len(rows) - 1, 'more row')}." if rows[1:] else ""
        cause = (
            f"This row's id was imported before, with other values.{others} "
            "It may correct that game (update), or be another game (add)."
        )
        column = sheet.description.id_column
        raise ambiguous(cause, "changed_rows", CHANGED_ROWS, rows[0], column) from None
    for index in paced(index for first, last in done.skipped for index in range(first, last + 1)):
        sheet.reading.fates[sheet.row_of_game(index)] = "skipped"
    for index in done.corrected:
        sheet.reading.fates[sheet.row_of_game(index)] = "corrected"
    return done


def _report_fixtures(sheet: Sheet, options: Options, done: Imported) -> Json:
    """Return the report's fields about the fixtures that were settled, or else offer to do that."""
    if done.fixtures_left:
        warning = (
            f"The file has games that {count(done.fixtures_left, 'fixture')} could not take. "
            "A match needs each game's own score, and its games of bids and tricks need their "
            "sides in one order. Enter those results at the fixture."
        )
        sheet.warnings.add("fixtures_left", warning)
    if options.season:
        return {"fixtures_settled": done.fixtures, "season_id": options.season}
    if done.fixtures:
        warning = (
            f"This file has the result of {count(done.fixtures, 'fixture')} of "
            f"{quoted(done.season_name)}. To settle them, import with season={done.season_id}."
        )
        sheet.warnings.add("fixtures_waiting", warning, parameter="season", choice=done.season_id)
    return {}


def _import_schedule(
    call: Call, sheet: Sheet, options: Options, dry_run: bool
) -> tuple[Imported, Json]:
    """Return what was done as for games, and the further fields of a schedule's report."""
    schedule = Schedule(sheet.fixtures, sheet.title, options.time_zone, options.season)
    done = import_schedule(call, schedule, dry_run)
    for index in done.skipped:
        sheet.reading.fates[sheet.fixtures[index].row] = "skipped"
    more = {"fixtures_added": len(sheet.fixtures) - len(done.skipped), "season_id": done.season_id}
    return Imported(0, len(done.skipped), done.players_added, done.teams_added, [], []), more


def _load_roster(call: Call) -> Roster:
    with call.backend.database.reading() as connection:
        return leagues.load_roster(connection, call.league_id)


def _warn_of_lookalikes(call: Call, sheet: Sheet, done: Imported) -> None:
    roster = _load_roster(call)
    pairs: list[tuple[str, str]] = []
    for register, new in ((roster.teams, done.teams_added), (roster.players, done.players_added)):
        names = dict.fromkeys([*(member.name for member in register.current()), *new])
        pairs += islice(lookalikes(names, set(new)), 10) if new else ()
    if pairs:
        listed = "; ".join(f"{quoted(old)} and {quoted(new)}" for old, new in pairs)
        warning = f"These names are alike, but were kept apart: {listed}. Merge any that are one."
        sheet.warnings.add("similar_names", warning)


def _warn_of_repeats(sheet: Sheet, done: Imported) -> None:
    if done.games_skipped and sheet.forfeits:
        warning = "Skipped games stay as they were first imported, whether as forfeits or not."
        sheet.warnings.add("skipped_unchanged", warning)
    for index in done.own:
        warning = (
            "A row that was exported from one of this league's games was skipped. "
            "To change such a game, correct it in the league."
        )
        sheet.warnings.add("already_in_league", warning, sheet.row_of_game(index))
    for index in done.possible_corrections:
        warning = (
            "A new game has the date and sides of an imported one that this file lacks. "
            "If it is a correction, both now count: delete the older one from the league. "
            'With an "ID" column, an import can correct a game instead.'
        )
        sheet.warnings.add("possible_corrections", warning, sheet.row_of_game(index))
