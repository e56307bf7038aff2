"""What can be done to one fixture: record or clear its result, dispute it, move it, line it up."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.common.ids import GameId
from scorekeeper.common.positions import by_position
from scorekeeper.common.refusal import Path, Refusal, check_choice, check_range
from scorekeeper.common.text import read_note
from scorekeeper.common.words import series
from scorekeeper.game.game import FINISHED
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.requests import LeagueGameRequest, SideRequest
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import (
    BYE,
    CANCELLED,
    SCHEDULED,
    WAITING,
    WALKOVER,
    Dispute,
    Fixture,
    FixtureGame,
)
from scorekeeper.season.lineups import seated, side_request
from scorekeeper.season.plan import MAX_REPLAYS, MAX_TABLE, Plan
from scorekeeper.season.plan_checks import read_time
from scorekeeper.season.redraw import SeasonEvent, SeasonUpdate
from scorekeeper.season.season import Season
from scorekeeper.season.wording import NameOf, meeting, score_line, side_name, whereabouts


def read_score(
    plan: Plan, fixture: Fixture, request: LeagueGameRequest, roster: Roster
) -> LeagueGameRequest:
    """With one entry for each side, which keeps its position in the request."""
    given = [
        replace(choice, position=_position(plan, fixture, choice, roster, ("sides", at)))
        for at, choice in enumerate(request.sides)
    ]
    sides = {
        side: SideRequest(side, final_total=choice.final_total, forfeit=bool(choice.forfeit))
        for side, choice, _ in by_position("sides", "side", given, 2)
    }
    unsaid = (SideRequest(side, forfeit=False) for side in (0, 1) if side not in sides)
    return replace(request, sides=[*sides.values(), *unsaid])


def with_people(plan: Plan, fixture: Fixture, score: LeagueGameRequest) -> LeagueGameRequest:
    sides = [
        replace(side_request(plan, fixture.sides[request.position or 0]), **_figures(request))
        for request in score.sides
    ]
    return replace(score, sides=sides)


def agrees(play: FixtureGame, score: LeagueGameRequest) -> bool:
    """Whether the score is what is recorded, or part of it."""
    return (
        play.status == FINISHED
        and score.winner in (None, play.winner)
        and all(
            side.final_total in (None, play.totals[side.position or 0])
            and side.forfeit == (side.position in play.forfeited)
            for side in score.sides
        )
    )


def check_same_sides(fixture: Fixture, old: LeagueGame, new: LeagueGame, roster: Roster) -> None:
    """A fixture credits whoever was drawn: its game may take substitutes, but not other sides."""
    for at, (was, now) in enumerate(zip(old.side_identities, new.side_identities, strict=True)):
        teams = [roster.teams.survivors(filter(None, [choice.team])) for choice in (was, now)]
        joined = roster.players.survivors(set(now.players) - set(was.players))
        opponents = roster.players.survivors(old.side_identities[1 - at].players)
        if teams[0] != teams[1] or set(joined) & set(opponents):
            detail = f"This is the game of the fixture {meeting(fixture, roster.name_of)}"
            advice = "To change that, set its result aside and swap the pairing."
            raise Refusal("in_season", f"{detail}, so its sides must stay. {advice}")


def _figures(request: SideRequest) -> dict[str, object]:
    return {
        "position": request.position,
        "final_total": request.final_total,
        "forfeit": request.forfeit,
    }


def _position(
    plan: Plan, fixture: Fixture, request: SideRequest, roster: Roster, at: Path
) -> int | None:
    """A score that says whose it is cannot be read back to front, or go to a new pairing."""
    if not (request.team_id or request.player_ids):
        return request.position
    named = {roster.player(player, (*at, "player_ids")).id for player in request.player_ids}
    team = request.team_id and roster.team(request.team_id, (*at, "team_id")).id
    for place, side in enumerate(fixture.sides):
        theirs = {*side.entrants, *seated(plan, side, roster)}
        if request.position in (None, place) and theirs >= ({team} if team else named):
            return place
    who = " & ".join(sorted(map(roster.name_of, [team] if team else named)))
    where = "a side" if request.position is None else f"side {request.position}"
    raise Refusal(
        "not_in_fixture", f"{who} is not {where} of {meeting(fixture, roster.name_of)}.", at
    )


REPLAY = "replay"
RESOLUTIONS = ("keep", REPLAY)
_UNPLAYABLE = {
    WAITING: "is still waiting for its sides",
    BYE: "is a bye",
    WALKOVER: "is a walkover, since a side has withdrawn",
    CANCELLED: "is not to be played",
}


def fixture_game_of(league_game: LeagueGame) -> FixtureGame:
    """Totals are left out until the end, so that a hand in mid-game does not change the season."""
    result = league_game.result
    play = FixtureGame(result.id, result.played_at, result.status, league_game.source)
    if result.status != FINISHED:
        return play
    totals = tuple(side.total for side in result.sides)
    forfeited = tuple(at for at, side in enumerate(result.sides) if side.forfeited)
    play = replace(play, totals=totals, winner=result.winner, forfeited=forfeited)
    return replace(play, kind=result.kind, ending=league_game.ending)


def check_playable(season: Season, fixture: Fixture) -> None:
    if why := _UNPLAYABLE.get(fixture.status):
        raise Refusal("fixture_not_playable", f"{whereabouts(season, fixture)} {why}.")


def record_game(
    season: Season, fixture: Fixture, play: FixtureGame, name_of: NameOf, ruling: bool = False
) -> SeasonUpdate | None:
    """Another game takes the place of the old one, which is kept. A `ruling` ends a dispute."""
    old = fixture.play
    new = _set_aside(fixture) if old and old.game_id != play.game_id else fixture
    new = replace(new, play=play, ruled=fixture.ruled or ruling)
    new = replace(new, dispute=None if ruling else fixture.dispute)
    if new == fixture:
        return None
    line = score_line(new, name_of)
    if old and old.status == FINISHED:
        kind, line = "result_corrected", f"{line}. Before that, {score_line(fixture, name_of)}"
    else:
        kind = "fixture_changed" if old else "fixture_started"
        kind = "result_reported" if play.status == FINISHED else kind
    return _at_table(season, new, kind, line)


def clear_game(
    season: Season, fixture: Fixture, name_of: NameOf, deleted: bool = False
) -> SeasonUpdate:
    """The fixture is to be played again, by whoever the draw now has there."""
    new = replace(fixture if deleted else _set_aside(fixture), play=None, dispute=None, ruled=False)
    text = f"the game was {'deleted' if deleted else 'set aside'} ({score_line(fixture, name_of)})"
    change = _at_table(season, replace(new, clash=None, accepted=None), "result_cleared", text)
    return change._replace(afresh={fixture.stage: season.stage(fixture.stage).last_round + 1})


def forget_game(season: Season, fixture: Fixture, game_id: GameId) -> SeasonUpdate:
    """One that was set aside has been deleted."""
    set_aside, of_others = (
        tuple(game for game in games if game != game_id)
        for games in (fixture.set_aside, fixture.of_other_sides)
    )
    new = replace(fixture, set_aside=set_aside, of_other_sides=of_others)
    return SeasonUpdate(season.with_fixture(new), ())


def dispute(
    season: Season, fixture: Fixture, request: Dispute, by_admin: bool, name_of: NameOf
) -> SeasonUpdate | None:
    reason = read_note(request.reason, ("reason",))
    if request.side is not None:
        check_range("The side", request.side, 0, 1, ("side",))
    if fixture.dispute:
        return None
    if fixture.status != FINISHED:
        raise Refusal("no_result", f"{whereabouts(season, fixture)} has no result to dispute.")
    if fixture.ruled and not by_admin:
        raise Refusal("result_settled", "The organiser has settled this result, so it stands.")
    who = "" if request.side is None else f" by {side_name(fixture.sides[request.side], name_of)}"
    text = f"disputed{who} that {score_line(fixture, name_of)}" + (reason and f' ("{reason}")')
    return _at_table(
        season, replace(fixture, dispute=Dispute(reason, request.side)), "result_disputed", text
    )


def uphold(season: Season, fixture: Fixture, name_of: NameOf) -> SeasonUpdate | None:
    if not fixture.dispute:
        return None
    new = replace(
        fixture, dispute=None, ruled=fixture.play is not None and bool(fixture.play.totals)
    )
    return _at_table(season, new, "dispute_settled", f"it stands that {score_line(new, name_of)}")


def resolve_clashes(
    season: Season, fixtures: Sequence[Fixture], resolution: str, name_of: NameOf
) -> SeasonUpdate | None:
    check_choice("The resolution", resolution, RESOLUTIONS, ("resolution",))
    events: list[SeasonEvent] = []
    afresh: dict[int, int] = {}
    for fixture in (fixture for fixture in fixtures if fixture.open_clash):
        if resolution == REPLAY:
            change = clear_game(season, fixture, name_of)
        else:
            text = f"{meeting(fixture, name_of)} stands as it was played"
            change = _at_table(season, replace(fixture, accepted=fixture.clash), "clash_kept", text)
        season, events, afresh = (
            change.season,
            [*events, *change.events],
            {**afresh, **change.afresh},
        )
    return SeasonUpdate(season, tuple(events), afresh) if events else None


def line_up(
    season: Season, fixture: Fixture, side: int, players: tuple[str, ...], name_of: NameOf
) -> SeasonUpdate | None:
    if fixture.sides[side].lineup == players:
        return None
    check_playable(season, fixture)
    if fixture.status != SCHEDULED:
        detail = f"{whereabouts(season, fixture)} has started: change the players in its game."
        raise Refusal("fixture_started", detail)
    sides = list(fixture.sides)
    sides[side] = replace(sides[side], lineup=players)
    who = series(map(name_of, players)) if players else "its own players"
    text = f"{who} will play for {side_name(sides[side], name_of)}"
    return _at_table(season, replace(fixture, sides=tuple(sides)), "lineup_changed", text)


def move(
    season: Season, fixture: Fixture, table: int | None, starts_at: datetime | None
) -> SeasonUpdate | None:
    new = fixture
    if not fixture.is_game:
        check_playable(season, fixture)
    if table is not None:
        new = replace(new, table=check_range("A table", table, 1, MAX_TABLE, ("table",)))
    if starts_at is not None:
        zone = season.stage(fixture.stage).plan.time_zone
        new = replace(new, starts_at=read_time(starts_at, zone, ("starts_at",)))
    if new == fixture:
        return None
    when = f", at {new.starts_at:%Y-%m-%d %H:%M} UTC" if new.starts_at else ""
    text = f"{whereabouts(season, fixture)}: moved to table {new.table}{when}."
    return SeasonUpdate(
        season.with_fixture(new), (SeasonEvent("fixture_moved", text, fixture.number),)
    )


def rotate_token(season: Season, fixture: Fixture) -> SeasonUpdate:
    new = replace(fixture, generation=fixture.generation + 1)
    return _at_table(season, new, "token_rotated", "its token was replaced")


def _set_aside(fixture: Fixture) -> Fixture:
    assert fixture.play
    if len(fixture.set_aside) == MAX_REPLAYS:
        raise Refusal("limit_reached", f"A fixture can have at most {MAX_REPLAYS} games set aside.")
    return replace(fixture, set_aside=(*fixture.set_aside, fixture.play.game_id))


def _at_table(season: Season, new: Fixture, kind: str, text: str) -> SeasonUpdate:
    events = SeasonEvent(kind, f"{whereabouts(season, new)}: {text}.", new.number)
    return SeasonUpdate(season.with_fixture(new), (events,))
