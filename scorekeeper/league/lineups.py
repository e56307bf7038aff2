"""Who played: turns the names and ids in a request into the roster's members, by side and seat."""

from collections.abc import Iterator, Sequence

from scorekeeper.common.ids import PlayerId
from scorekeeper.common.positions import by_position
from scorekeeper.common.refusal import Path, Refusal, check_range
from scorekeeper.common.text import MAX_NAME_LENGTH
from scorekeeper.game.game import Game
from scorekeeper.game.requests import PlayerDetails, SideDetails
from scorekeeper.league.league_game import LeagueGame, SeatLink, SideIdentity
from scorekeeper.league.requests import LeagueGameRequest, SeatRequest, SideRequest
from scorekeeper.league.roster import PAIR_SIZE, Player, Roster
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.rules.variants import MAX_SIDE_SIZE


def resolve_player(roster_editor: RosterEditor, request: SeatRequest, at: Path) -> Player:
    """Find or add the player that a request names. An id outranks a name."""
    if request.player_id is not None:
        return roster_editor.roster.player(request.player_id, (*at, "player_id"))
    if request.name is None:
        raise Refusal("side_not_named", 'A player needs a "name" or a "player_id".', at)
    return roster_editor.player_named(request.name, (*at, "name"))


def resolve_players(
    roster_editor: RosterEditor, request: SideRequest, at: Path
) -> tuple[PlayerId, ...]:
    size = len(request.player_ids) + len(request.player_names)
    check_range("The number of players on a side", size, 0, MAX_SIDE_SIZE, (*at, "player_ids"))
    return check_distinct(list(_listed(roster_editor, request, at)))


def resolve_side(
    roster_editor: RosterEditor,
    request: SideRequest,
    players: tuple[PlayerId, ...],
    old: SideIdentity,
    at: Path,
) -> SideIdentity:
    """Find or add the team that a request names for a side, whose new `players` may be given."""
    roster, team = roster_editor.roster, old.team
    is_name_alone = not players and request.team_id is None and request.team_name is None
    name = request.name if is_name_alone else None
    # Standings show an unnamed pair as "Ada & Cy", and people type what they see.
    if name and not roster.teams.named(name) and (pair := roster.pair_named(name)):
        return SideIdentity(None, pair)
    players = players or old.players
    if request.team_id is not None:
        team = roster.team(request.team_id, (*at, "team_id")).id if request.team_id else None
    elif request.team_name is not None:
        team = roster_editor.team_named(request.team_name, (*at, "team_name"), players).id
    elif request.name and not players:
        team = roster_editor.team_named(request.name, (*at, "name")).id
    elif request.name and (named := roster.teams.named(request.name)):
        team = named.id
    return SideIdentity(team, players)


def check_distinct(players: Sequence[tuple[Player, Path]]) -> tuple[PlayerId, ...]:
    ids: list[PlayerId] = []
    for player, at in players:
        if player.id in ids:
            detail = f"{player.name} cannot have two seats. Two people need two different names."
            raise Refusal("listed_twice", detail, at)
        ids.append(player.id)
    return tuple(ids)


def _listed(
    roster_editor: RosterEditor, request: SideRequest, at: Path
) -> Iterator[tuple[Player, Path]]:
    for position, player_id in enumerate(request.player_ids):
        place = (*at, "player_ids", position)
        yield roster_editor.roster.player(player_id, place), place
    for position, name in enumerate(request.player_names):
        place = (*at, "player_names", position)
        yield roster_editor.player_named(name, place), place


def link_seats(
    roster_editor: RosterEditor, request: Sequence[SeatRequest], seats: int
) -> list[SeatLink]:
    """Link each seat in a request to its player, under the name that the roster has."""
    given = sorted(by_position("players", "seat", request, seats))
    players = [(resolve_player(roster_editor, choice, at), at) for _, choice, at in given]
    check_distinct(players)
    return [SeatLink(s[0], p.name, p.id) for s, (p, _) in zip(given, players, strict=True)]


def names_of(seated: Sequence[SeatLink]) -> list[PlayerDetails]:
    return [PlayerDetails(seat_link.seat, seat_link.name) for seat_link in seated]


def changed_seat_links(
    league_game: LeagueGame, game: Game, request: Sequence[SeatRequest], roster_editor: RosterEditor
) -> list[SeatLink]:
    """Link the seats in a correction that are given another player than they have."""
    names, links, players = (
        game.record.setup.players,
        league_game.links,
        roster_editor.roster.players,
    )
    sitting = {seat: links.get((seat, name)) for seat, name in enumerate(names)}
    return [
        seat_link
        for seat_link in link_seats(roster_editor, request, len(names))
        if not (was := sitting[seat_link.seat]) or players.survivor(was).id != seat_link.player
    ]


def side_renamings(
    league_game: LeagueGame, request: LeagueGameRequest, roster: Roster
) -> list[SideDetails]:
    """Rename each side that a correction gives another team. Refuse any change to its score."""
    sides, renamed = roster.resolved(league_game.result).sides, []
    detail = "This game is scored hand by hand: correct a hand, or make a ruling."
    if request.winner is not None:
        raise Refusal("scored_by_hand", detail, ("winner",))
    for side, choice, at in by_position("sides", "side", request.sides, len(sides)):
        if choice.final_total is not None or choice.forfeit not in (None, sides[side].forfeited):
            raise Refusal("scored_by_hand", detail, at)
        if choice.player_ids and tuple(choice.player_ids) != sides[side].players:
            detail = 'In a game that is scored hand by hand, change "players" by seat.'
            raise Refusal("scored_by_hand", detail, (*at, "player_ids"))
        if choice.team_id not in (None, sides[side].team or ""):
            team = roster.team(choice.team_id, (*at, "team_id")) if choice.team_id else None
            renamed.append(SideDetails(side, team.name if team else ""))
    return renamed


def seats_of_teams(
    roster: Roster, teams: Sequence[tuple[str, Sequence[PlayerId]]]
) -> list[PlayerDetails]:
    """Name the seats of a game between teams alone. One with no player is such as "Kings 2"."""

    def name(team: str, lineup: Sequence[PlayerId], turn: int) -> str:
        if turn < len(lineup):
            return roster.player(lineup[turn], ("sides",)).name
        return f"{roster.name_of(team)[: MAX_NAME_LENGTH - 2]} {turn + 1}"

    return [PlayerDetails(name=name(*team, turn)) for turn in range(PAIR_SIZE) for team in teams]
