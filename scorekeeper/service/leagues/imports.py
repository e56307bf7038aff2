"""Adding a roster, or any number of games, whole or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import json

from scorekeeper.game.changes import creation
from scorekeeper.league.admission import admitted
from scorekeeper.league.book import paced
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.roster import Member, Roster
from scorekeeper.league.roster_imports import carry_over, enrol_lines, under
from scorekeeper.league.submissions import Arrival, TeamLine
from scorekeeper.rules.words import count
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.leagues.access import open_league
from scorekeeper.service.leagues.known_games import KnownGames
from scorekeeper.service.leagues.staging import Staged, Stager, staging
from scorekeeper.service.leagues.views import pause
from scorekeeper.service.leagues.writing import check_room, enrolment_of, league_write
from scorekeeper.service.retries import Retry, earlier_use, key_reused
from scorekeeper.store import league_games, leagues
from scorekeeper.store.events import Event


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
    games: Iterable[Arrival] = (),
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
    _, grant = open_league(backend, league_id, caller, Right.ADMIN)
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
        row, self._grant = open_league(backend, league_id, caller, Right.ADMIN)
        self._charter = leagues.charter_of(row)
        with backend.database.reading() as connection:
            self.before = leagues.load_roster(connection, league_id)
            self._known = KnownGames(connection, row)
            self._numbers_used = league_games.last_number(connection, league_id)
        copy = Roster(self.before.players.all.values(), self.before.teams.all.values())
        self.enrolment: Enrolment = enrolment_of(copy)
        self.added = self.skipped = 0
        enrol_lines(self.enrolment, paced(teams, pause), paced(players, pause))

    def staged(self, games: Iterable[Arrival], stager: Stager | None) -> Iterator[Staged]:
        moment = now()
        for index, arrival in enumerate(paced(games, pause)):
            if stager:
                stager.keep_alive()
            if self._known.has(index, arrival):
                self.skipped += 1
                continue
            self.added += 1
            check_room(self._numbers_used + self.added)
            with under("games", index):
                said = arrival.submission
                entry, game = admitted(new_id("g"), said, self._charter, self.enrolment, moment)
            events = [Event(1, moment, self._grant.role, creation(game.record))] if game else []
            if game:
                pause()
            yield Staged(entry, arrival.fingerprint, game, events)

    def outcome(self) -> Imported:
        def new(known: dict[str, Member], now: dict[str, Member]) -> list[str]:
            return [roster.name_of(member_id) for member_id in now if member_id not in known]

        roster, before = self.enrolment.roster, self.before
        players = new(before.players.all, roster.players.all)
        teams = new(before.teams.all, roster.teams.all)
        doubts = self._known.own, self._known.possible_corrections()
        return Imported(self.added, self.skipped, players, teams, *doubts)


def _publish(
    backend: Backend, league_id: str, caller: Caller, stager: Stager, run: _Run, retry: Retry | None
) -> Imported:
    done = run.outcome()
    with league_write(backend, league_id, caller, Right.ADMIN) as write:
        write.repeated(retry, leagues.as_text(done))
        if not (run.added or run.enrolment.changed):
            return done
        write.columns.update(stager.published(write.row))
        carry_over(run.before, run.enrolment, write.enrolment)
        members = f"{count(len(done.players_added), 'player')} and "
        members += count(len(done.teams_added), "team")
        write.record("imported", f"An import added {count(done.games_added, 'game')}, {members}.")
    return done
