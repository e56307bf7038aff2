"""What the admin does to a season: planning it, changing its stages and entrants, calling time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from scorekeeper.common.ids import FixtureId, GameId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count, quoted
from scorekeeper.game.game import IN_PROGRESS
from scorekeeper.game.rulings import make_ruling
from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.rules.hand import Ruling
from scorekeeper.season import entrants, fixture_actions, planning
from scorekeeper.season.game_tags import SeasonTag
from scorekeeper.season.lineups import check_rules
from scorekeeper.season.plan import MAX_SEASONS, Plan
from scorekeeper.season.plan_checks import find_entrant
from scorekeeper.season.redraw import SeasonEvent, SeasonUpdate
from scorekeeper.season.season import Stage, StoredSeason
from scorekeeper.season.views import fixture_id
from scorekeeper.service.access import Right
from scorekeeper.service.backend import new_id, now
from scorekeeper.service.call import Call
from scorekeeper.service.games.write import save_change
from scorekeeper.service.leagues.games import WriteResult, locked_game
from scorekeeper.service.leagues.write import LeagueWrite, league_write
from scorekeeper.service.seasons.access import require_season
from scorekeeper.service.seasons.write import SeasonWrite
from scorekeeper.store import league_games, seasons

_TIME = Ruling("last_hand", note="Time was called.")


def create_season(call: Call, name: str, plans: Sequence[Plan]) -> WriteResult:
    season_id = new_id("s")
    with league_write(call, Right.ADMIN) as league:
        if earlier := league.earlier_result(season_id):
            return WriteResult(_open(league, earlier).season_view.whole())
        size, settings = seasons.size_of(league.connection, league.id), league.settings
        if size.seasons >= MAX_SEASONS:
            raise Refusal("limit_reached", f"A league can have at most {MAX_SEASONS} seasons.")
        update = planning.new_season(name, plans, league.roster, settings, now())
        write = SeasonWrite(league, StoredSeason(season_id, size.last_number + 1, 0, update.season))
        seasons.insert_season(league.connection, league.id, write.stored)
        write.apply(update)
        write.check_room()
        return WriteResult(write.season_view.whole(), True)


def change_season(
    call: Call, season_id: str, decide: Callable[[SeasonWrite], SeasonUpdate | None]
) -> WriteResult:
    with league_write(call, Right.ADMIN) as league:
        write = _open(league, season_id)
        size = write.season.size
        update = league.once(lambda: decide(write), write.stored.version, "season")
        write.apply(update)
        if write.season.size > size:
            write.check_room()
        return WriteResult(write.season_view.whole(), update is not None)


def delete_season(call: Call, season_id: str) -> None:
    """Its games stay, as games of the league. Those that were set aside still do not count."""
    with league_write(call, Right.ADMIN) as league:
        if league.is_retry():
            return
        write = _open(league, season_id)
        begun = any(stage.begun for stage in write.season.stages)
        league.check_version(write.stored.version, "season", needed=begun)
        for league_game in league_games.season_games(league.connection, league.row, season_id):
            league.save(
                league_game,
                SeasonTag(None, set_aside=league_game.result.set_aside).apply_to(league_game),
            )
        seasons.erase_season(league.connection, league.id, season_id)
        write.tell([SeasonEvent("season_deleted", f"{write.season.name} was deleted.")])


def call_time(call: Call, season_id: str) -> list[Json]:
    """Returns the fixtures whose game is in its last hand."""
    with league_write(call, Right.ADMIN) as league:
        write = _open(league, season_id)
        live = [f for f in write.season.fixtures() if f.play and f.play.status == IN_PROGRESS]
        if not league.is_retry():
            league.check_version(write.stored.version, "season")
            if told := sum(_last_hand(league, fixture.games[-1]) for fixture in live):
                write.tell(
                    [SeasonEvent("time_called", f"Time was called at {count(told, 'table')}.")]
                )
        return list(map(write.season_view.fixture, live))


def _last_hand(league: LeagueWrite, game_id: GameId) -> bool:
    """The hand being played is the open one or, at a table that enters whole hands, the next."""
    game = locked_game(league, game_id)
    if game.state.time_called:
        return False
    hand = None if game.open_index is None else game.record.hands[game.open_index]
    number, rulings = (hand.number, len(hand.rulings)) if hand else (game.record.next_number, 0)
    try:
        change = make_ruling(game, number, rulings + 1, _TIME)
    except Refusal:  # one table at its limit of rulings or hands must not hold up the hall
        return False
    assert change
    save_change(league.backend, league.connection, game, change, league.grant.role)
    return True


def _open(league: LeagueWrite, season_id: str) -> SeasonWrite:
    return SeasonWrite(
        league, require_season(seasons.find_season(league.connection, league.id, season_id))
    )


def rename(write: SeasonWrite, name: str | None = None) -> SeasonUpdate | None:
    return None if name is None else planning.rename(write.season, name)


def add_stage(write: SeasonWrite, plan: Plan) -> SeasonUpdate:
    update = planning.add_stage(write.season, plan, write.league.roster)
    check_rules(plan, write.league.settings)
    return update


def amend_stage(write: SeasonWrite, number: int, given: Mapping[str, Any]) -> SeasonUpdate | None:
    stage = _stage(write, number)
    update = planning.amend_stage(write.season, stage, given, write.league.roster, now())
    if update and {"preset", "rules", "by", "format"} & given.keys():
        check_rules(update.season.stage(number).plan, write.league.settings)
    return update


def remove_stage(write: SeasonWrite, number: int) -> SeasonUpdate:
    return planning.remove_stage(write.season, _stage(write, number))


def enter(
    write: SeasonWrite, number: int, entrant_id: str, group: str | None = None, redraw: bool = False
) -> SeasonUpdate | None:
    stage, roster = _stage(write, number), write.league.roster
    return entrants.enter_late(write.season, stage, entrant_id, group, redraw, roster)


def swap(write: SeasonWrite, number: int, round: int, ids: Sequence[str]) -> SeasonUpdate:
    return entrants.swap(write.season, _stage(write, number), round, ids, write.league.roster)


def withdraw(write: SeasonWrite, entrant_id: str, redraw: bool = False) -> SeasonUpdate | None:
    return entrants.withdraw(write.season, _entrant(write, entrant_id), redraw, write.name_of)


def reinstate(write: SeasonWrite, entrant_id: str) -> SeasonUpdate | None:
    return entrants.reinstate(write.season, _entrant(write, entrant_id), write.name_of)


def resolve(
    write: SeasonWrite, resolution: str, fixture_ids: Sequence[FixtureId] | None = None
) -> SeasonUpdate | None:
    known = {fixture_id(write.stored.id, f.number): f for f in write.season.fixtures()}
    for at, given in enumerate(fixture_ids or ()):
        if given not in known:
            detail = f"{write.season.name} has no fixture with the id {quoted(given)}."
            raise Refusal("out_of_range", detail, ("fixture_ids", at))
    meant = [known[each] for each in dict.fromkeys(known if fixture_ids is None else fixture_ids)]
    return fixture_actions.resolve_clashes(write.season, meant, resolution, write.name_of)


def _stage(write: SeasonWrite, number: int) -> Stage:
    for stage in write.season.stages:
        if stage.number == number:
            return stage
    raise Refusal("not_found", f"{write.season.name} has no stage {number}.")


def _entrant(write: SeasonWrite, entrant_id: str) -> str:
    roster = write.league.roster
    unit = PLAYER if entrant_id in roster.players.all else TEAM
    return find_entrant(roster, unit, entrant_id, ("entrant_id",))
