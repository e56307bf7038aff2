"""What a change to a season means for its players: a round to play, or the season's end."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.pacing import paced
from scorekeeper.common.words import series
from scorekeeper.season.fixtures import SCHEDULED, WAITING, Fixture, fixture_id
from scorekeeper.season.season import Season, Stage
from scorekeeper.season.wording import NameOf, side_name

_PAIRING = attrgetter("number", "generation", "sides")


class Announcement(NamedTuple):
    """A line for the league's history, with the details that a webhook passes on."""

    kind: str
    text: str
    details: Json


def announcements(
    season_id: str, old: Season | None, new: Season, name_of: NameOf
) -> Iterator[Announcement]:
    """Yield one for each stage that has new pairings, and one if the season has just finished."""
    before = {stage.number: stage for stage in old.stages} if old else {}
    for stage in new.stages:
        was = before.get(stage.number)
        if was and list(map(_PAIRING, was.fixtures)) == list(map(_PAIRING, stage.fixtures)):
            continue
        known = {(f.number, f.generation): f.round for f in (_paired(was) if was else ())}
        fresh = [
            f
            for f in _paired(stage)
            if (f.number, f.generation) not in known and f.status == SCHEDULED
        ]
        if fresh:
            is_change = fresh[0].round in known.values()
            yield _round_ready(season_id, new, fresh, is_change, name_of)
    if new.finished and not (old and old.finished and _leaders(old) == _leaders(new)):
        yield _season_finished(new, name_of)


def match_score(fixture: Fixture) -> Json | None:
    """Say how a match stands. A single game has no such score, nor has a forfeited match."""
    if fixture.best_of == 1 or fixture.conceded:
        return None
    winner = fixture.result and fixture.result.winner
    return without_none(best_of=fixture.best_of, games_won=list(fixture.games_won), winner=winner)


def _paired(stage: Stage) -> list[Fixture]:
    """List the games of the rounds in which nobody is waiting to learn their opponent."""
    waiting = {(f.bracket, f.round) for f in paced(stage.fixtures) if f.status == WAITING}
    return [f for f in stage.fixtures if f.is_game and (f.bracket, f.round) not in waiting]


def _leaders(season: Season) -> tuple[str, ...]:
    return season.deciding_stage.leaders


def _round_ready(
    season_id: str, season: Season, fresh: list[Fixture], is_change: bool, name_of: NameOf
) -> Announcement:
    """Tell of the first round among the `fresh` fixtures: a whole schedule would bury a chat."""
    stage, round = season.stage(fresh[0].stage), fresh[0].round
    fixtures = [
        without_none(
            id=fixture_id(season_id, fixture.number),
            table=fixture.table,
            starts_at=stage.start_of(fixture),
            sides=[
                {"name": side_name(side, name_of), "entrant_ids": side.entrants}
                for side in fixture.sides
            ],
        )
        for fixture in sorted(fresh, key=lambda fixture: fixture.table or 0)
        if fixture.round == round
    ]
    what = "has new pairings" if is_change else "is ready to play"
    details = {"season_name": season.name, "stage": stage.plan.name, "round": round}
    details |= {"rounds": sorted({fixture.round for fixture in fresh}), "fixtures": fixtures}
    return Announcement("round_ready", f"Round {round} of {stage.plan.name} {what}.", details)


def _season_finished(season: Season, name_of: NameOf) -> Announcement:
    winners = [{"entrant_id": key, "name": name_of(key)} for key in _leaders(season)]
    names = [winner["name"] for winner in winners]
    won = f", and {series(names)} {'finished level' if names[1:] else 'won it'}" if names else ""
    details = {"season_name": season.name, "winners": winners}
    return Announcement("season_finished", f"{season.name} is over{won}.", details)
