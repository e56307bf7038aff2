"""A league of simulated play, to look round in. No cards are dealt, only the numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from random import Random

from scorekeeper.common.ids import GameId
from scorekeeper.common.json import Json
from scorekeeper.game.game import FINISHED, Game, apply_change
from scorekeeper.game.hands import record_hand
from scorekeeper.game.requests import NewGame, PlayedHand, PlayerDetails, SeatReport
from scorekeeper.game.setup import new_game
from scorekeeper.league.requests import (
    ImportedGame,
    LeagueGameRequest,
    SeatRequest,
    SideRequest,
    TeamLine,
)
from scorekeeper.league.settings import LeagueSettingsChange
from scorekeeper.rules.bidding import may_go_blind
from scorekeeper.rules.hand import BLIND_NIL, NIL, PLAIN
from scorekeeper.service.access import Call, Caller
from scorekeeper.service.backend import Backend, now
from scorekeeper.service.leagues.imports import Import, import_games
from scorekeeper.service.leagues.lifecycle import create_league

TRICKS = 13
MAX_SIMULATED_HANDS = 40
BLIND_WHEN_BEHIND = 200


def simulated_game(
    rng: Random,
    names: Sequence[str],
    skills: Sequence[float],
    at: datetime,
    most: int = MAX_SIMULATED_HANDS,
) -> NewGame:
    """Play a partners game by the standard rules. Each skill runs from 0 to 1."""
    players = [PlayerDetails(name=name) for name in names]
    game, hands = new_game(GameId("simulated"), NewGame(players), at), list[PlayedHand]()
    while game.status != FINISHED and len(hands) < most:
        hands.append(_hand(rng, game, skills))
        change = record_hand(game, len(hands), hands[-1])
        assert change
        game = apply_change(game, change)
    return NewGame(players, played_at=at, hands=hands)


def _hand(rng: Random, game: Game, skills: Sequence[float]) -> PlayedHand:
    strengths = [rng.gammavariate(2.5 + skill / 2, 1) for skill in skills]
    kinds = [PLAIN] * len(skills)
    weakest = strengths.index(min(strengths))
    if _share(strengths, weakest) < 1:
        kinds[weakest] = _nil_kind(game, weakest)
    bids = [
        max(1, round(_share(strengths, seat) * 0.85 + rng.gauss(0, 1 - 0.7 * skill)))
        for seat, skill in enumerate(skills)
    ]
    if kinds[weakest] != PLAIN:
        strengths[weakest] *= 1 - 0.7 * skills[weakest]
    # Most tricks go as the cards say, and the rest to luck.
    taken = Counter({seat: int(_share(strengths, seat) * 0.9) for seat in range(len(skills))})
    taken.update(rng.choices(range(len(skills)), strengths, k=TRICKS - taken.total()))
    return PlayedHand(
        [
            SeatReport(
                kind=kind, bid=min(bids[seat], 6) if kind == PLAIN else 0, tricks=taken[seat]
            )
            for seat, kind in enumerate(kinds)
        ]
    )


def _share(strengths: Sequence[float], seat: int) -> float:
    return TRICKS * strengths[seat] / sum(strengths)


def _nil_kind(game: Game, seat: int) -> str:
    totals, side = game.state.totals, seat % 2
    is_desperate = max(totals) - totals[side] >= BLIND_WHEN_BEHIND
    return (
        BLIND_NIL if is_desperate and may_go_blind(game.record.setup.rules, totals, side) else NIL
    )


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
    """Create the demo league, and return its id, name, tokens and the path of its page."""
    made = create_league(backend, LeagueSettingsChange(NAME), None, simulated=True)
    assert made.tokens
    call = Call(backend, made.id, Caller(made.tokens["admin"]))
    import_games(call, Import(lambda _: _games(Random(seed), games), TEAMS))
    page = f"/league#league={made.id}&admin={made.tokens['admin']}"
    return {"id": made.id, "name": NAME, "page": page, "tokens": made.tokens}


def _games(rng: Random, games: int) -> Iterator[ImportedGame]:
    skills = {name: rng.random() for team in TEAMS for name in team.players}
    for left in reversed(range(games)):
        home, away, resting = rng.sample(TEAMS, 3)
        names = [name for seats in zip(home.players, away.players, strict=True) for name in seats]
        if not rng.randrange(SUBSTITUTE_ONE_IN):
            names[0] = resting.players[0]
        weeks, hours = divmod(left, GAMES_A_WEEK)
        at = now() - timedelta(weeks=weeks, hours=hours)
        most = MAX_SIMULATED_HANDS if left else HANDS_OF_THE_LAST
        game = simulated_game(rng, names, [skills[name] for name in names], at, most)
        seats = [SeatRequest(name=name) for name in names]
        sides = [SideRequest(team_name=team.name) for team in (home, away)]
        yield ImportedGame(
            f"simulated-{left}", LeagueGameRequest(seats, sides, note="Simulated.", game=game)
        )
