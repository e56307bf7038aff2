"""Adding a roster, or any number of games, whole or not at all; and correcting earlier ones."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.ids import GameId
from scorekeeper.common.pacing import paced, pause
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count
from scorekeeper.game.events import new_creation
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.new_games import new_league_game
from scorekeeper.league.requests import ImportedGame, TeamLine
from scorekeeper.league.results import DELETED, Result
from scorekeeper.league.roster import AnyMember, Roster
from scorekeeper.league.roster_editor import (
    RosterEditor,
    add_roster_lines,
    apply_draft,
    refusals_under,
)
from scorekeeper.service.access import Call, Right
from scorekeeper.service.backend import new_game_id, now
from scorekeeper.service.games.lifecycle import REST_SECONDS
from scorekeeper.service.idempotency import earlier_use, key_reused
from scorekeeper.service.leagues.access import precheck_league
from scorekeeper.service.leagues.game_sync import save_league_game
from scorekeeper.service.leagues.games import remove, start
from scorekeeper.service.leagues.staging import Staged, Stager, staging
from scorekeeper.service.leagues.write import (
    LeagueWrite,
    check_room,
    league_write,
    new_roster_editor,
)
from scorekeeper.service.seasons.imported_results import (
    GameForFixture,
    OpenFixtures,
    replace_in_fixture,
    settle,
    turned,
)
from scorekeeper.service.slow_work import rerunnable
from scorekeeper.sheets.reading.duplicates import KnownGames, meeting_of
from scorekeeper.sheets.reading.options import ADD, UPDATE
from scorekeeper.store import league_games, leagues
from scorekeeper.store.database import Database
from scorekeeper.store.games import Event
from scorekeeper.store.leagues import LeagueRow

T = TypeVar("T")
CORRECTIONS_AT_ONCE = 10  # to a transaction; and as many fixtures
MAX_CORRECTIONS = 5_000
# Called with a function to call now and then, it reads the games from the top.
Games = Callable[[Callable[[], None]], Iterable[ImportedGame]]


class Import(NamedTuple):
    """What is to go into a league."""

    games: Games = lambda keep_alive: ()
    teams: Sequence[TeamLine] = ()
    players: Sequence[str] = ()
    changed_rows: str | None = None
    games_again: Games = lambda keep_alive: ()  # a second reading, while the first is under way
    digest: str = ""  # the same for the same request, so that a retry is known even with no key
    season_id: str | None = None  # whose fixtures the games settle


class Imported(NamedTuple):
    """What an import did. It is stored with the import's key: add fields only at the end."""

    games_added: int
    games_skipped: int
    players_added: list[str]  # their names
    teams_added: list[str]
    # These are indexes among the games.
    own: list[int]  # skipped, as games that the league itself exported
    possible_corrections: list[int]  # added, with the day and sides of a game that did not come
    corrected: Sequence[int] = ()
    skipped: Sequence[tuple[int, int]] = ()  # the first and the last of each run
    # The fixtures that its games settled or, if no season was named, could have; and their season.
    fixtures: int = 0
    season_id: str | None = None
    season_name: str = ""
    fixtures_left: int = 0  # of the season that was named, though the file has their games


class ChangedRows(Exception):
    """Rows have changed under their ids, and the sender has not said what to do about that."""

    def __init__(self, indexes: list[int]) -> None:
        self.indexes = indexes


def import_games(call: Call, what: Import, dry_run: bool = False) -> Imported:
    """Carry out an import.

    A refusal points at ("games", index, ...), ("teams", index, ...) or ("players", index).
    """
    if first := _first_time(call, what):
        return first
    if dry_run:
        run = _Run(call, what, lambda: None)
        for _ in run.staged():
            pass
        return run.outcome()
    with staging(call.backend, call.league_id, what.digest) as stager:
        if first := _first_time(call, what):  # it may have been under way until now
            return first
        run = _Run(call, what, stager.keep_alive)
        for staged in run.staged():
            stager.add(staged)
        stager.flush()
        done = run.outcome()
        # A transaction cannot see the games that it publishes, so fixtures come after the first.
        steps = [_Step(part, ()) for part in _in_parts(run.corrections) or [()]]
        steps += [_Step((), part) for part in _in_parts(run.settlements)]
        for step in steps:
            _save(call, stager, run, done, step, step is steps[0], step is steps[-1])
            time.sleep(REST_SECONDS if len(steps) > 1 else 0)
        return done


def _in_parts(items: Sequence[T]) -> list[Sequence[T]]:
    size = CORRECTIONS_AT_ONCE
    return [items[start : start + size] for start in range(0, len(items), size)]


def _first_time(call: Call, what: Import) -> Imported | None:
    """Return what this same request did before, if it did."""
    _, grant = precheck_league(call.backend, call.league_id, call.caller, Right.ADMIN)
    with call.backend.database.reading() as connection:
        used = earlier_use(connection, call.league_id, grant.role, call.retry)
    if used and call.retry and used.fingerprint != call.retry.fingerprint:
        raise key_reused()
    for _ in what.games(lambda: None) if used else ():
        pass  # their reader still has its own part of the answer to give
    return json.decode(used.result, type=Imported) if used else None


class _Correction(NamedTuple):
    position: int  # among the games
    game_id: GameId
    imported: ImportedGame
    staged: Staged


class _Step(NamedTuple):
    """What one transaction saves."""

    corrections: Sequence[_Correction]
    settlements: Sequence[GameForFixture]


class _Run:
    """Works on its own copy of the roster, which is saved when the games are published."""

    def __init__(self, call: Call, what: Import, keep_alive: Callable[[], None]) -> None:
        self._row, self._grant = precheck_league(
            call.backend, call.league_id, call.caller, Right.ADMIN
        )
        self._database, self._what, self._keep_alive = call.backend.database, what, keep_alive
        self.roster_version: int = self._row.roster_version
        self._settings = leagues.league_settings(self._row)
        with self._database.reading() as connection:
            self.before = leagues.load_roster(connection, call.league_id)
            fingerprints = league_games.all_fingerprints(connection, self._row)
            # Not a method, since that cycle would keep the whole file until a collection.
            self._results = partial(_results, self._database, self._row)
            self._known = KnownGames(fingerprints, self._results, self.before)
            self._numbers_used = league_games.last_number(connection, call.league_id)
            self._fixtures = OpenFixtures(connection, call.league_id, what.season_id)
        members = self.before.players.all.values(), self.before.teams.all.values()
        self.roster_editor = new_roster_editor(Roster(*members))
        self.added = self.skipped = 0
        self.corrections: list[_Correction] = []
        self.settlements: list[GameForFixture] = []
        self._claimed: set[str] = set()
        self._skipped_runs: list[tuple[int, int]] = []
        self._own: list[int] = []
        self._rematches: list[tuple[int, str]] = []
        self._changed: dict[int, GameId] | None = {} if what.changed_rows == ADD else None
        add_roster_lines(self.roster_editor, paced(what.teams), paced(what.players))

    def staged(self) -> Iterator[Staged]:
        """Yield the new games, and set the corrections aside."""
        moment = now()
        for index, imported in enumerate(self._what.games(self._keep_alive)):
            pause()
            self._keep_alive()
            known_id = self._known.claim(imported, self._claimed)
            has_changed = self._known.may_have_changed(imported, known_id)
            old_id = self._changed_rows().get(index) if has_changed else None
            if known_id and not old_id:
                self.skipped += 1
                self._own += [index] * (not self._known.came_from(known_id, imported))
                is_next = self._skipped_runs and self._skipped_runs[-1][1] == index - 1
                self._skipped_runs.append(
                    (self._skipped_runs.pop()[0] if is_next else index, index)
                )
                continue
            with refusals_under("games", index):
                league_game, game = new_league_game(
                    new_game_id(), imported.request, self._settings, self.roster_editor, moment
                )
                if old_id and game:
                    self._check_order_of_sides(old_id, league_game)
            events = [Event(1, moment, self._grant.role, new_creation(game.record))] if game else []
            staged = Staged(league_game, imported.fingerprint, game, events)
            if old_id:
                self._claimed.add(old_id)
                self.corrections.append(_Correction(index, old_id, imported, staged))
                continue
            self.added += 1
            self._fixtures.offer(league_game, self.roster_editor.roster)
            check_room(self._numbers_used + self.added)
            if self._known.has_meeting(imported) and not (has_changed and self._adds_changed):
                self._rematches.append((index, meeting_of(imported.fingerprint)))
            yield staged

    @property
    def _adds_changed(self) -> bool:
        return self._what.changed_rows == ADD

    def _changed_rows(self) -> dict[int, GameId]:
        if self._changed is None:
            games = self._what.games_again(self._keep_alive)
            self._changed = self._known.find_changed(games, self._not_deleted)
            if self._changed and self._what.changed_rows != UPDATE:
                raise ChangedRows(sorted(self._changed))
            if len(self._changed) > MAX_CORRECTIONS:
                detail = f"An import can correct at most {MAX_CORRECTIONS:,} games."
                raise Refusal("limit_reached", f"{detail} Send the file in parts.")
        return self._changed

    def _check_order_of_sides(self, old_id: GameId, new: LeagueGame) -> None:
        """Refuse to replace a fixture's game with one that could not take its place there."""
        with self._database.reading() as connection:
            old = league_games.find_game(connection, self._row, old_id)
        season_ref = old.result.season_ref if old and not old.result.set_aside else None
        roster = self.roster_editor.roster
        if old and season_ref and season_ref.fixture and _is_reversed(old, new, roster):
            first = roster.name_of(roster.resolved(old.result).sides[0].team_key)
            detail = "This corrects a fixture's game, whose sides must keep their order"
            raise Refusal("in_season", f"{detail} if it has bids and tricks. Put {first} first.")

    def _not_deleted(self, ids: Sequence[GameId]) -> set[GameId]:
        with self._database.reading() as connection:
            found = league_games.games_by_id(connection, self._row, ids)
            return {league_game.id for league_game in paced(found)}

    def outcome(self) -> Imported:
        def new(known: dict[str, AnyMember], now: dict[str, AnyMember]) -> list[str]:
            added = (member for member in paced(now.values()) if member.id not in known)
            return [roster.name_of(member.id) for member in added if not member.merged_into]

        roster, before = self.roster_editor.roster, self.before
        players = new(before.players.all, roster.players.all)
        teams = new(before.teams.all, roster.teams.all)
        missing = self._known.missing_meetings(self._claimed) if self._rematches else set()
        doubtful = [index for index, meeting in self._rematches if meeting in missing]
        corrected = [correction.position for correction in self.corrections]
        done = Imported(self.added, self.skipped, players, teams, self._own, doubtful, corrected)
        done = done._replace(skipped=self._skipped_runs)
        results = paced(self._results()) if self._fixtures and self._claimed else ()
        earlier = [
            r.id for r in results if r.id in self._claimed and self._fixtures.wants(r, roster)
        ]
        with self._database.reading() as connection:
            for league_game in paced(league_games.games_by_id(connection, self._row, earlier)):
                self._fixtures.offer(league_game, roster)
        stored, found = self._fixtures.best_match()
        if stored and self._what.season_id:
            done = done._replace(fixtures_left=self._fixtures.count_left(stored, found))
        if not (stored and found):
            return done
        self.settlements = found if self._what.season_id else []
        fixtures = len({each.fixture for each in found})  # a match takes several games
        return done._replace(fixtures=fixtures, season_id=stored.id, season_name=stored.season.name)


def _results(database: Database, row: LeagueRow) -> Iterator[Result]:
    with database.reading() as connection:
        results = league_games.all_results(connection, row)
        yield from (result for result in results if result.status != DELETED)


def _is_reversed(old: LeagueGame, new: LeagueGame, roster: Roster) -> bool:
    """Say whether two games have the same sides, in the opposite order."""
    was, now = (roster.resolved(game.result).sides for game in (old, new))
    return [side.team_key for side in was] == [side.team_key for side in now[::-1]]


@rerunnable
def _save(
    call: Call,
    stager: Stager,
    run: _Run,
    done: Imported,
    step: _Step,
    is_first: bool,
    is_last: bool,
) -> None:
    """Save one step. With the first, publish the games; with the last, use up the key."""
    with league_write(call if is_last else call._replace(retry=None), Right.ADMIN) as write:
        write.earlier_result(leagues.as_text(done))
        write.is_import, adds = True, bool(run.added or run.roster_editor.changed)
        if is_first and adds:
            write.columns.update(stager.published(write.row))
            write.roster_editor = _roster_to_save(write, run)
        if is_first and (adds or run.corrections):
            members = f"{count(len(done.players_added), 'player')} and "
            members += count(len(done.teams_added), "team")
            text = f"An import added {count(done.games_added, 'game')}, {members}."
            if run.corrections:
                text += f" It corrected {count(len(run.corrections), 'game')}."
            write.record("imported", text)
        for correction in step.corrections:
            _correct(write, correction)
        if step.settlements and done.season_id:
            settle(write, done.season_id, step.settlements)


def _roster_to_save(write: LeagueWrite, run: _Run) -> RosterEditor:
    """Return today's roster with the import's changes made to it."""
    if write.row.roster_version == run.roster_version:  # so the copy is today's roster
        return run.roster_editor

    def catch_up(connection: Connection) -> tuple[int, RosterEditor]:
        version = (leagues.league_row(connection, write.id) or write.row).roster_version
        today = new_roster_editor(leagues.load_roster(connection, write.id))
        apply_draft(run.before, run.roster_editor, today)
        return version, today

    _, today = write.outside_lock(
        "the imported roster", catch_up, lambda found: found[0] == write.row.roster_version
    )
    return today


def _correct(write: LeagueWrite, correction: _Correction) -> None:
    """Give a game its row's new values. One with hands is replaced, since its hands may differ."""
    old = league_games.find_game(write.connection, write.row, correction.game_id)
    if old is None or old.result.status == DELETED:
        return
    request, new = correction.imported.request, correction.staged.league_game
    played_at = request.played_at or old.result.played_at
    if old.has_hands or new.has_hands:
        league_games.set_fingerprint(write.connection, write.id, old.id, None)
        new = start(write, replace(request, played_at=played_at), new.id)
        new = write.save(new, replace(new, locked=old.locked, note=new.note or old.note))
        replace_in_fixture(write, old, new)
        remove(write, write.league_game(old.id))
    else:
        if old.result.season_ref and _is_reversed(old, new, write.roster):
            new = turned(new)  # as it was when it settled its fixture
        result = replace(
            old.result, sides=new.result.sides, kind=new.result.kind, played_at=played_at
        )
        kept = {"version": old.version, "locked": old.locked, "note": new.note or old.note}
        new = save_league_game(write, old, replace(new, result=result, **kept))
    fingerprint = correction.imported.fingerprint
    league_games.set_fingerprint(write.connection, write.id, new.id, fingerprint)
