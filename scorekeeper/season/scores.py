"""A fixture's final score as it is reported, and how a game must keep to its fixture."""

from msgspec.structs import replace

from scorekeeper.game.ledger import FINISHED
from scorekeeper.game.places import by_place
from scorekeeper.league.entries import Entry
from scorekeeper.league.roster import Roster
from scorekeeper.league.submissions import SideChoice, Submission
from scorekeeper.rules.refusal import Path, Refusal
from scorekeeper.season.fixtures import Fixture, Play
from scorekeeper.season.plan import Plan
from scorekeeper.season.sitting import seated, side_choice
from scorekeeper.season.wording import meeting


def read_score(plan: Plan, fixture: Fixture, said: Submission, roster: Roster) -> Submission:
    """With one entry for each side, which keeps its position in the request."""
    given = [
        replace(choice, place=_place(plan, fixture, choice, roster, ("sides", at)))
        for at, choice in enumerate(said.sides)
    ]
    sides = {
        side: SideChoice(side, final_total=choice.final_total, forfeit=bool(choice.forfeit))
        for side, choice, _ in by_place("sides", "side", given, 2)
    }
    unsaid = (SideChoice(side, forfeit=False) for side in (0, 1) if side not in sides)
    return replace(said, sides=[*sides.values(), *unsaid])


def with_people(plan: Plan, fixture: Fixture, score: Submission) -> Submission:
    sides = [
        replace(side_choice(plan, fixture.sides[said.place or 0]), **_figures(said))
        for said in score.sides
    ]
    return replace(score, sides=sides)


def agrees(play: Play, score: Submission) -> bool:
    """Whether the score is what is recorded, or part of it."""
    return (
        play.status == FINISHED
        and score.winner in (None, play.winner)
        and all(
            side.final_total in (None, play.totals[side.place or 0])
            and side.forfeit == (side.place in play.forfeited)
            for side in score.sides
        )
    )


def check_same_sides(fixture: Fixture, old: Entry, new: Entry, roster: Roster) -> None:
    """A fixture credits whoever was drawn: its game may take substitutes, but not other sides."""
    for at, (was, now) in enumerate(zip(old.choices, new.choices, strict=True)):
        teams = [roster.teams.survivors(filter(None, [choice.team])) for choice in (was, now)]
        joined = roster.players.survivors(set(now.players) - set(was.players))
        opponents = roster.players.survivors(old.choices[1 - at].players)
        if teams[0] != teams[1] or set(joined) & set(opponents):
            detail = f"This is the game of the fixture {meeting(fixture, roster.name_of)}"
            advice = "To change that, set its result aside and swap the pairing."
            raise Refusal("in_season", f"{detail}, so its sides must stay. {advice}")


def _figures(said: SideChoice) -> dict[str, object]:
    return {"place": said.place, "final_total": said.final_total, "forfeit": said.forfeit}


def _place(plan: Plan, fixture: Fixture, said: SideChoice, roster: Roster, at: Path) -> int | None:
    """A score that says whose it is cannot be read back to front, or go to a new pairing."""
    if not (said.team_id or said.player_ids):
        return said.place
    named = {roster.player(player, (*at, "player_ids")).id for player in said.player_ids}
    team = said.team_id and roster.team(said.team_id, (*at, "team_id")).id
    for place, side in enumerate(fixture.sides):
        theirs = {*side.entrants, *seated(plan, side, roster)}
        if said.place in (None, place) and theirs >= ({team} if team else named):
            return place
    who = " & ".join(sorted(map(roster.name_of, [team] if team else named)))
    where = "a side" if said.place is None else f"side {said.place}"
    raise Refusal(
        "not_in_fixture", f"{who} is not {where} of {meeting(fixture, roster.name_of)}.", at
    )
