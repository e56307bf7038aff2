"""A league of simulated play, to look round in."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random

from scorekeeper.game.pages import Json
from scorekeeper.league.charter import CharterChange
from scorekeeper.league.submissions import Arrival, SeatChoice, SideChoice, Submission, TeamLine
from scorekeeper.service.access import Caller
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.leagues.imports import import_games
from scorekeeper.service.leagues.lifecycle import create_league
from scorekeeper.service.leagues.simulation import LONGEST_GAME, simulated_game

NAME = "Demo league (simulated play)"
TEAMS = [
    TeamLine(team, tuple(f"Bot {name}" for name in pair.split()))
    for team, pair in {
        "Aces High": "Alder Aspen",
        "Sandbaggers": "Beech Birch",
        "Nil Desperandum": "Cedar Cypress",
        "Trump Cards": "Hazel Holly",
        "The Overbidders": "Larch Linden",
        "Boston Bound": "Rowan Willow",
    }.items()
]
GAMES_A_WEEK = 6
SUBSTITUTE_ONE_IN = 5
HANDS_OF_THE_LAST = 4  # which is left in progress


def make_demo(backend: Backend, games: int, seed: int) -> Json:
    """Returns its id, name, tokens, and the path of its page."""
    made = create_league(backend, CharterChange(NAME), None, simulated=True)
    assert made.tokens
    import_games(backend, made.id, Caller(made.tokens["admin"]), _games(Random(seed), games), TEAMS)
    page = f"/league#league={made.id}&admin={made.tokens['admin']}"
    return {"id": made.id, "name": NAME, "page": page, "tokens": made.tokens}


def _games(rng: Random, games: int) -> Iterator[Arrival]:
    skills = {name: rng.random() for team in TEAMS for name in team.players}
    for left in reversed(range(games)):
        home, away, resting = rng.sample(TEAMS, 3)
        names = [name for seats in zip(home.players, away.players, strict=True) for name in seats]
        if not rng.randrange(SUBSTITUTE_ONE_IN):
            names[0] = resting.players[0]
        weeks, hours = divmod(left, GAMES_A_WEEK)
        at = now() - timedelta(weeks=weeks, hours=hours)
        most = LONGEST_GAME if left else HANDS_OF_THE_LAST
        game = simulated_game(rng, names, [skills[name] for name in names], at, most)
        seats = [SeatChoice(name=name) for name in names]
        sides = [SideChoice(team_name=team.name) for team in (home, away)]
        yield Arrival(f"simulated-{left}", Submission(seats, sides, note="Simulated.", game=game))
