"""Who sits at a fixture's table, and the game that they start there."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.common.ids import PlayerId
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count
from scorekeeper.game.requests import NewGame, PlayerDetails
from scorekeeper.league.lineups import check_distinct, resolve_player, seats_of_teams
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest, SideRequest
from scorekeeper.league.results import PLAYER
from scorekeeper.league.roster import PAIR_SIZE, Roster
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.league.settings import LeagueSettings, with_league_rules
from scorekeeper.rules.house_rules import MAX_TOTAL, HouseRules
from scorekeeper.rules.presets import inherited_rules, overridden
from scorekeeper.rules.variants import choose_variant
from scorekeeper.season.fixtures import Fixture, FixtureSide
from scorekeeper.season.plan import ROTATING, Plan
from scorekeeper.season.ranking import as_side

_A_GREAT_HAND = 500  # more points than a side scores in one


class UsualTotals(NamedTuple):
    target: int  # 0 if there is none
    least: int
    most: int


def seats_a_side(plan: Plan) -> int:
    return 1 if plan.unit == PLAYER and plan.format != ROTATING else PAIR_SIZE


def seated(plan: Plan, side: FixtureSide, roster: Roster) -> tuple[PlayerId, ...]:
    """List who sits down for a side. A team that lists substitutes starts with its first two."""
    if side.lineup or not side.entrants:
        return side.lineup
    own = as_side(plan, side.entrants)
    return roster.players_of(own.team)[:PAIR_SIZE] if own.team else own.players


def side_request(plan: Plan, side: FixtureSide) -> SideRequest:
    own = as_side(plan, side.entrants)
    return SideRequest(team_id=own.team, player_ids=side.lineup or own.players)


def new_game_request(
    plan: Plan, fixture: Fixture, roster: Roster, first_dealer: int | None
) -> LeagueGameRequest:
    """Ask for a fixture's game. Unless every seat is known, it is between the teams alone."""
    lineups = [seated(plan, side, roster) for side in fixture.sides]
    sides = [side_request(plan, side) for side in fixture.sides]
    game = NewGame(rules=plan.rules, first_dealer=first_dealer)
    if {len(lineup) for lineup in lineups} == {seats_a_side(plan)}:
        seats = [SeatRequest(player_id=p) for turn in zip(*lineups, strict=True) for p in turn]
        return LeagueGameRequest(seats, sides, game=game, preset=plan.preset)
    teams = [side.entrants[0] for side in fixture.sides]
    names = seats_of_teams(roster, list(zip(teams, lineups, strict=True)))
    return LeagueGameRequest(sides=sides, game=replace(game, players=names), preset=plan.preset)


def read_lineup(
    plan: Plan,
    fixture: Fixture,
    side: int,
    request: Sequence[SeatRequest],
    roster_editor: RosterEditor,
) -> tuple[PlayerId, ...]:
    """Check who is to play for a side. Naming nobody gives the seats back to its own players."""
    if side >= len(fixture.sides):
        raise Refusal("not_found", f"This fixture has no side {side}.")
    if len(request) not in (0, seats_a_side(plan)):
        detail = f"A side here is {count(seats_a_side(plan), 'player')}, not {len(request)}."
        raise Refusal("wrong_player_count", detail, ("players",))
    roster, places = roster_editor.roster, [("players", at) for at in range(len(request))]
    chosen = [
        (resolve_player(roster_editor, c, at), at) for c, at in zip(request, places, strict=True)
    ]
    others = (other for at, other in enumerate(fixture.sides) if at != side)
    opponents = {p for other in others for p in (*seated(plan, other, roster), *other.entrants)}
    for player, at in chosen:
        if player.id in opponents:
            raise Refusal("listed_twice", f"{player.name} plays for the other side.", at)
    return check_distinct(chosen)


def check_rules(plan: Plan, settings: LeagueSettings) -> HouseRules:
    """Return the rules of a stage's games, and refuse them now if they cannot be played."""
    people = [PlayerDetails()] * 2 * seats_a_side(plan)
    game = with_league_rules(settings, NewGame(players=people, rules=plan.rules), plan.preset)
    variant = choose_variant(None, len(people))
    return overridden(variant, inherited_rules(variant, game.preset), game.rules)


def usual_totals(plan: Plan, settings: LeagueSettings) -> UsualTotals:
    """Say how large a game's largest total, with or without a minus, is expected to be."""
    try:
        rules = check_rules(plan, settings)
    except Refusal:  # the league's rules have changed since, and no longer fit under the stage's
        return UsualTotals(0, 0, MAX_TOTAL)
    if not rules.target:
        return UsualTotals(0, 0, _A_GREAT_HAND * rules.max_hands or MAX_TOTAL)
    least = 0 if rules.max_hands else rules.target // 5
    return UsualTotals(rules.target, least, rules.target + _A_GREAT_HAND)
