"""What a league does when one of its games changes by the game's own routes.

All of it is in the game's transaction, which locked the league before the game.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.game.changes import Change
from scorekeeper.game.ledger import FINISHED, Game
from scorekeeper.league.entries import SCORED, Entry
from scorekeeper.league.pages import entry_page, headline
from scorekeeper.league.scored_games import followed, rematched
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.access import Grant, Right
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import gone
from scorekeeper.service.leagues.writing import LeagueWrite, living
from scorekeeper.store.games import GameRow, update_game
from scorekeeper.store.league_games import find_entry
from scorekeeper.store.leagues import LeagueRow, league_row


def check_unlocked(entry: Entry, grant: Grant) -> None:
    if entry.locked and grant.right < Right.ADMIN:
        raise Refusal("game_locked", "The league's admin has locked this game.")


def check_change(
    connection: Connection, row: GameRow, grant: Grant, game: Game, change: Change
) -> None:
    """Judged by its effect, so that an undo or a batch is no way round."""
    if row.league_id is None or grant.right >= Right.ADMIN:
        return
    check_unlocked(living(find_entry(connection, _league(connection, row), row.id)), grant)
    if change.patch.setup and change.patch.setup.rules != game.record.setup.rules:
        raise Refusal("forbidden", "Only the league's admin can change a league game's rules.")


def after_change(
    backend: Backend, connection: Connection, row: GameRow, grant: Grant, before: Game, after: Game
) -> None:
    if row.league_id is not None and (_gist(before) != _gist(after) or after.status == FINISHED):
        with _write(backend, connection, row, grant) as write:
            follow(write, after)


def after_deletion(backend: Backend, connection: Connection, row: GameRow, grant: Grant) -> None:
    if row.league_id is not None:
        with _write(backend, connection, row, grant) as write:
            strike(write, write.entry(row.id))


def after_rematch(
    backend: Backend, connection: Connection, row: GameRow, grant: Grant, game: Game
) -> None:
    """A token for one game adds to the league only from a free game that the league began."""
    if row.league_id is None:
        return
    with _write(backend, connection, row, grant) as write:
        old = write.entry(row.id)
        occasion = old.result.occasion
        is_fixture = bool(occasion and occasion.fixture)
        if grant.issuer == write.id or not (is_fixture or old.locked or old.source != SCORED):
            update_game(connection, game.id, league_id=write.id)
            entry = rematched(old, game, write.enrolment)
            enter(write, entry.with_result(occasion=None if is_fixture else occasion))


def enter(write: LeagueWrite, entry: Entry) -> Entry:
    entry = write.add(entry)
    is_result = entry.result.status == FINISHED
    _record(write, "game_added", "A result was entered" if is_result else "A game began", entry)
    return entry


def follow(write: LeagueWrite, game: Game) -> Entry:
    """Call it after any change to a league's game."""
    old = write.entry(game.id)
    return revise(write, old, followed(old, game, write.enrolment))


def revise(write: LeagueWrite, old: Entry, new: Entry) -> Entry:
    """Saves an entry, and tells the history of all but the ordinary progress of a game."""
    if new == old:
        return old
    new = write.save(old, new if new.has_hands else replace(new, version=old.version + 1))
    was, now = old.result, new.result
    if was.status != now.status:
        word = "reopened" if now.status == "in_progress" else now.status
        _record(write, f"game_{word}", f"A game was {word}", new, old)
    elif (was != now and now.status == FINISHED) or (old.choices, old.note) != (
        new.choices,
        new.note,
    ):
        _record(write, "game_corrected", "A game was corrected", new, old)
    if old.locked != new.locked:
        word = "locked" if new.locked else "unlocked"
        _record(write, f"game_{word}", f"A game was {word}", new)
    return new


def strike(write: LeagueWrite, entry: Entry) -> None:
    write.save(entry, entry.deleted())
    text = f"A game was deleted: {headline(write.roster, entry)}."
    write.record("game_deleted", text, game_id=entry.id, before=entry_page(write.roster, entry))


def _record(write: LeagueWrite, kind: str, what: str, new: Entry, old: Entry | None = None) -> None:
    roster = write.roster
    pages = {"before": old and entry_page(roster, old), "after": entry_page(roster, new)}
    write.record(kind, f"{what}: {headline(roster, new)}.", game_id=new.id, **pages)


def _gist(game: Game) -> object:
    """All that a league shows of an unfinished game. A bid or a card changes none of it."""
    return game.record.setup, game.status, game.standing.totals, game.standing.substitutes


def _league(connection: Connection, row: GameRow) -> LeagueRow:
    league = league_row(connection, row.league_id) if row.league_id else None
    if league is None or league.hidden:
        raise gone()
    return league


@contextmanager
def _write(
    backend: Backend, connection: Connection, row: GameRow, grant: Grant
) -> Iterator[LeagueWrite]:
    write = LeagueWrite(backend, connection, _league(connection, row), grant)
    yield write
    write.finish()
