"""What a league does when one of its games changes by the game's own routes.

All of it is in the game's transaction, which locked the league before the game.
"""

from contextlib import AbstractContextManager

from msgspec.structs import replace
from sqlalchemy import Connection

from scorekeeper.common.refusal import Refusal
from scorekeeper.game.events import Change
from scorekeeper.game.game import FINISHED, Game
from scorekeeper.game.rematch import sitting_names
from scorekeeper.league.league_game import BY_HAND, LeagueGame
from scorekeeper.league.new_games import check_active
from scorekeeper.league.scored_games import new_league_rematch, sync_with_game
from scorekeeper.league.views import headline, league_game_view
from scorekeeper.service.access import Grant, Right, is_league_grant
from scorekeeper.service.backend import Backend
from scorekeeper.service.leagues.access import league_deleted
from scorekeeper.service.leagues.write import LeagueWrite, require_game, write_locked_league
from scorekeeper.store.games import GameRow, update_game
from scorekeeper.store.league_games import find_game
from scorekeeper.store.leagues import LeagueRow, league_row
from scorekeeper.store.token_sweeps import find_sweep


def check_unlocked(league_game: LeagueGame, grant: Grant) -> None:
    if league_game.locked and grant.right < Right.ADMIN:
        raise Refusal("game_locked", "The league's admin has locked this game.")


def check_change(
    connection: Connection, row: GameRow, grant: Grant, game: Game, change: Change
) -> None:
    """Refuse what only the admin may do. It goes by the effect, so an undo is no way round."""
    if row.league_id is None or grant.right >= Right.ADMIN:
        return
    check_unlocked(require_game(find_game(connection, _league(connection, row), row.id)), grant)
    if change.patch.setup and change.patch.setup.rules != game.record.setup.rules:
        raise Refusal("forbidden", "Only the league's admin can change a league game's rules.")


def after_change(
    backend: Backend, connection: Connection, row: GameRow, grant: Grant, before: Game, after: Game
) -> None:
    if row.league_id is not None and (
        _league_visible_part(before) != _league_visible_part(after) or after.status == FINISHED
    ):
        with _write(backend, connection, row, grant) as write:
            if _starting_totals(before) != _starting_totals(after):
                write.starting_totals[after.id] = _starting_totals(after)
            sync_game(write, after)


def after_deletion(backend: Backend, connection: Connection, row: GameRow, grant: Grant) -> None:
    if row.league_id is not None:
        with _write(backend, connection, row, grant) as write:
            mark_deleted(write, write.league_game(row.id))


def after_rematch(
    backend: Backend, connection: Connection, row: GameRow, grant: Grant, last: Game, game: Game
) -> None:
    """Add a rematch to the league of the `last` game, if its caller may add to that league."""
    if row.league_id is None:
        return
    with _write(backend, connection, row, grant) as write:
        old = write.league_game(row.id)
        season_ref = old.result.season_ref
        is_fixture = bool(season_ref and season_ref.fixture)
        if grant.issuer == write.id or (not is_fixture and _admits_rematches(write, old)):
            update_game(connection, game.id, league_id=write.id)
            league_game = new_league_rematch(old, last, game, write.roster_editor)
            if set(game.record.setup.players) - set(sitting_names(last)):
                check_active(league_game, write.roster)
            add_to_league(
                write, league_game.with_result(season_ref=None if is_fixture else season_ref)
            )


def _admits_rematches(write: LeagueWrite, old: LeagueGame) -> bool:
    """Say whether a game's own token may add a rematch to the league.

    It may if the league began the game, unless that is locked or its token is about to be replaced.
    """
    sweep = find_sweep(write.connection, write.id)
    is_ending = sweep and not sweep.only_watch and old.result.number <= sweep.last_number
    return old.source == BY_HAND and not (old.locked or is_ending)


def add_to_league(write: LeagueWrite, league_game: LeagueGame) -> LeagueGame:
    league_game = write.add(league_game)
    is_result = league_game.result.status == FINISHED
    _record(
        write, "game_added", "A result was entered" if is_result else "A game began", league_game
    )
    return league_game


def sync_game(write: LeagueWrite, game: Game) -> LeagueGame:
    """Bring a league's copy of a game up to date. Call it after any change to the game."""
    old = write.league_game(game.id)
    season_ref = old.result.season_ref
    # A fixture counts for whoever was drawn, so its table can only change what they are called.
    keeps_players = bool(season_ref and season_ref.fixture) and not is_league_grant(write.grant)
    new = sync_with_game(old, game, write.roster_editor, keeps_players)
    return save_league_game(write, old, new)


def save_league_game(write: LeagueWrite, old: LeagueGame, new: LeagueGame) -> LeagueGame:
    """Save a league's game, and tell the history of all but its ordinary progress."""
    if new == old:
        return old
    new = write.save(old, new if new.has_hands else replace(new, version=old.version + 1))
    was, now = old.result, new.result
    if was.status != now.status:
        word = "reopened" if now.status == "in_progress" else now.status
        _record(write, f"game_{word}", f"A game was {word}", new, old)
    elif (was != now and now.status == FINISHED) or (old.side_identities, old.note) != (
        new.side_identities,
        new.note,
    ):
        _record(write, "game_corrected", "A game was corrected", new, old)
    if old.locked != new.locked:
        word = "locked" if new.locked else "unlocked"
        _record(write, f"game_{word}", f"A game was {word}", new)
    return new


def mark_deleted(write: LeagueWrite, league_game: LeagueGame) -> None:
    write.save(league_game, league_game.deleted())
    text = f"A game was deleted: {headline(write.roster, league_game)}."
    write.record(
        "game_deleted",
        text,
        game_id=league_game.id,
        before=league_game_view(write.roster, league_game),
    )


def record_set_aside(write: LeagueWrite, old: LeagueGame, new: LeagueGame) -> None:
    """Tell the history if a season has set a finished game aside, or counts it again."""
    if new.result.status == FINISHED and old.result.set_aside != new.result.set_aside:
        if new.result.set_aside:
            _record(write, "game_set_aside", "A game was set aside", new, old)
        else:
            _record(write, "game_corrected", "A game counts again", new, old)


def _record(
    write: LeagueWrite, kind: str, what: str, new: LeagueGame, old: LeagueGame | None = None
) -> None:
    roster = write.roster
    views = {
        "before": old and league_game_view(roster, old),
        "after": league_game_view(roster, new),
    }
    write.record(kind, f"{what}: {headline(roster, new)}.", game_id=new.id, **views)


def _starting_totals(game: Game) -> tuple[int, ...]:
    return tuple(side.starting_total for side in game.record.setup.sides)


def _league_visible_part(game: Game) -> object:
    """Return all that a league shows of an unfinished game. A bid or a card changes none of it."""
    return game.record.setup, game.status, game.state.totals, game.state.substitutes


def _league(connection: Connection, row: GameRow) -> LeagueRow:
    league = league_row(connection, row.league_id) if row.league_id else None
    if league is None or league.hidden:
        raise league_deleted()
    return league


def _write(
    backend: Backend, connection: Connection, row: GameRow, grant: Grant
) -> AbstractContextManager[LeagueWrite]:
    return write_locked_league(backend, connection, _league(connection, row), grant)
