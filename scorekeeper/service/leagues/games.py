"""Adding games to a league, correcting them and taking them out."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import Game
from scorekeeper.game.requests import Amendment, NewGame
from scorekeeper.game.setup import amend, new_game
from scorekeeper.league.final_scores import correct_final_score
from scorekeeper.league.league_game import BROUGHT_IN, LeagueGame
from scorekeeper.league.lineups import changed_seat_links, names_of, side_renamings
from scorekeeper.league.new_games import (
    check_active,
    new_brought_in_game,
    new_league_game,
    with_note,
)
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.league.results import SeasonRef
from scorekeeper.league.scored_games import link_players
from scorekeeper.league.views import league_game_view, whole_game_view
from scorekeeper.service.access import SCORE, Call, Right, check_right
from scorekeeper.service.backend import new_game_id, now
from scorekeeper.service.games.lifecycle import add_game, finish_erasing
from scorekeeper.service.games.loading import load_game
from scorekeeper.service.games.tokens import tokens_of
from scorekeeper.service.games.write import QUICK_RESCORE, save_change
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.game_sync import (
    add_to_league,
    check_unlocked,
    mark_deleted,
    save_league_game,
)
from scorekeeper.service.leagues.write import LeagueWrite, league_write
from scorekeeper.service.slow_work import outside_lock
from scorekeeper.service.tokens import claimed_role
from scorekeeper.store import games as store


class OutsideGame(NamedTuple):
    """A game that was played outside the league, with the token that shows it is the caller's."""

    game_id: GameId
    token: str


class WriteResult(NamedTuple):
    view: Json
    is_new: bool = False


def submit_game(call: Call, request: LeagueGameRequest, outside: OutsideGame | None) -> WriteResult:
    # An id that is no id is answered like any unknown one, and never shown to the database.
    game_id = outside.game_id if outside else new_game_id()
    game_id = game_id if game_id.isalnum() else GameId("-")
    with league_write(call, Right.SCORE) as write:
        if earlier := write.earlier_result(game_id):
            return WriteResult(
                game_view(write, write.league_game(GameId(earlier)), with_tokens=True)
            )
        if outside is None:
            return WriteResult(
                game_view(write, start(write, request, game_id), with_tokens=True), True
            )
        is_new = _bring_in(write, game_id, outside.token, request)
        return WriteResult(game_view(write, write.league_game(game_id), with_tokens=True), is_new)


def start(
    write: LeagueWrite,
    request: LeagueGameRequest,
    game_id: GameId,
    season_ref: SeasonRef | None = None,
) -> LeagueGame:
    """Add a game to the league: one to be scored hand by hand, or a final score."""
    league_game, game = new_league_game(
        game_id, request, write.settings, write.roster_editor, now(), _new_game
    )
    check_active(league_game, write.roster)
    if game:
        add_game(write.backend, write.connection, game, write.grant.role)
        store.update_game(write.connection, game.id, league_id=write.id)
    return add_to_league(write, league_game.with_result(season_ref=season_ref))


def _new_game(game_id: GameId, request: NewGame, moment: datetime) -> Game:
    """Check and score a new game: with no lock held, if it comes with many hands."""
    build = partial(new_game, game_id, request, moment)
    if len(request.hands) <= QUICK_RESCORE:
        return build()
    return outside_lock((game_id, replace(request, hands=()), moment), build)


def correct_game(
    call: Call, game_id: GameId, request: LeagueGameRequest, locked: bool | None
) -> Json:
    with league_write(call, Right.SCORE) as write:
        if not write.is_retry():
            correct(write, write.league_game(game_id), request, locked, guarded=True)
        return game_view(write, write.league_game(game_id))


def correct(
    write: LeagueWrite,
    old: LeagueGame,
    request: LeagueGameRequest,
    locked: bool | None = None,
    guarded: bool = False,
) -> LeagueGame:
    """Correct a league's game. If it is `guarded`, a change of result needs If-Match."""
    if locked not in (None, old.locked):
        check_right(write.grant, Right.ADMIN)
    if old.has_hands:
        game = locked_game(write, old.id)
        new, version = _relink(write, old, game, request), game.version
    else:
        new, version = correct_final_score(old, request, write.roster_editor), old.version
    new = replace(with_note(new, request.note), locked=old.locked if locked is None else locked)
    if new != old:
        check_unlocked(old, write.grant)
        if guarded:
            write.check_version(version, "game", needed=new.result != old.result)
    return save_league_game(write, old, new)


def remove_game(call: Call, game_id: GameId) -> None:
    with league_write(call, Right.ADMIN) as write:
        if not write.is_retry():
            league_game = write.league_game(game_id)
            version = (
                locked_game(write, game_id).version
                if league_game.has_hands
                else league_game.version
            )
            write.check_version(version, "game")
            remove(write, league_game)
    finish_erasing(call.backend)


def remove(write: LeagueWrite, league_game: LeagueGame) -> None:
    """Take a game out of the league. It is erased, unless it was brought in."""
    mark_deleted(write, league_game)
    if league_game.source == BROUGHT_IN:
        store.update_game(write.connection, league_game.id, league_id=None)
    elif league_game.has_hands:
        store.erase_game(write.connection, league_game.id)
    write.backend.database.announce(write.connection, access_topic(league_game.id))


def locked_game(write: LeagueWrite, game_id: GameId) -> Game:
    return load_game(write.backend, write.connection, _row(write, game_id))


def game_view(write: LeagueWrite, league_game: LeagueGame, with_tokens: bool = False) -> Json:
    if not league_game.has_hands:
        return league_game_view(write.roster, league_game)
    row = _row(write, league_game.id)
    game = load_game(write.backend, write.connection, row)
    view = whole_game_view(write.roster, league_game, game)
    if with_tokens:
        view["tokens"] = tokens_of(write.backend, game, row.generations)
    return view


def _row(write: LeagueWrite, game_id: GameId) -> store.GameRow:
    row = store.locked_row(write.connection, game_id)
    assert row, "a scored game and its entry are deleted together"
    return row


def _bring_in(write: LeagueWrite, game_id: GameId, token: str, request: LeagueGameRequest) -> bool:
    row = store.head_row(write.connection, game_id)
    if row and row.league_id is None:  # else locking it would lock another league
        row = store.locked_row(write.connection, game_id)
    is_theirs = row and write.backend.signer.accepts(token, game_id, row.generations)
    if not row or not is_theirs or claimed_role(token) != SCORE:
        detail = "That is not the score token of a game with that id."
        raise Refusal("wrong_game_token", detail, ("game_token",))
    if row.league_id == write.id:
        return False
    if row.league_id is not None:
        raise Refusal("in_another_league", "That game is in another league.", ("game_id",))
    store.update_game(write.connection, game_id, league_id=write.id)
    game = load_game(write.backend, write.connection, row)
    add_to_league(write, new_brought_in_game(game, request, write.roster_editor))
    return True


def _relink(
    write: LeagueWrite, old: LeagueGame, game: Game, request: LeagueGameRequest
) -> LeagueGame:
    """Change who played a scored game, and when. The game's own history records it too."""
    seated = changed_seat_links(old, game, request.players, write.roster_editor)
    sides = side_renamings(old, request, write.roster)
    if change := amend(game, Amendment(names_of(seated), sides, played_at=request.played_at)):
        save_change(write.backend, write.connection, game, change, write.grant.role)
        game = locked_game(write, game.id)
    return link_players(old, game, seated, request, write.roster_editor)
