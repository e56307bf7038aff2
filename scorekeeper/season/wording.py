"""Fixtures, results and clashes in words."""

from collections.abc import Callable

from scorekeeper.common.words import count, series
from scorekeeper.game.game import FINISHED
from scorekeeper.league.results import DECLARED
from scorekeeper.season.fixtures import (
    NOT_ENTERED,
    OTHER_SIDES,
    RECORDS,
    UNDECIDED,
    Fixture,
    FixtureSide,
)
from scorekeeper.season.season import Season

NameOf = Callable[[str], str]


def side_name(side: FixtureSide, name_of: NameOf) -> str:
    return " & ".join(map(name_of, side.entrants or side.last_known)) or "a side not yet known"


def meeting(fixture: Fixture, name_of: NameOf) -> str:
    names = " v ".join(side_name(side, name_of) for side in fixture.present)
    return names if fixture.is_game else f"a bye for {names or 'nobody'}"


def label(fixture: Fixture) -> str:
    title = fixture.title or f"Round {fixture.round}"
    return f"{title}, table {fixture.table}" if fixture.table else title


def whereabouts(season: Season, fixture: Fixture) -> str:
    return f"{label(fixture)} of {season.stage(fixture.stage).plan.name}"


def score_line(fixture: Fixture, name_of: NameOf) -> str:
    play, names = fixture.play, [side_name(side, name_of) for side in fixture.sides]
    if not play or play.status != FINISHED:
        return (
            f"{meeting(fixture, name_of)}, {play.status.replace('_', ' ') if play else 'to play'}"
        )
    if play.winner is None:
        return f"{series(names)} both forfeited"
    won, lost = play.winner, 1 - play.winner
    how = "by forfeit" if play.forfeited else f"{play.totals[won]} to {play.totals[lost]}"
    return f"{names[won]} beat {names[lost]}" + ("" if play.ending == DECLARED else f" {how}")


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
