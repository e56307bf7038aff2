"""Adding a roster, or any number of games, whole or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import json
from sqlalchemy import Connection

from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.words import count
from scorekeeper.game.events import new_creation
from scorekeeper.league.new_games import new_league_game
from scorekeeper.league.requests import ImportedGame, TeamLine
from scorekeeper.league.roster import AnyMember, Roster
from scorekeeper.league.roster_editor import (
    RosterEditor,
    add_roster_lines,
    apply_draft,
    refusals_under,
)
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend, new_game_id, now
from scorekeeper.service.call import Call
from scorekeeper.service.idempotency import Retry, earlier_use, key_reused
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.staging import Staged, Stager, staging
from scorekeeper.service.leagues.write import check_room, league_write, new_roster_editor
from scorekeeper.service.slow_work import rerunnable
from scorekeeper.store import league_games, leagues
from scorekeeper.store.games import Event
from scorekeeper.store.leagues import LeagueRow


class KnownGames:
    """Each of the league's games answers for one arrival, so a row that was copied is new."""

    def __init__(self, connection: Connection, row: LeagueRow) -> None:
        self._ids: set[str] = set()
        self._fingerprints: set[str] = set()
        self._meetings: set[str] = set()
        for game_id, fingerprint in paced(league_games.all_fingerprints(connection, row), pause):
            self._ids.add(game_id)
            if fingerprint:
                self._fingerprints.add(fingerprint)
                self._meetings.add(_meeting(fingerprint))
        self._rematches: list[tuple[int, str]] = []
        self.own: list[int] = []  # the arrivals known only by their ids

    def has(self, index: int, imported: ImportedGame) -> bool:
        by_id, by_row = imported.game_id in self._ids, imported.fingerprint in self._fingerprints
        self._ids.discard(imported.game_id)
        self._fingerprints.discard(imported.fingerprint)
        if by_id and not by_row:
            self.own.append(index)
        elif not by_row and (meeting := _meeting(imported.fingerprint)) in self._meetings:
            self._rematches.append((index, meeting))
        return by_id or by_row

    def possible_corrections(self) -> list[int]:
        """New arrivals with the day and sides of an imported game that did not arrive again."""
        left = self._fingerprints if self._rematches else ()
        missed = set(map(_meeting, paced(left, pause)))
        return [index for index, meeting in self._rematches if meeting in missed]


def _meeting(fingerprint: str) -> str:
    return fingerprint.partition(":")[0]


class Imported(NamedTuple):
    games_added: int
    games_skipped: int
    players_added: list[str]  # their names
    teams_added: list[str]
    own: list[int]  # these two are places among the games, as in `KnownGames`
    possible_corrections: list[int]


def import_games(
    backend: Backend,
    league_id: str,
    caller: Caller,
    games: Iterable[ImportedGame] = (),
    teams: Sequence[TeamLine] = (),
    players: Sequence[str] = (),
    dry_run: bool = False,
    retry: Retry | None = None,
) -> Imported:
    """A refusal points at ("games", index, ...), ("teams", index, ...) or ("players", index)."""
    if first := _first_time(backend, league_id, caller, retry):
        for _ in games:  # their reader still has its own part of the answer to give
            pass
        return first
    if dry_run:
        run = _Run(backend, league_id, caller, teams, players)
        for _ in run.staged(games, None):
            pass
        return run.outcome()
    with staging(backend, league_id) as stager:
        run = _Run(backend, league_id, caller, teams, players)
        for staged in run.staged(games, stager):
            stager.add(staged)
        stager.flush()
        return _publish(backend, league_id, caller, stager, run, retry)


def _first_time(
    backend: Backend, league_id: str, caller: Caller, retry: Retry | None
) -> Imported | None:
    """What this same request did before, if it did."""
    _, grant = precheck_league(backend, league_id, caller, Right.ADMIN)
    with backend.database.reading() as connection:
        used = earlier_use(connection, league_id, grant.role, retry)
    if used and retry and used.fingerprint != retry.fingerprint:
        raise key_reused()
    return json.decode(used.result, type=Imported) if used else None


class _Run:
    """Works on its own copy of the roster, which is saved when the games are published."""

    def __init__(
        self,
        backend: Backend,
        league_id: str,
        caller: Caller,
        teams: Sequence[TeamLine],
        players: Sequence[str],
    ) -> None:
        row, self._grant = precheck_league(backend, league_id, caller, Right.ADMIN)
        self._charter = leagues.league_settings(row)
        with backend.database.reading() as connection:
            self.before = leagues.load_roster(connection, league_id)
            self._known = KnownGames(connection, row)
            self._numbers_used = league_games.last_number(connection, league_id)
        copy = Roster(self.before.players.all.values(), self.before.teams.all.values())
        self.roster_editor: RosterEditor = new_roster_editor(copy)
        self.added = self.skipped = 0
        add_roster_lines(self.roster_editor, paced(teams, pause), paced(players, pause))

    def staged(self, games: Iterable[ImportedGame], stager: Stager | None) -> Iterator[Staged]:
        moment = now()
        for index, imported in enumerate(paced(games, pause)):
            if stager:
                stager.keep_alive()
            if self._known.has(index, imported):
                self.skipped += 1
                continue
            self.added += 1
            check_room(self._numbers_used + self.added)
            with refusals_under("games", index):
                request = imported.submission
                league_game, game = new_league_game(
                    new_game_id(), request, self._charter, self.roster_editor, moment
                )
            events = [Event(1, moment, self._grant.role, new_creation(game.record))] if game else []
            if game:
                pause()
            yield Staged(league_game, imported.fingerprint, game, events)

    def outcome(self) -> Imported:
        def new(known: dict[str, AnyMember], now: dict[str, AnyMember]) -> list[str]:
            return [roster.name_of(member_id) for member_id in now if member_id not in known]

        roster, before = self.roster_editor.roster, self.before
        players = new(before.players.all, roster.players.all)
        teams = new(before.teams.all, roster.teams.all)
        doubts = self._known.own, self._known.possible_corrections()
        return Imported(self.added, self.skipped, players, teams, *doubts)


@rerunnable
def _publish(
    backend: Backend, league_id: str, caller: Caller, stager: Stager, run: _Run, retry: Retry | None
) -> Imported:
    done = run.outcome()
    with league_write(Call(backend, league_id, caller, retry=retry), Right.ADMIN) as write:
        write.earlier_result(leagues.as_text(done))
        if not (run.added or run.roster_editor.changed):
            return done
        write.columns.update(stager.published(write.row))
        apply_draft(run.before, run.roster_editor, write.roster_editor)
        members = f"{count(len(done.players_added), 'player')} and "
        members += count(len(done.teams_added), "team")
        write.record("imported", f"An import added {count(done.games_added, 'game')}, {members}.")
    return done
