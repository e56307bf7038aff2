"""Who sits at a fixture's table, and the game that they start there."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.game.requests import NewGame, PlayerDetails
from scorekeeper.game.text import LONGEST_NAME
from scorekeeper.league.charter import Charter, under
from scorekeeper.league.choosing import check_distinct, chosen_player
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.results import PLAYER
from scorekeeper.league.roster import LARGEST_SIDE, Roster
from scorekeeper.league.submissions import SeatChoice, SideChoice, Submission
from scorekeeper.rules.layers import inherited_rules, overridden
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.variants import choose_variant
from scorekeeper.rules.words import count
from scorekeeper.season.fixtures import Fixture, Side
from scorekeeper.season.plan import ROTATING, Plan
from scorekeeper.season.ranking import as_side


def seats_a_side(plan: Plan) -> int:
    return 1 if plan.unit == PLAYER and plan.format != ROTATING else LARGEST_SIDE


def seated(plan: Plan, side: Side, roster: Roster) -> tuple[str, ...]:
    """A team that lists substitutes too starts with its first two."""
    if side.lineup or not side.entrants:
        return side.lineup
    own = as_side(plan, side.entrants)
    return roster.players_of(own.team)[:LARGEST_SIDE] if own.team else own.players


def side_choice(plan: Plan, side: Side) -> SideChoice:
    own = as_side(plan, side.entrants)
    return SideChoice(team_id=own.team, player_ids=side.lineup or own.players)


def opening(plan: Plan, fixture: Fixture, roster: Roster, first_dealer: int | None) -> Submission:
    """Unless the roster says who has every seat, the game is between the teams alone."""
    lineups = [seated(plan, side, roster) for side in fixture.sides]
    sides = [side_choice(plan, side) for side in fixture.sides]
    game = NewGame(rules=plan.rules, first_dealer=first_dealer)
    if {len(lineup) for lineup in lineups} == {seats_a_side(plan)}:
        seats = [SeatChoice(player_id=p) for turn in zip(*lineups, strict=True) for p in turn]
        return Submission(seats, sides, game=game, preset=plan.preset)
    names = [
        PlayerDetails(name=_seat_name(roster, side, lineup, turn))
        for turn in range(LARGEST_SIDE)
        for side, lineup in zip(fixture.sides, lineups, strict=True)
    ]
    return Submission(sides=sides, game=replace(game, players=names), preset=plan.preset)


def read_lineup(
    plan: Plan, fixture: Fixture, side: int, said: Sequence[SeatChoice], enrolment: Enrolment
) -> tuple[str, ...]:
    """Naming nobody gives the seats back to the side's own players."""
    if side >= len(fixture.sides):
        raise Refusal("not_found", f"This fixture has no side {side}.")
    if len(said) not in (0, seats_a_side(plan)):
        detail = f"A side here is {count(seats_a_side(plan), 'player')}, not {len(said)}."
        raise Refusal("wrong_player_count", detail, ("players",))
    roster, places = enrolment.roster, [("players", at) for at in range(len(said))]
    chosen = [(chosen_player(enrolment, c, at), at) for c, at in zip(said, places, strict=True)]
    others = (other for at, other in enumerate(fixture.sides) if at != side)
    opponents = {p for other in others for p in (*seated(plan, other, roster), *other.entrants)}
    for player, at in chosen:
        if player.id in opponents:
            raise Refusal("listed_twice", f"{player.name} plays for the other side.", at)
    return check_distinct(chosen)


def check_rules(plan: Plan, charter: Charter) -> None:
    """Now, rather than when the first table sits down."""
    people = [PlayerDetails()] * 2 * seats_a_side(plan)
    game = under(charter, NewGame(players=people, rules=plan.rules), plan.preset)
    variant = choose_variant(None, len(people))
    overridden(variant, inherited_rules(variant, game.preset), game.rules)


def _seat_name(roster: Roster, side: Side, lineup: tuple[str, ...], turn: int) -> str:
    if turn < len(lineup):
        return roster.name_of(lineup[turn])
    return f"{roster.name_of(side.entrants[0])[: LONGEST_NAME - 2]} {turn + 1}"
