"""From the names and ids in a submission to members of the roster."""

from collections.abc import Iterator, Sequence

from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import Choice
from scorekeeper.league.roster import LARGEST_SIDE, Member
from scorekeeper.league.submissions import SeatChoice, SideChoice
from scorekeeper.rules.refusal import Path, Refusal, check_range


def chosen_player(enrolment: Enrolment, said: SeatChoice, at: Path) -> Member:
    """An id outranks a name, which may be only the one that was shown beside it."""
    if said.player_id is not None:
        return enrolment.roster.player(said.player_id, (*at, "player_id"))
    if said.name is None:
        raise Refusal("side_not_named", 'A player needs a "name" or a "player_id".', at)
    return enrolment.player_named(said.name, (*at, "name"))


def chosen_players(enrolment: Enrolment, said: SideChoice, at: Path) -> tuple[str, ...]:
    size = len(said.player_ids) + len(said.player_names)
    check_range("The number of players on a side", size, 0, LARGEST_SIDE, (*at, "player_ids"))
    return check_distinct(list(_listed(enrolment, said, at)))


def chosen_side(
    enrolment: Enrolment, said: SideChoice, players: tuple[str, ...], old: Choice, at: Path
) -> Choice:
    """`players` are the side's new ones, if any."""
    roster, team = enrolment.roster, old.team
    is_name_alone = not players and said.team_id is None and said.team_name is None
    name = said.name if is_name_alone else None
    # Standings show an unnamed pair as "Ada & Cy", and people type what they see.
    if name and not roster.teams.named(name) and (pair := roster.pair_named(name)):
        return Choice(None, pair)
    players = players or old.players
    if said.team_id is not None:
        team = roster.team(said.team_id, (*at, "team_id")).id if said.team_id else None
    elif said.team_name is not None:
        team = enrolment.team_named(said.team_name, (*at, "team_name"), players).id
    elif said.name and not players:
        team = enrolment.team_named(said.name, (*at, "name")).id
    elif said.name and (named := roster.teams.named(said.name)):
        team = named.id
    return Choice(team, players)


def check_distinct(players: Sequence[tuple[Member, Path]]) -> tuple[str, ...]:
    ids: list[str] = []
    for player, at in players:
        if player.id in ids:
            detail = f"{player.name} cannot have two seats. Two people need two different names."
            raise Refusal("listed_twice", detail, at)
        ids.append(player.id)
    return tuple(ids)


def _listed(enrolment: Enrolment, said: SideChoice, at: Path) -> Iterator[tuple[Member, Path]]:
    for position, player_id in enumerate(said.player_ids):
        place = (*at, "player_ids", position)
        yield enrolment.roster.player(player_id, place), place
    for position, name in enumerate(said.player_names):
        place = (*at, "player_names", position)
        yield enrolment.player_named(name, place), place
