"""A fixture's final score as it is reported, and how a game must keep to its fixture."""

from msgspec.structs import replace

from scorekeeper.common.positions import by_position
from scorekeeper.common.refusal import Path, Refusal
from scorekeeper.game.game import FINISHED
from scorekeeper.league.league_game import LeagueGame
from scorekeeper.league.requests import LeagueGameRequest, SideRequest
from scorekeeper.league.roster import Roster
from scorekeeper.season.fixtures import (
    Fixture,
    FixtureGame,
)
from scorekeeper.season.lineups import seated, side_request
from scorekeeper.season.plan import Plan
from scorekeeper.season.wording import meeting


def read_score(
    plan: Plan, fixture: Fixture, request: LeagueGameRequest, roster: Roster
) -> LeagueGameRequest:
    """Check a reported score, and return it with one entry for each side of the fixture."""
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
    """Add who played to a score, which makes it a request for a league's game."""
    sides = [
        replace(side_request(plan, fixture.sides[request.position or 0]), **_figures(request))
        for request in score.sides
    ]
    return replace(score, sides=sides)


def agrees(game: FixtureGame, score: LeagueGameRequest) -> bool:
    """Say whether the score is what is recorded, or part of it."""
    return (
        game.status == FINISHED
        and score.winner in (None, game.winner)
        and all(
            side.final_total in (None, game.totals[side.position or 0])
            and side.forfeit == (side.position in game.forfeited)
            for side in score.sides
        )
    )


def as_request(reported: Fixture, fixture: Fixture, note: str | None) -> LeagueGameRequest:
    """Turn the score that an old pairing reported into a score for a fixture of the same sides."""
    (game,) = reported.own_games
    is_turned = set(reported.sides[0].entrants) != set(fixture.sides[0].entrants)
    sides = [
        SideRequest(at ^ is_turned, final_total=total, forfeit=at in game.forfeited)
        for at, total in enumerate(game.totals)
    ]
    winner = None if game.winner is None else game.winner ^ is_turned
    return LeagueGameRequest(sides=sides, winner=winner, played_at=game.played_at, note=note)


def check_same_sides(fixture: Fixture, old: LeagueGame, new: LeagueGame, roster: Roster) -> None:
    """Refuse a change to a fixture's game that gives it other sides. It may take substitutes."""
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
    """Find the side that a score names, so that it is never read back to front or misplaced."""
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
