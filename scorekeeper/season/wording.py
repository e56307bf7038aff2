"""Fixtures, results and clashes in words."""

from collections.abc import Callable

from scorekeeper.common.words import count, series
from scorekeeper.game.game import FINISHED
from scorekeeper.season.fixtures import (
    NOT_ENTERED,
    OTHER_SIDES,
    RECORDS,
    UNDECIDED,
    Fixture,
    FixtureGame,
    FixtureSide,
)
from scorekeeper.season.season import Season

NameOf = Callable[[str], str]


def side_name(side: FixtureSide, name_of: NameOf) -> str:
    return " & ".join(map(name_of, side.entrants or side.last_known)) or "a side not yet known"


def with_substitutes(side: FixtureSide, name_of: NameOf) -> str:
    """Name a side of players as it sits down, such as "Ada & Eve (for Cy)"."""
    absent = iter(player for player in side.entrants if player not in side.lineup)
    return " & ".join(
        name_of(player) + ("" if player in side.entrants else f" (for {name_of(next(absent))})")
        for player in side.lineup
    )


def meeting(fixture: Fixture, name_of: NameOf) -> str:
    names = " v ".join(side_name(side, name_of) for side in fixture.present)
    return names if fixture.is_game else f"a bye for {names or 'nobody'}"


def label(fixture: Fixture) -> str:
    title = fixture.title or f"Round {fixture.round}"
    return f"{title}, table {fixture.table}" if fixture.table else title


def whereabouts(season: Season, fixture: Fixture) -> str:
    return f"{label(fixture)} of {season.stage(fixture.stage).plan.name}"


def score_line(fixture: Fixture, name_of: NameOf) -> str:
    """Say how a fixture stands, such as "Aces beat Kings 512 to 340"."""
    result = fixture.result
    if result is None:
        return f"{meeting(fixture, name_of)}, to play"
    if fixture.best_of == 1 or fixture.conceded:
        return game_line(fixture, result, name_of)
    first, second = fixture.games_won
    if result.winner is None:
        return f"{meeting(fixture, name_of)} stands at {first}-{second} in games"
    winner, loser = (
        side_name(fixture.sides[at], name_of) for at in (result.winner, 1 - result.winner)
    )
    return f"{winner} beat {loser} {max(first, second)} games to {min(first, second)}"


def game_line(fixture: Fixture, game: FixtureGame, name_of: NameOf) -> str:
    """Say how one of a fixture's games stands."""
    names = [side_name(side, name_of) for side in fixture.sides]
    if game.status != FINISHED:
        return f"{meeting(fixture, name_of)}, {game.status.replace('_', ' ')}"
    if game.winner is None:
        return f"{series(names)} both forfeited"
    won, lost = game.winner, 1 - game.winner
    if game.forfeited:
        return f"{names[won]} beat {names[lost]} by forfeit"
    totals = "" if game.totals[won] is None else f" {game.totals[won]} to {game.totals[lost]}"
    return f"{names[won]} beat {names[lost]}{totals}"


def clash_text(season: Season, fixture: Fixture, name_of: NameOf) -> str:
    clash = fixture.clash
    assert clash
    names = list(map(name_of, clash.entrants))
    if clash.reason == OTHER_SIDES:
        why = f"it should now be {' v '.join(names)}" if names[1:] else f"it is now for {names[0]}"
    elif clash.reason == UNDECIDED:
        why = f"what brought {series(names)} there is no longer decided"
    elif clash.reason == RECORDS:
        records = (
            f"{name} on {count(n, 'win')}" for name, n in zip(names, clash.wins, strict=True)
        )
        why = f"a correction leaves {series(records)} before that round"
    elif clash.reason == NOT_ENTERED:
        why = f"the draw no longer has {series(names)} there"
    else:
        why = "it would not be played now"
    return f"{whereabouts(season, fixture)} started as {meeting(fixture, name_of)}, but {why}."
