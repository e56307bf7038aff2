"""A game that is scored hand by hand: who its names stand for, and what it has come to."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.common.ids import PlayerId, TeamId
from scorekeeper.common.positions import by_position
from scorekeeper.common.refusal import Refusal
from scorekeeper.game.game import FINISHED, Game
from scorekeeper.game.rematch import old_sides
from scorekeeper.league import hand_stats
from scorekeeper.league.league_game import (
    BY_HAND,
    GameStats,
    LeagueGame,
    SeatLink,
    SideIdentity,
    with_sides,
)
from scorekeeper.league.lineups import resolve_side
from scorekeeper.league.requests import LeagueGameRequest
from scorekeeper.league.results import FORFEIT, PLAYED, Result, SideResult, places
from scorekeeper.league.roster_editor import RosterEditor
from scorekeeper.rules.variants import VARIANTS, Variant

Links = dict[tuple[int, str], PlayerId]


def blank_league_game(game: Game, number: int, source: str) -> LeagueGame:
    setup = game.record.setup
    result = Result(game.id, number, setup.played_at, ())
    return LeagueGame(result, source, (SideIdentity(),) * len(setup.sides), variant=setup.variant)


def link_players(
    league_game: LeagueGame,
    game: Game,
    seated: Sequence[SeatLink],
    request: LeagueGameRequest,
    roster_editor: RosterEditor,
) -> LeagueGame:
    """Link a game to the players and teams that a request names. It may name no players."""
    setup = game.record.setup
    links = league_game.links | {(s.seat, setup.players[s.seat]): s.player for s in seated}
    teams = [choice.team for choice in league_game.side_identities]
    for side, choice, at in by_position("sides", "side", request.sides, len(teams)):
        label = (
            replace(choice, name=None)
            if links and not _is_team(roster_editor, choice.name)
            else choice
        )
        teams[side] = resolve_side(roster_editor, label, (), SideIdentity(teams[side]), at).team
    return _derive(league_game, game, links, teams, roster_editor)


def sync_with_game(
    league_game: LeagueGame, game: Game, roster_editor: RosterEditor, keeps_players: bool = False
) -> LeagueGame:
    """Follow a change to the game. A name that is new to it is looked up, or joins the league.

    If it `keeps_players`, a seat that is renamed still stands for the player who had it, unless
    the new name is that of someone else at the table. Substitutes are looked up all the same.
    """
    teams, links = [choice.team for choice in league_game.side_identities], league_game.links
    if keeps_players and links:
        setup, players = game.record.setup, roster_editor.roster.players
        sides = zip(VARIANTS[setup.variant].sides, league_game.side_identities, strict=True)
        seated = {
            seat: p for seats, side in sides for seat, p in zip(seats, side.players, strict=True)
        }
        for seat, name in enumerate(setup.players):
            named = players.named(name)
            if not (named and named.id in players.survivors(seated.values())):
                links.setdefault((seat, name), seated[seat])
    return _derive(league_game, game, links, teams, roster_editor)


def new_league_rematch(
    old: LeagueGame, last: Game, game: Game, roster_editor: RosterEditor
) -> LeagueGame:
    """Build the league game for the rematch of `last`.

    A name stands for whom it did before, and a side keeps its team if it has the same people.
    """
    setup = game.record.setup
    sides = old_sides(last, setup)
    teams = [None if was is None else old.side_identities[was].team for was in sides]
    known = {name: player for (_, name), player in old.links.items()}
    links: Links = {}
    # Teams may play with no players from the roster, for as long as they stay as they are.
    for seat, name in enumerate(setup.players) if known or None in sides else ():
        links[seat, name] = (
            old.links.get((seat, name))
            or known.get(name)
            or roster_editor.player_named(name, ("players", seat, "name")).id
        )
    return _derive(blank_league_game(game, 0, BY_HAND), game, links, teams, roster_editor)


def names_in(game: Game) -> list[tuple[int, str]]:
    substitutes = ((s.seat, s.name) for s in game.state.substitutes)
    return [*enumerate(game.record.setup.players), *substitutes]


def _is_team(roster_editor: RosterEditor, name: str | None) -> bool:
    return bool(name and roster_editor.roster.teams.named(name))


def _derive(
    league_game: LeagueGame,
    game: Game,
    links: Links,
    teams: Sequence[TeamId | None],
    roster_editor: RosterEditor,
) -> LeagueGame:
    setup, now = game.record.setup, game.state
    variant, finished = VARIANTS[setup.variant], game.status == FINISHED
    if links:
        _link_new_names(links, game, roster_editor)
    hands = list(hand_stats.scored_hands(game)) if finished else []
    ranks = places(now.totals, now.winner, now.lost) if finished else [0] * len(teams)
    side_identities, sides = [], []
    for side, seats in enumerate(variant.sides):
        starters = tuple(links[seat, setup.players[seat]] for seat in seats) if links else ()
        players = _players(links, game, seats, hands) if links else ()
        lineup, forfeited = () if players == starters else starters, side in now.forfeited
        side_identities.append(SideIdentity(teams[side], starters))
        sides.append(
            SideResult(teams[side], players, now.totals[side], ranks[side], forfeited, lineup)
        )
    return replace(
        with_sides(league_game, roster_editor.roster, tuple(side_identities), sides),
        ending=now.ending if finished else None,
        seat_links=tuple(
            SeatLink(*seat_and_name, player) for seat_and_name, player in links.items()
        ),
        stats=_game_stats(links, game, variant, hands) if hands else None,
    ).with_result(
        status=game.status,
        played_at=setup.played_at,
        kind=FORFEIT if finished and now.forfeited else PLAYED,
    )


def _link_new_names(links: Links, game: Game, roster_editor: RosterEditor) -> None:
    for seat, name in names_in(game):
        if (seat, name) not in links:
            links[seat, name] = roster_editor.player_named(name, ("name",)).id
    starters = [links[sitting] for sitting in enumerate(game.record.setup.players)]
    if len(roster_editor.roster.players.survivors(starters)) < len(starters):
        detail = "In a league game, two people need two different names."
        raise Refusal("listed_twice", detail, ("players",))


def _players(
    links: Links, game: Game, seats: tuple[int, ...], hands: Sequence[hand_stats.ScoredHand]
) -> tuple[PlayerId, ...]:
    """List a side's players: those who played a hand or, until it ends, all who have sat down."""
    turns = [
        Counter([links[seat, hand.names[seat]] for hand in hands])
        or Counter([links[sitting] for sitting in names_in(game) if sitting[0] == seat])
        for seat in seats
    ]
    longest = [seat.most_common(1)[0][0] for seat in turns]
    return tuple(dict.fromkeys([*longest, *(player for seat in turns for player in seat)]))


def _game_stats(
    links: Links, game: Game, variant: Variant, hands: Sequence[hand_stats.ScoredHand]
) -> GameStats:
    own: defaultdict[PlayerId, list[hand_stats.HandStats]] = defaultdict(list)
    for hand in hands if links else ():
        for seat, name in enumerate(hand.names):
            own[links[seat, name]].append(
                hand_stats.stats_of_hand(hand, variant.side_of(seat), seat)
            )
    return GameStats(
        tuple(
            hand_stats.sum_stats(hand_stats.stats_of_hand(hand, side) for hand in hands)
            for side in range(len(variant.sides))
        ),
        {player: hand_stats.sum_stats(each) for player, each in own.items()},
        hand_stats.comeback(game),
    )
