"""What the admin does to a season as a whole."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from scorekeeper.game.ledger import IN_PROGRESS
from scorekeeper.game.pages import Json
from scorekeeper.game.rulings import make_ruling
from scorekeeper.rules.hand import Ruling
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.words import count
from scorekeeper.season import planning
from scorekeeper.season.changes import Change, News
from scorekeeper.season.limits import MOST_SEASONS
from scorekeeper.season.marks import Mark
from scorekeeper.season.plan import Plan
from scorekeeper.season.record import KeptSeason
from scorekeeper.service.access import Caller, Right
from scorekeeper.service.backend import Backend, new_id, now
from scorekeeper.service.edits import apply_change
from scorekeeper.service.leagues.games import Answer, locked_game
from scorekeeper.service.leagues.writing import LeagueWrite, league_write
from scorekeeper.service.preconditions import check_version
from scorekeeper.service.retries import Retry
from scorekeeper.service.seasons.access import existing
from scorekeeper.service.seasons.writing import SeasonWrite
from scorekeeper.store import league_games, seasons

_TIME = Ruling("last_hand", note="Time was called.")


class Call(NamedTuple):
    """A write to one season, or to one fixture."""

    backend: Backend
    league_id: str
    id: str
    caller: Caller
    tags: Collection[str] | None  # of If-Match
    retry: Retry | None


def create_season(
    backend: Backend,
    league_id: str,
    caller: Caller,
    name: str,
    plans: Sequence[Plan],
    retry: Retry | None,
) -> Answer:
    season_id = new_id("s")
    with league_write(backend, league_id, caller, Right.ADMIN) as league:
        if earlier := league.repeated(retry, season_id):
            return Answer(_open(league, earlier).documents.season())
        size, charter = seasons.size_of(league.connection, league_id), league.charter
        if size.seasons >= MOST_SEASONS:
            raise Refusal("limit_reached", f"A league can have at most {MOST_SEASONS} seasons.")
        change = planning.new_season(name, plans, league.roster, charter, now())
        write = SeasonWrite(league, KeptSeason(season_id, size.last_number + 1, 0, change.season))
        seasons.insert_season(league.connection, league_id, write.kept)
        write.apply(change)
        write.check_room()
        return Answer(write.documents.season(), True)


def change_season(call: Call, decide: Callable[[SeasonWrite], Change | None]) -> Answer:
    with _writing(call) as league:
        write = _open(league, call.id)
        size, change = write.season.size, None
        if league.repeated(call.retry) is None:
            change = decided(lambda: decide(write), call.tags, write.kept.version, "season")
        write.apply(change)
        if write.season.size > size:
            write.check_room()
        return Answer(write.documents.season(), change is not None)


def decided(
    decide: Callable[[], Change | None], tags: Collection[str] | None, version: int, what: str
) -> Change | None:
    """What is so already needs no precondition; a stale one outranks any other clash."""
    try:
        change = decide()
    except Refusal:
        check_version(tags, version, False, what)
        raise
    if change:
        check_version(tags, version, False, what)
    return change


def delete_season(call: Call) -> None:
    """Its games stay, as games of the league. Those that were set aside still do not count."""
    with _writing(call) as league:
        if league.repeated(call.retry) is not None:
            return
        write = _open(league, call.id)
        begun = any(stage.begun for stage in write.season.stages)
        check_version(call.tags, write.kept.version, begun, "season")
        for entry in league_games.season_entries(league.connection, league.row, call.id):
            league.save(entry, Mark(None, set_aside=entry.result.set_aside).put_on(entry))
        seasons.erase_season(league.connection, league.id, call.id)
        write.tell([News("season_deleted", f"{write.season.name} was deleted.")])


def call_time(call: Call) -> list[Json]:
    """Returns the fixtures whose game is in its last hand."""
    with _writing(call) as league:
        write = _open(league, call.id)
        live = [f for f in write.season.fixtures() if f.play and f.play.status == IN_PROGRESS]
        if league.repeated(call.retry) is None:
            check_version(call.tags, write.kept.version, False, "season")
            if told := sum(_last_hand(league, fixture.games[-1]) for fixture in live):
                write.tell([News("time_called", f"Time was called at {count(told, 'table')}.")])
        return list(map(write.documents.fixture, live))


def _last_hand(league: LeagueWrite, game_id: str) -> bool:
    """The hand being played is the open one or, at a table that enters whole hands, the next."""
    game = locked_game(league, game_id)
    if game.standing.time_called:
        return False
    hand = None if game.open_index is None else game.record.hands[game.open_index]
    number, rulings = (hand.number, len(hand.rulings)) if hand else (game.record.next_number, 0)
    try:
        change = make_ruling(game, number, rulings + 1, _TIME)
    except Refusal:  # one table at its limit of rulings or hands must not hold up the hall
        return False
    assert change
    apply_change(league.backend, league.connection, game, change, league.grant.role)
    return True


def _writing(call: Call) -> AbstractContextManager[LeagueWrite]:
    return league_write(call.backend, call.league_id, call.caller, Right.ADMIN)


def _open(league: LeagueWrite, season_id: str) -> SeasonWrite:
    return SeasonWrite(
        league, existing(seasons.find_season(league.connection, league.id, season_id))
    )
