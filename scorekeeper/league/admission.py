"""A submission becomes an entry, and a game too if it is scored hand by hand."""

from datetime import datetime

from msgspec.structs import replace

from scorekeeper.game.creation import new_game
from scorekeeper.game.ledger import Game
from scorekeeper.game.places import place_of
from scorekeeper.game.requests import NewGame, SideDetails
from scorekeeper.game.text import read_note
from scorekeeper.league.charter import Charter, under
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import BROUGHT_IN, SCORED, Entry
from scorekeeper.league.final_scores import final_score
from scorekeeper.league.roster import Roster
from scorekeeper.league.scored_games import blank_entry, linked
from scorekeeper.league.seating import names_of, sitters
from scorekeeper.league.submissions import SeatChoice, Submission
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.variants import choose_variant


def admitted(
    game_id: str, said: Submission, charter: Charter, enrolment: Enrolment, now: datetime
) -> tuple[Entry, Game | None]:
    """The entry has no number yet."""
    if said.game is None:
        return with_note(final_score(game_id, 0, said, enrolment, now), said.note), None
    request = replace(said.game, played_at=said.played_at or said.game.played_at)
    players = said.players or (() if request.players else _from_sides(said, enrolment.roster))
    variant = choose_variant(request.variant, len(players or request.players))
    seated = sitters(enrolment, players, variant.people)
    request = replace(request, players=names_of(seated) or request.players)
    request = _with_team_names(request, said, enrolment.roster)
    game = new_game(game_id, under(charter, request, said.preset), now)
    entry = linked(blank_entry(game, 0, SCORED), game, seated, said, enrolment)
    return with_note(entry, said.note), game


def brought_in(game: Game, said: Submission, enrolment: Enrolment) -> Entry:
    """A seat that the submission does not name is looked up by the name that it has."""
    names = game.record.setup.players
    given = {place_of(choice, at) for at, choice in enumerate(said.players)}
    others = [SeatChoice(seat, name) for seat, name in enumerate(names) if seat not in given]
    seated = sitters(enrolment, [*said.players, *others], len(names))
    entry = linked(blank_entry(game, 0, BROUGHT_IN), game, seated, said, enrolment)
    return with_note(entry, said.note)


def with_note(entry: Entry, note: str | None) -> Entry:
    return entry if note is None else replace(entry, note=read_note(note, ("note",)) or None)


def check_active(entry: Entry, roster: Roster) -> None:
    for choice in entry.choices:
        teams = [roster.team(choice.team)] if choice.team else []
        for member in (*teams, *map(roster.player, choice.players)):
            if member.retired:
                detail = f"{roster.name_of(member.id)} has retired. Bring them back first."
                raise Refusal("retired", detail)


def _from_sides(said: Submission, roster: Roster) -> list[SeatChoice]:
    """Without `players`, the sides' own players or their teams' sit down alternately."""
    lineups = []
    for at, side in sorted(enumerate(said.sides), key=lambda each: place_of(each[1], each[0])):
        listed = side.player_ids
        if side.team_id and not listed:
            listed = roster.lineup_of(roster.team(side.team_id, ("sides", at, "team_id")).id)
        lineups.append(listed)
    if len(set(map(len, lineups))) != 1 or not lineups[0]:
        detail = 'Say who plays: "players" by seat, or for each side a team that lists its pair.'
        raise Refusal("side_not_named", detail, ("players",))
    return [
        SeatChoice(player_id=player) for seats in zip(*lineups, strict=True) for player in seats
    ]


def _with_team_names(request: NewGame, said: Submission, roster: Roster) -> NewGame:
    """A side that plays as a team is called by its name, unless it was given another."""
    sides = list(request.sides)
    for at, choice in enumerate(said.sides):
        name, side = choice.team_name, place_of(choice, at)
        if choice.team_id:
            name = roster.team(choice.team_id, ("sides", at, "team_id")).name
        index = next((i for i, s in enumerate(sides) if place_of(s, i) == side), None)
        if index is None:
            sides.append(SideDetails(side, name))
        elif not sides[index].name:
            sides[index] = replace(sides[index], name=name)
    return replace(request, sides=sides)
