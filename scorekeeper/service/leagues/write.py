"""The one way in which a league changes: lock it, change it, say how, raise its version."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import Any, Protocol, TypeVar

from msgspec import to_builtins
from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.league.events import LEAGUE_EVENT_KINDS, LeagueEvent
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.results import DELETED
from scorekeeper.league.roster import AnyMember, Register, Roster
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.league.settings import LeagueSettings
from scorekeeper.season.season import StoredSeason
from scorekeeper.service.access import Call, Grant, Right
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.idempotency import earlier_result, earlier_use
from scorekeeper.service.leagues.access import AuthorisedLeague, authorise_league, league_deleted
from scorekeeper.service.preconditions import check_version
from scorekeeper.service.slow_work import outside_lock
from scorekeeper.store import league_games, leagues
from scorekeeper.store.league_games import StoredGame
from scorekeeper.store.leagues import LeagueRow

MAX_GAMES = 250_000


class Authorised(Protocol):
    @property
    def row(self) -> LeagueRow: ...
    @property
    def grant(self) -> Grant: ...


A = TypeVar("A", bound=Authorised)
T = TypeVar("T")


def new_roster_editor(roster: Roster) -> RosterEditor:
    return RosterEditor(roster, lambda noun: new_id(noun[0]))


def check_room(number: int) -> None:
    if number > MAX_GAMES:
        detail = f"A league can take at most {MAX_GAMES} games, counting any that were deleted."
        raise Refusal("limit_reached", detail)


class LeagueWrite:
    """Collects the changes to one locked league. Only `write_locked_league` builds one."""

    def __init__(
        self,
        backend: Backend,
        connection: Connection,
        row: LeagueRow,
        grant: Grant,
        call: Call | None,
    ) -> None:
        self._if_match, self._retry = (call.if_match, call.retry) if call else (None, None)
        self.backend, self.connection, self.row, self.grant = backend, connection, row, grant
        self.id: str = row.id
        self.key_scope = self.id  # the resource that idempotency keys belong to
        self.columns: dict[str, object] = {}  # of the league's row, to be saved
        self.saved: list[tuple[LeagueGame | None, LeagueGame]] = []  # each as it was, and as it is
        self.starting_totals: dict[GameId, tuple[int, ...]] = {}  # those that it has changed
        self.saved_seasons: dict[str, StoredSeason] = {}
        self.syncs_seasons = True
        self.is_import = False  # whose one line in the history speaks for all of its changes
        # `authorised_write` calls these. After any other write, a background job does their work.
        self.after_commit: list[Callable[[], None]] = []
        self._history: list[LeagueEvent] = []

    @cached_property
    def settings(self) -> LeagueSettings:
        return leagues.league_settings(self.row)

    @cached_property
    def roster_editor(self) -> RosterEditor:
        return new_roster_editor(leagues.load_roster(self.connection, self.id))

    @property
    def roster(self) -> Roster:
        return self.roster_editor.roster

    @property
    def changed_members(self) -> Collection[tuple[Register[Any], AnyMember]]:
        return self.roster_editor.changed.values() if "roster_editor" in vars(self) else ()

    @property
    def history(self) -> Sequence[LeagueEvent]:
        """The lines that this write has recorded so far."""
        return self._history

    def is_retry(self) -> bool:
        """Say whether this request was applied before. If it was not, its key is saved."""
        return self.earlier_result("") is not None

    def earlier_result(self, result: str) -> str | None:
        """Return what this request's first try saved with its key, or save `result` with it now."""
        return earlier_result(self.connection, self.key_scope, self.grant.role, self._retry, result)

    def is_key_used(self) -> bool:
        """Say whether the key is saved already, for a write whose result is not known yet."""
        return bool(earlier_use(self.connection, self.key_scope, self.grant.role, self._retry))

    def check_version(self, version: int, what: str, needed: bool = False) -> None:
        """Refuse a stale If-Match, and a missing one if it is `needed`."""
        check_version(self._if_match, version, needed, what)

    def once(self, decide: Callable[[], T | None], version: int, what: str) -> T | None:
        """Return the change that `decide` makes, or None for a retry or if nothing would change.

        What is so already needs no precondition. A stale one outranks any refusal from `decide`.
        """
        if self.is_retry():
            return None
        try:
            change = decide()
        except Refusal:
            self.check_version(version, what)
            raise
        if change:
            self.check_version(version, what)
        return change

    def outside_lock(
        self,
        key: object,
        work: Callable[[Connection], T],
        is_current: Callable[[T], bool] = lambda result: True,
    ) -> T:
        """Do slow work as `slow_work.outside_lock` does, with a connection to read from."""

        def apart() -> T:
            with self.backend.database.snapshot() as connection:
                return work(connection)

        return outside_lock(key, apart, is_current, lambda: work(self.connection))

    def league_game(self, game_id: GameId) -> LeagueGame:
        return require_game(league_games.find_game(self.connection, self.row, game_id))

    def add(self, league_game: LeagueGame) -> LeagueGame:
        """Number a new game and save it. One that is brought in again takes its old number."""
        if old := league_games.find_game(self.connection, self.row, league_game.id):
            return self.save(old, league_game.with_result(number=old.result.number))
        number = league_games.last_number(self.connection, self.id) + 1
        check_room(number)
        league_game = league_game.with_result(number=number)
        new = [StoredGame(league_game, None)]
        league_games.insert_games(self.connection, self.id, new, self.row.version + 1)
        self.saved.append((None, league_game))
        return league_game

    def save(self, old: LeagueGame, new: LeagueGame) -> LeagueGame:
        if new != old:
            league_games.update_game(self.connection, self.id, new, self.row.version + 1)
            self.saved.append((old, new))
        return new

    def save_all(self, changes: Iterable[tuple[LeagueGame, LeagueGame]]) -> None:
        """Save many games with one statement. Each change is a game as it was, and as it is."""
        changed = [(old, new) for old, new in changes if new != old]
        league_games.update_games(
            self.connection, self.id, [new for _, new in changed], self.row.version + 1
        )
        self.saved += changed

    def record(self, kind: str, text: str, **about: Any) -> None:
        """Add a line to the league's history. `about` holds further fields of a `LeagueEvent`."""
        assert kind in LEAGUE_EVENT_KINDS, "the API documents every kind"
        version = self.row.version + len(self._history) + 1
        details = to_builtins(about) | {"by_import": self.is_import and kind != "imported"}
        self._history.append(LeagueEvent(version, now(), self.grant.role, kind, text, **details))

    def note_match(self, event: LeagueEvent, match: Json | None) -> None:
        """Add how its match now stands to a line that this write has recorded about a game."""
        self._history[event.version - self.row.version - 1] = replace(event, match=match)

    def _finish(self) -> None:
        members = self.changed_members
        if not (members or self.saved or self._history or self.columns):
            return
        for step in self.backend.after_league_write:
            step(self)
        version = self.row.version + max(1, len(self._history))
        if members:
            leagues.save_members(self.connection, self.id, members)
        leagues.append_history(self.connection, self.id, self._history)
        leagues.update_league(self.connection, self.id, version=version, **self.columns)
        self.backend.database.announce(self.connection, self.id)


@contextmanager
def write_locked_league(
    backend: Backend, connection: Connection, row: LeagueRow, grant: Grant, call: Call | None = None
) -> Iterator[LeagueWrite]:
    """Change a league whose row this transaction has locked, and save it when the block ends."""
    write = LeagueWrite(backend, connection, row, grant, call)
    yield write
    write._finish()


@contextmanager
def league_write(call: Call, needed: Right) -> Iterator[LeagueWrite]:
    """Change a league in a transaction of its own, if the caller has the right that is `needed`."""

    def authorise(_: Connection, row: LeagueRow | None) -> AuthorisedLeague:
        return authorise_league(call.backend, row, call.caller, needed)

    with authorised_write(call, authorise) as (write, _):
        yield write


@contextmanager
def authorised_write(
    call: Call, authorise: Callable[[Connection, LeagueRow | None], A]
) -> Iterator[tuple[LeagueWrite, A]]:
    """Lock a league and check the caller's token. Yield a write, and what the check has found."""
    with call.backend.database.writing() as connection:
        found = authorise(connection, leagues.locked_league(connection, call.league_id))
        with write_locked_league(call.backend, connection, found.row, found.grant, call) as write:
            yield write, found
    for step in write.after_commit:
        step()


@contextmanager
def own_write(backend: Backend, league_id: str, role: str) -> Iterator[LeagueWrite]:
    """Change a league in a transaction of its own, for the server itself."""
    with (
        backend.database.writing() as connection,
        write_without_token(backend, connection, league_id, role) as write,
    ):
        yield write


def write_without_token(
    backend: Backend, connection: Connection, league_id: str, role: str
) -> AbstractContextManager[LeagueWrite]:
    """Change a league with the admin's rights, for its creator or for the server itself."""
    row = leagues.locked_league(connection, league_id)
    if row is None:
        raise league_deleted()
    return write_locked_league(backend, connection, row, Grant(role, Right.ADMIN, league_id))


def require_game(league_game: LeagueGame | None) -> LeagueGame:
    if league_game is None or league_game.result.status == DELETED:
        raise Refusal("not_found", "This league has no such game. It may have been deleted.")
    return league_game
