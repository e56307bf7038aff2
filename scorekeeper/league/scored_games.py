"""A game that is scored hand by hand: who its names stand for, and what it has come to."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.game.ledger import FINISHED, Game
from scorekeeper.game.places import by_place
from scorekeeper.league import figures
from scorekeeper.league.choosing import chosen_side
from scorekeeper.league.enrolment import Enrolment
from scorekeeper.league.entries import SCORED, Choice, Entry, HandFigures, Sitter, with_sides
from scorekeeper.league.results import FORFEIT, PLAYED, Result, Side, places
from scorekeeper.league.submissions import Submission
from scorekeeper.rules.refusal import Refusal
from scorekeeper.rules.variants import VARIANTS, Variant

Links = dict[tuple[int, str], str]


def blank_entry(game: Game, number: int, source: str) -> Entry:
    setup = game.record.setup
    result = Result(game.id, number, setup.played_at, ())
    return Entry(result, source, (Choice(),) * len(setup.sides), variant=setup.variant)


def linked(
    entry: Entry, game: Game, seated: Sequence[Sitter], said: Submission, enrolment: Enrolment
) -> Entry:
    """With the players and teams that a submission names. Naming no players leaves them off."""
    setup = game.record.setup
    links = entry.links | {(s.seat, setup.players[s.seat]): s.player for s in seated}
    teams = [choice.team for choice in entry.choices]
    for side, choice, at in by_place("sides", "side", said.sides, len(teams)):
        label = (
            replace(choice, name=None) if links and not _is_team(enrolment, choice.name) else choice
        )
        teams[side] = chosen_side(enrolment, label, (), Choice(teams[side]), at).team
    return _followed(entry, game, links, teams, enrolment)


def followed(entry: Entry, game: Game, enrolment: Enrolment) -> Entry:
    """After a change to the game. A name that is new to it is looked up, or joins the league."""
    teams = [choice.team for choice in entry.choices]
    return _followed(entry, game, entry.links, teams, enrolment)


def rematched(old: Entry, game: Game, enrolment: Enrolment) -> Entry:
    """The entry of a rematch, whose names stand for whom they did before."""
    links = {key: player for key, player in old.links.items() if key in names_in(game)}
    teams = [choice.team for choice in old.choices]
    return _followed(blank_entry(game, 0, SCORED), game, links, teams, enrolment)


def names_in(game: Game) -> list[tuple[int, str]]:
    substitutes = ((s.seat, s.name) for s in game.standing.substitutes)
    return [*enumerate(game.record.setup.players), *substitutes]


def _is_team(enrolment: Enrolment, name: str | None) -> bool:
    return bool(name and enrolment.roster.teams.named(name))


def _followed(
    entry: Entry, game: Game, links: Links, teams: Sequence[str | None], enrolment: Enrolment
) -> Entry:
    setup, now = game.record.setup, game.standing
    variant, finished = VARIANTS[setup.variant], game.status == FINISHED
    if links:
        _link_new_names(links, game, enrolment)
    hands = list(figures.scored_hands(game)) if finished else []
    ranks = places(now.totals, now.winner, now.lost) if finished else [0] * len(teams)
    choices, sides = [], []
    for side, seats in enumerate(variant.sides):
        starters = tuple(links[seat, setup.players[seat]] for seat in seats) if links else ()
        players = _players(links, game, seats, hands) if links else ()
        lineup, forfeited = () if players == starters else starters, side in now.forfeited
        choices.append(Choice(teams[side], starters))
        sides.append(Side(teams[side], players, now.totals[side], ranks[side], forfeited, lineup))
    return replace(
        with_sides(entry, enrolment.roster, tuple(choices), sides),
        ending=now.ending if finished else None,
        sitters=tuple(Sitter(*seat_and_name, player) for seat_and_name, player in links.items()),
        figures=_figures(links, game, variant, hands) if hands else None,
    ).with_result(
        status=game.status,
        played_at=setup.played_at,
        kind=FORFEIT if finished and now.forfeited else PLAYED,
    )


def _link_new_names(links: Links, game: Game, enrolment: Enrolment) -> None:
    for seat, name in names_in(game):
        if (seat, name) not in links:
            links[seat, name] = enrolment.player_named(name, ("name",)).id
    starters = [links[sitting] for sitting in enumerate(game.record.setup.players)]
    if len(enrolment.roster.players.survivors(starters)) < len(starters):
        detail = "In a league game, two people need two different names."
        raise Refusal("listed_twice", detail, ("players",))


def _players(
    links: Links, game: Game, seats: tuple[int, ...], hands: Sequence[figures.ScoredHand]
) -> tuple[str, ...]:
    """Of a finished game, those who played a hand; until then, everyone who has sat down."""
    turns = [
        Counter([links[seat, hand.names[seat]] for hand in hands])
        or Counter([links[sitting] for sitting in names_in(game) if sitting[0] == seat])
        for seat in seats
    ]
    longest = [seat.most_common(1)[0][0] for seat in turns]
    return tuple(dict.fromkeys([*longest, *(player for seat in turns for player in seat)]))


def _figures(
    links: Links, game: Game, variant: Variant, hands: Sequence[figures.ScoredHand]
) -> HandFigures:
    own: defaultdict[str, list[figures.Figures]] = defaultdict(list)
    for hand in hands if links else ():
        for seat, name in enumerate(hand.names):
            own[links[seat, name]].append(figures.hand_figures(hand, variant.side_of(seat), seat))
    return HandFigures(
        tuple(
            figures.total(figures.hand_figures(hand, side) for hand in hands)
            for side in range(len(variant.sides))
        ),
        {player: figures.total(each) for player, each in own.items()},
        figures.comeback(game),
    )
