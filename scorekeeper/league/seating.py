"""Who sits where in a game that is scored hand by hand, as a submission or a correction says."""

from collections.abc import Sequence

from scorekeeper.game.ledger import Game
from scorekeeper.game.places import by_place
from scorekeeper.game.requests import PlayerDetails, SideDetails
from scorekeeper.league.choosing import check_distinct, chosen_player
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import Entry, Sitter
from scorekeeper.league.roster import Roster
from scorekeeper.league.submissions import SeatChoice, Submission
from scorekeeper.rules.refusal import Refusal


def sitters(enrolment: Enrolment, said: Sequence[SeatChoice], seats: int) -> list[Sitter]:
    """Each under the name that the roster has."""
    given = sorted(by_place("players", "seat", said, seats))
    players = [(chosen_player(enrolment, choice, at), at) for _, choice, at in given]
    check_distinct(players)
    return [Sitter(s[0], p.name, p.id) for s, (p, _) in zip(given, players, strict=True)]


def names_of(seated: Sequence[Sitter]) -> list[PlayerDetails]:
    return [PlayerDetails(sitter.seat, sitter.name) for sitter in seated]


def reseated(
    entry: Entry, game: Game, said: Sequence[SeatChoice], enrolment: Enrolment
) -> list[Sitter]:
    """Those of the players in a correction who are not in their seats already."""
    names, links, players = game.record.setup.players, entry.links, enrolment.roster.players
    sitting = {seat: links.get((seat, name)) for seat, name in enumerate(names)}
    return [
        sitter
        for sitter in sitters(enrolment, said, len(names))
        if not (was := sitting[sitter.seat]) or players.survivor(was).id != sitter.player
    ]


def side_renamings(entry: Entry, said: Submission, roster: Roster) -> list[SideDetails]:
    """A side that is given another team takes its name. Its score is not for a league to set."""
    sides, renamed = roster.resolved(entry.result).sides, []
    detail = "This game is scored hand by hand: correct a hand, or make a ruling."
    if said.winner is not None:
        raise Refusal("scored_by_hand", detail, ("winner",))
    for side, choice, at in by_place("sides", "side", said.sides, len(sides)):
        if choice.final_total is not None or choice.forfeit not in (None, sides[side].forfeited):
            raise Refusal("scored_by_hand", detail, at)
        if choice.player_ids and tuple(choice.player_ids) != sides[side].players:
            detail = 'In a game that is scored hand by hand, change "players" by seat.'
            raise Refusal("scored_by_hand", detail, (*at, "player_ids"))
        if choice.team_id not in (None, sides[side].team or ""):
            team = roster.team(choice.team_id, (*at, "team_id")) if choice.team_id else None
            renamed.append(SideDetails(side, team.name if team else ""))
    return renamed
