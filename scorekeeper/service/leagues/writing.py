"""The one way in which a league changes: lock it, change it, say how, raise its version."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec import to_builtins
from sqlalchemy import Connection

from scorekeeper.league.charter import Charter
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import Entry
from scorekeeper.league.history import HAPPENINGS, Happening
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import Member, Register, Roster
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.access import Caller, Grant, Right
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.leagues.access import admit_to_league
from scorekeeper.service.retries import Retry, repeated
from scorekeeper.service.seasons.following import follow_write
from scorekeeper.store import league_games, leagues
from scorekeeper.store.league_games import Kept
from scorekeeper.store.leagues import LeagueRow

MOST_GAMES = 250_000


def enrolment_of(roster: Roster) -> Enrolment:
    return Enrolment(roster, lambda noun: new_id(noun[0]))


def check_room(number: int) -> None:
    if number > MOST_GAMES:
        detail = f"A league can take at most {MOST_GAMES} games, counting any that were deleted."
        raise Refusal("limit_reached", detail)


class LeagueWrite:
    """The league's row must be locked, and `finish` called before the commit."""

    def __init__(self, backend: Backend, connection: Connection, row: LeagueRow, grant: Grant):
        self.backend, self.connection, self.row, self.grant = backend, connection, row, grant
        self.id: str = row.id
        self.columns: dict[str, object] = {}  # of the league's row, to be saved
        self.saved: list[tuple[Entry | None, Entry]] = []  # each as it was, and as it is
        self._history: list[Happening] = []

    @cached_property
    def charter(self) -> Charter:
        return leagues.charter_of(self.row)

    @cached_property
    def enrolment(self) -> Enrolment:
        return enrolment_of(leagues.load_roster(self.connection, self.id))

    @property
    def roster(self) -> Roster:
        return self.enrolment.roster

    @property
    def changed_members(self) -> Collection[tuple[Register, Member]]:
        return self.enrolment.changed.values() if "enrolment" in vars(self) else ()

    def repeated(self, retry: Retry | None, result: str = "") -> str | None:
        return repeated(self.connection, self.id, self.grant.role, retry, result)

    def entry(self, game_id: str) -> Entry:
        return living(league_games.find_entry(self.connection, self.row, game_id))

    def add(self, entry: Entry) -> Entry:
        """Gives it its number. A game that is brought in again takes its old one."""
        if old := league_games.find_entry(self.connection, self.row, entry.id):
            return self.save(old, entry.with_result(number=old.result.number))
        number = league_games.last_number(self.connection, self.id) + 1
        check_room(number)
        entry = entry.with_result(number=number)
        new = [Kept(entry, None)]
        league_games.insert_entries(self.connection, self.id, new, self.row.version + 1)
        self.saved.append((None, entry))
        return entry

    def save(self, old: Entry, new: Entry) -> Entry:
        if new != old:
            league_games.update_entry(self.connection, self.id, new, self.row.version + 1)
            self.saved.append((old, new))
        return new

    def record(self, kind: str, text: str, **about: Any) -> None:
        """`about` are the further fields of a `Happening`."""
        assert kind in HAPPENINGS, "the API documents every kind"
        version = self.row.version + len(self._history) + 1
        details = to_builtins(about)
        self._history.append(Happening(version, now(), self.grant.role, kind, text, **details))

    def finish(self) -> None:
        members = self.changed_members
        if not (members or self.saved or self._history or self.columns):
            return
        follow_write(self)
        version = self.row.version + max(1, len(self._history))
        if members:
            leagues.save_members(self.connection, self.id, members)
            self.columns["roster_version"] = version
        leagues.append_history(self.connection, self.id, self._history)
        leagues.update_league(self.connection, self.id, version=version, **self.columns)
        self.backend.database.announce(self.connection, self.id)


@contextmanager
def league_write(
    backend: Backend, league_id: str, caller: Caller, needed: Right
) -> Iterator[LeagueWrite]:
    with backend.database.writing() as connection:
        row = leagues.locked_league(connection, league_id)
        write = LeagueWrite(backend, connection, *admit_to_league(backend, row, caller, needed))
        yield write
        write.finish()


def living(entry: Entry | None) -> Entry:
    if entry is None or entry.result.status == DELETED:
        raise Refusal("not_found", "This league has no such game. It may have been deleted.")
    return entry
