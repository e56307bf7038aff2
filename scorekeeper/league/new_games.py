"""Builds a league's game from a request, with its scored game if it has hands."""

from collections.abc import Callable, Sized
from datetime import datetime

from msgspec.structs import replace

from scorekeeper.common.ids import GameId, PlayerId, TeamId
from scorekeeper.common.positions import position_of
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.text import read_note
from scorekeeper.game.game import Game
from scorekeeper.game.requests import NewGame, PlayerDetails, SideDetails
from scorekeeper.game.setup import new_game
from scorekeeper.league.final_scores import new_final_score
from scorekeeper.league.league_game import BROUGHT_IN, BY_HAND, LeagueGame
from scorekeeper.league.lineups import link_seats, names_of, seats_of_teams
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest
from scorekeeper.league.roster import PAIR_SIZE, AnyMember, Roster
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.league.scored_games import blank_league_game, link_players
from scorekeeper.league.settings import LeagueSettings, with_league_rules
from scorekeeper.rules.variants import VARIANTS, choose_variant


def new_league_game(
    game_id: GameId,
    request: LeagueGameRequest,
    settings: LeagueSettings,
    roster_editor: RosterEditor,
    now: datetime,
    build: Callable[[GameId, NewGame, datetime], Game] = new_game,
) -> tuple[LeagueGame, Game | None]:
    """Build a league game from a request, with its scored game if it has hands.

    It has no number until `LeagueWrite.add` gives it one.
    """
    if request.game is None:
        return with_note(
            new_final_score(game_id, 0, request, roster_editor, now), request.note
        ), None
    setup = replace(request.game, played_at=request.played_at or request.game.played_at)
    players = request.players
    if request.teams_alone and not (players or setup.players):
        setup = replace(setup, players=_unnamed_seats(request, roster_editor.roster))
    if not (players or setup.players):
        players = _from_sides(request, roster_editor.roster, setup.variant)
        setup = replace(setup, variant=setup.variant or _variant_for(players, request.sides))
    variant = choose_variant(setup.variant, len(players or setup.players))
    seated = link_seats(roster_editor, players, variant.people)
    setup = replace(setup, players=names_of(seated) or setup.players)
    setup = _with_team_names(setup, request, roster_editor.roster)
    game = build(game_id, with_league_rules(settings, setup, request.preset), now)
    league_game = link_players(
        blank_league_game(game, 0, BY_HAND), game, seated, request, roster_editor
    )
    return with_note(league_game, request.note), game


def new_brought_in_game(
    game: Game, request: LeagueGameRequest, roster_editor: RosterEditor
) -> LeagueGame:
    """Build the league game for a game from outside.

    A seat that the request does not name is looked up by the name that it has.
    """
    names = game.record.setup.players
    given = {position_of(choice, at) for at, choice in enumerate(request.players)}
    others = [SeatRequest(seat, name) for seat, name in enumerate(names) if seat not in given]
    seated = link_seats(roster_editor, [*request.players, *others], len(names))
    league_game = link_players(
        blank_league_game(game, 0, BROUGHT_IN), game, seated, request, roster_editor
    )
    return with_note(league_game, request.note)


def with_note(league_game: LeagueGame, note: str | None) -> LeagueGame:
    return (
        league_game
        if note is None
        else replace(league_game, note=read_note(note, ("note",)) or None)
    )


def check_active(league_game: LeagueGame, roster: Roster) -> None:
    for choice in league_game.side_identities:
        teams: list[AnyMember] = [roster.team(choice.team)] if choice.team else []
        for member in teams + [roster.player(player) for player in choice.players]:
            if member.retired:
                detail = f"{roster.name_of(member.id)} has retired. Bring them back first."
                raise Refusal("retired", detail)


def _variant_for(players: Sized, sides: Sized) -> str | None:
    """Return the first variant that has so many people on so many sides."""
    shape = (len(players), len(sides))
    return next((v.name for v in VARIANTS.values() if (v.people, len(v.sides)) == shape), None)


def _from_sides(
    request: LeagueGameRequest, roster: Roster, variant: str | None
) -> list[SeatRequest]:
    """Seat the sides' own players, or their teams', alternately."""
    size = max(VARIANTS[variant].side_size, PAIR_SIZE) if variant in VARIANTS else PAIR_SIZE
    lineups = [lineup for _, lineup in _lineups(request, roster, size)]
    if len(set(map(len, lineups))) != 1 or not lineups[0]:
        detail = 'Say who plays: "players" by seat, or for each side a team that lists its pair.'
        advice = 'To play without knowing, send "teams_alone": true.'
        raise Refusal("side_not_named", f"{detail} {advice}", ("players",))
    return [
        SeatRequest(player_id=player) for seats in zip(*lineups, strict=True) for player in seats
    ]


def _unnamed_seats(request: LeagueGameRequest, roster: Roster) -> list[PlayerDetails]:
    """Name the seats of two teams of which one lacks its pair. Otherwise, name none."""
    sides = _lineups(request, roster, PAIR_SIZE)
    teams = [(team, lineup) for team, lineup in sides if team]
    if not len(teams) == len(sides) == 2 or len(teams[0][1]) == len(teams[1][1]) > 0:
        return []
    return seats_of_teams(roster, teams)


def _lineups(
    request: LeagueGameRequest, roster: Roster, size: int
) -> list[tuple[TeamId | None, tuple[PlayerId, ...]]]:
    """List each side's team, with the players that the request or else the team gives."""
    lineups = []
    for at, side in sorted(
        enumerate(request.sides), key=lambda each: position_of(each[1], each[0])
    ):
        team = roster.team(side.team_id, ("sides", at, "team_id")).id if side.team_id else None
        listed = roster.lineup_of(team, size) if team else ()
        lineups.append((team, tuple(side.player_ids) or listed))
    return lineups


def _with_team_names(setup: NewGame, request: LeagueGameRequest, roster: Roster) -> NewGame:
    """Name each side that plays as a team after that team, unless it was given another name."""
    sides = list(setup.sides)
    for at, choice in enumerate(request.sides):
        name, side = choice.team_name, position_of(choice, at)
        if choice.team_id:
            name = roster.team(choice.team_id, ("sides", at, "team_id")).name
        index = next((i for i, s in enumerate(sides) if position_of(s, i) == side), None)
        if index is None:
            sides.append(SideDetails(side, name))
        elif not sides[index].name:
            sides[index] = replace(sides[index], name=name)
    return replace(setup, sides=sides)
