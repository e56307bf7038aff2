"""Works out each of a league's results afresh, and compares it with what is stored."""

from collections.abc import Iterator

from msgspec import DecodeError
from sqlalchemy import Connection

from scorekeeper.league.archive import MISFITS, checked_roster, rederived
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import Entry
from scorekeeper.league.results import DELETED
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.following import revise
from scorekeeper.service.leagues.lifecycle import creators_write
from scorekeeper.service.leagues.writing import enrolment_of
from scorekeeper.service.seasons.audit import repair_seasons, seasons_fault
from scorekeeper.store import games, league_games, leagues
from scorekeeper.store.events import events_after

OPERATOR = "operator"


def league_fault(backend: Backend, league_id: str) -> tuple[str, bool]:
    """What is wrong, if anything, and whether it can be put right from the games' logs."""
    try:
        wrong = list(_wrong_results(backend, league_id))
        if not wrong and (fault := seasons_fault(backend, league_id)):
            return fault, True
    except (Refusal, DecodeError, *MISFITS) as error:
        return f"its records do not fit together: {error}", False
    if not wrong:
        return "", False
    more = f" (and {len(wrong) - 1} more)" if len(wrong) > 1 else ""
    return f"its stored result of {wrong[0]}{more} is not what was reported", True


def repair_league(backend: Backend, league_id: str) -> None:
    for game_id in list(_wrong_results(backend, league_id)):
        with backend.database.writing() as connection:
            write = creators_write(backend, connection, league_id, OPERATOR)
            entry = write.entry(game_id)
            revise(write, entry, _afresh(connection, league_id, entry, write.enrolment))
            write.finish()
    with backend.database.writing() as connection:
        write = creators_write(backend, connection, league_id, OPERATOR)
        repair_seasons(write)
        write.finish()


def _wrong_results(backend: Backend, league_id: str) -> Iterator[str]:
    with backend.database.snapshot() as connection:
        row = leagues.league_row(connection, league_id)
        if row is None or row.hidden:
            return
        stored = leagues.load_roster(connection, league_id)
        roster = checked_roster([*stored.players.all.values()], [*stored.teams.all.values()])

        def as_read(entry: Entry) -> object:
            return roster.resolved(entry.result), entry.ending, entry.figures

        for entry, _ in league_games.all_kept(connection, row):
            if entry.result.status != DELETED:
                fresh = _afresh(connection, league_id, entry, enrolment_of(roster))
                if as_read(fresh) != as_read(entry):
                    yield entry.id


def _afresh(connection: Connection, league_id: str, entry: Entry, enrolment: Enrolment) -> Entry:
    if not entry.has_hands:
        return rederived(entry, None, enrolment)
    row = games.head_row(connection, entry.id)
    if row is None or row.league_id != league_id:
        raise Refusal("not_found", f"the game {entry.id} is missing")
    return rederived(entry, games.from_log(entry.id, events_after(connection, entry.id)), enrolment)
