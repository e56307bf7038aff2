"""Adding games to a league, correcting them and taking them out."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.game.amendments import amend
from scorekeeper.game.document import render
from scorekeeper.game.ledger import Game
from scorekeeper.game.pages import Json
from scorekeeper.game.requests import Amendment
from scorekeeper.league.admission import admitted, brought_in, check_active, with_note
from scorekeeper.league.entries import BROUGHT_IN, Entry
from scorekeeper.league.final_scores import corrected
from scorekeeper.league.pages import entry_page, whole_page
from scorekeeper.league.results import Occasion
from scorekeeper.league.scored_games import linked
from scorekeeper.league.seating import names_of, reseated, side_renamings
from scorekeeper.league.submissions import Submission
from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.access import SCORE, Caller, Right, check_right
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.edits import apply_change
from scorekeeper.service.games import add_game
from scorekeeper.service.hub import access_topic
from scorekeeper.service.leagues.following import check_unlocked, enter, revise, strike
from scorekeeper.service.leagues.writing import LeagueWrite, league_write
from scorekeeper.service.preconditions import check_version
from scorekeeper.service.retries import Retry
from scorekeeper.service.rotation import tokens_of
from scorekeeper.service.tokens import claimed_role
from scorekeeper.store import games as store


class Outside(NamedTuple):
    """A game that was played outside the league, with the token that shows it is the caller's."""

    game_id: str
    token: str


class Answer(NamedTuple):
    page: Json
    is_new: bool = False


def submit_game(
    backend: Backend,
    league_id: str,
    caller: Caller,
    said: Submission,
    outside: Outside | None,
    retry: Retry | None,
) -> Answer:
    # An id that is no id is answered like any unknown one, and never shown to the database.
    game_id = (outside.game_id if outside.game_id.isalnum() else "-") if outside else new_id("g")
    with league_write(backend, league_id, caller, Right.SCORE) as write:
        if earlier := write.repeated(retry, game_id):
            return Answer(page_of(write, write.entry(earlier), with_tokens=True))
        if outside is None:
            return Answer(page_of(write, start(write, said, game_id), with_tokens=True), True)
        is_new = _bring_in(write, game_id, outside.token, said)
        return Answer(page_of(write, write.entry(game_id), with_tokens=True), is_new)


def start(
    write: LeagueWrite, said: Submission, game_id: str, occasion: Occasion | None = None
) -> Entry:
    """A game to be scored hand by hand, or a final score."""
    entry, game = admitted(game_id, said, write.charter, write.enrolment, now())
    check_active(entry, write.roster)
    if game:
        add_game(write.backend, write.connection, game, write.grant.role)
        store.update_game(write.connection, game.id, league_id=write.id)
    return enter(write, entry.with_result(occasion=occasion))


def correct_game(
    backend: Backend,
    league_id: str,
    caller: Caller,
    game_id: str,
    said: Submission,
    locked: bool | None,
    tags: Collection[str] | None,
    retry: Retry | None,
) -> Json:
    with league_write(backend, league_id, caller, Right.SCORE) as write:
        if write.repeated(retry) is None:
            correct(write, write.entry(game_id), said, locked, tags)
        return page_of(write, write.entry(game_id))


def correct(
    write: LeagueWrite,
    old: Entry,
    said: Submission,
    locked: bool | None = None,
    tags: Collection[str] | None = ("*",),
) -> Entry:
    """`tags` are those of If-Match, which is needed to change what the game came to."""
    if locked not in (None, old.locked):
        check_right(write.grant, Right.ADMIN)
    if old.has_hands:
        game = locked_game(write, old.id)
        new, version = _relinked(write, old, game, said), game.version
    else:
        new, version = corrected(old, said, write.enrolment), old.version
    new = replace(with_note(new, said.note), locked=old.locked if locked is None else locked)
    if new != old:
        check_unlocked(old, write.grant)
        check_version(tags, version, new.result != old.result, "game")
    return revise(write, old, new)


def remove_game(
    backend: Backend,
    league_id: str,
    caller: Caller,
    game_id: str,
    tags: Collection[str] | None,
    retry: Retry | None,
) -> None:
    with league_write(backend, league_id, caller, Right.ADMIN) as write:
        if write.repeated(retry) is None:
            entry = write.entry(game_id)
            version = locked_game(write, game_id).version if entry.has_hands else entry.version
            check_version(tags, version, False, "game")
            remove(write, entry)


def remove(write: LeagueWrite, entry: Entry) -> None:
    """A game that was brought in goes back to those who hold its own tokens."""
    strike(write, entry)
    if entry.source == BROUGHT_IN:
        store.update_game(write.connection, entry.id, league_id=None)
    elif entry.has_hands:
        store.erase_game(write.connection, entry.id)
    write.backend.database.announce(write.connection, access_topic(entry.id))


def locked_game(write: LeagueWrite, game_id: str) -> Game:
    return store.game_of(write.connection, _row(write, game_id))


def page_of(write: LeagueWrite, entry: Entry, with_tokens: bool = False) -> Json:
    if not entry.has_hands:
        return entry_page(write.roster, entry)
    row = _row(write, entry.id)
    game = store.game_of(write.connection, row)
    page = whole_page(write.roster, entry, render(game))
    if with_tokens:
        page["tokens"] = tokens_of(write.backend, game, row.generations)
    return page


def _row(write: LeagueWrite, game_id: str) -> store.GameRow:
    row = store.locked_row(write.connection, game_id)
    assert row, "a scored game and its entry are deleted together"
    return row


def _bring_in(write: LeagueWrite, game_id: str, token: str, said: Submission) -> bool:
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
    enter(write, brought_in(store.game_of(write.connection, row), said, write.enrolment))
    return True


def _relinked(write: LeagueWrite, old: Entry, game: Game, said: Submission) -> Entry:
    """The game itself takes the new names and date, as a change in its own history."""
    seated = reseated(old, game, said.players, write.enrolment)
    sides = side_renamings(old, said, write.roster)
    if change := amend(game, Amendment(names_of(seated), sides, played_at=said.played_at)):
        apply_change(write.backend, write.connection, game, change, write.grant.role)
        game = locked_game(write, game.id)
    return linked(old, game, seated, said, write.enrolment)
