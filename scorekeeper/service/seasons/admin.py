"""What the admin does to a season: planning it, and changing its stages and entrants."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from scorekeeper.common.ids import FixtureId
from scorekeeper.common.json import Json
from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.common.words import quoted
from scorekeeper.league.results import PLAYER, TEAM
from scorekeeper.season import entrants, fixture_actions, manual_stage, sign_up, stage_actions
from scorekeeper.season.fixtures import fixture_id
from scorekeeper.season.game_tags import SeasonTag, count_games
from scorekeeper.season.lineups import check_rules
from scorekeeper.season.manual_stage import NewFixture
from scorekeeper.season.plan import Plan
from scorekeeper.season.plan_checks import find_entrant
from scorekeeper.season.previews import changes_view
from scorekeeper.season.season import SeasonEvent, SeasonUpdate, Stage
from scorekeeper.season.views import SeasonView
from scorekeeper.service.access import Call, Right
from scorekeeper.service.backend import new_id, now
from scorekeeper.service.leagues.games import WriteResult
from scorekeeper.service.leagues.write import league_write
from scorekeeper.service.seasons.fixtures import view_with_warnings
from scorekeeper.service.seasons.retagging import finish_retagging
from scorekeeper.service.seasons.write import (
    MAX_TAGGED_UNDER_LOCK,
    SeasonWrite,
    add_season,
    open_season,
    season_write,
)
from scorekeeper.store import league_games, seasons

Decision = Callable[[SeasonWrite], SeasonUpdate | None]


def create_season(call: Call, name: str, plans: Sequence[Plan]) -> WriteResult:
    """Plan a season and draw its fixtures."""
    season_id = new_id("s")
    with league_write(call, Right.ADMIN) as league:
        if earlier := league.earlier_result(season_id):
            return WriteResult(open_season(league, earlier).season_view.whole())
        write = add_season(league, name, plans, season_id)
        write.check_room()
        view = write.season_view
    return WriteResult(view.whole(), True)


def change_season(call: Call, season_id: str, decide: Decision) -> WriteResult:
    """Make the change that `decide` returns, and return the season."""
    with season_write(call, season_id) as write:
        is_new = write.decide(lambda: decide(write))
        view = write.season_view
    finish_retagging(call.backend, call.league_id)
    return WriteResult(view.whole(), is_new)


def preview_change(call: Call, season_id: str, decide: Decision) -> Json:
    """Return the season as a change would leave it, with what would move. Nothing is saved."""
    with season_write(call._replace(retry=None), season_id) as write:
        league, old = write.league, write.season
        update = league.once(lambda: decide(write), write.stored.version, "season")
        new = write.draw(update).stored.season if update else old
        view = SeasonView(replace(write.stored, season=new), league.roster, league.settings)
    return view.whole() | changes_view(write.season_view, view)


def add_fixture(call: Call, season_id: str, number: int, request: NewFixture) -> WriteResult:
    """Add a fixture to a manual stage, and return it."""
    with season_write(call, season_id) as write:
        league, made = write.league, write.season.fixtures_made + 1
        earlier = league.earlier_result(str(made))
        if earlier is None:
            league.check_version(write.stored.version, "season")
            write.apply(
                manual_stage.add_fixture(
                    write.season, _stage(write, number), request, league.roster
                )
            )
            write.check_room()
        fixture = write.season.fixture(int(earlier or made))
        if fixture is None:
            raise Refusal(
                "not_found", "The fixture that this request added has been removed since."
            )
        return WriteResult(view_with_warnings(write, fixture), earlier is None)


def delete_season(call: Call, season_id: str) -> None:
    """Delete a season. Its games stay in the league, and those set aside still do not count."""
    with league_write(call, Right.ADMIN) as league:
        if league.is_retry():
            return
        write = open_season(league, season_id)
        begun = any(stage.begun for stage in write.season.stages)
        league.check_version(write.stored.version, "season", needed=begun)
        _untag_games(write)
        seasons.erase_season(league.connection, league.id, season_id)
        write.close_dead_streams()
        write.tell([SeasonEvent("season_deleted", f"{write.season.name} was deleted.")])
    finish_retagging(call.backend, call.league_id)


def _untag_games(write: SeasonWrite) -> None:
    """Take a season's games out of it. Of many, only those whose dispute ends go at once."""
    league, fixtures = write.league, list(write.season.fixtures())
    if count_games(write.season) > MAX_TAGGED_UNDER_LOCK:
        disputed = (game for f in fixtures if f.dispute for game in f.own_games)
        write.retag({game.game_id: SeasonTag(None) for game in disputed})
        write.retag_later()
        return
    # A game whose fixture a draw has dropped is known only to the league, and was set aside.
    counted = {game.game_id for fixture in fixtures for game in fixture.own_games}
    ids = league_games.season_game_ids(league.connection, league.row, write.stored.id)
    write.retag({game: SeasonTag(None, set_aside=game not in counted) for game in ids})


def rename(write: SeasonWrite, name: str | None = None) -> SeasonUpdate | None:
    return None if name is None else stage_actions.rename(write.season, name)


def add_stage(write: SeasonWrite, plan: Plan) -> SeasonUpdate:
    update = stage_actions.add_stage(write.season, plan, write.league.roster)
    check_rules(plan, write.league.settings)
    return update


def amend_stage(write: SeasonWrite, number: int, given: Mapping[str, Any]) -> SeasonUpdate | None:
    stage = _stage(write, number)
    update = stage_actions.amend_stage(write.season, stage, given, write.league.roster, now())
    if update and {"preset", "rules", "by", "format"} & given.keys():
        check_rules(update.season.stage(number).plan, write.league.settings)
    return update


def remove_stage(write: SeasonWrite, number: int) -> SeasonUpdate:
    return stage_actions.remove_stage(write.season, _stage(write, number))


def enter(
    write: SeasonWrite,
    number: int,
    entrant_id: str,
    group: str | None = None,
    redraw: bool = False,
    after_round: bool = False,
) -> SeasonUpdate | None:
    stage, roster = _stage(write, number), write.league.roster
    return entrants.enter_late(write.season, stage, entrant_id, group, redraw, roster, after_round)


def swap(write: SeasonWrite, number: int, round: int, ids: Sequence[str]) -> SeasonUpdate:
    return entrants.swap(write.season, _stage(write, number), round, ids, write.league.roster)


def draw_present(write: SeasonWrite, number: int, link_names: bool = False) -> SeasonUpdate:
    stage, editor = _stage(write, number), write.league.roster_editor
    return sign_up.draw_present(write.season, stage, link_names, editor, now())


def withdraw(
    write: SeasonWrite, entrant_id: str, redraw: bool = False, after_round: bool = False
) -> SeasonUpdate | None:
    entrant = find_any_entrant(write, entrant_id)
    return entrants.withdraw(write.season, entrant, redraw, write.name_of, after_round)


def reinstate(write: SeasonWrite, entrant_id: str) -> SeasonUpdate | None:
    return entrants.reinstate(write.season, find_any_entrant(write, entrant_id), write.name_of)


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


def find_any_entrant(write: SeasonWrite, entrant_id: str, at: Path = ("entrant_id",)) -> str:
    """Look up a player, a team or a pair, whichever the id is."""
    roster = write.league.roster
    unit = PLAYER if entrant_id in roster.players.all else TEAM
    return find_entrant(roster, unit, entrant_id, at)
