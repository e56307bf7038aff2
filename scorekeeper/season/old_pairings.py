"""Pairings that a draw has ended, and the scores that their tables send afterwards.

The server cannot see a table that scores on paper, so it remembers whom each ended token was for.
A score sent with one is kept, and the admin counts it or dismisses it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.season.fixtures import SCHEDULED, WALKOVER, Fixture, FixtureGame
from scorekeeper.season.formats.draw import resided
from scorekeeper.season.plan import KNOCKOUTS, MANUAL, MAX_OLD_PAIRINGS, ROTATING
from scorekeeper.season.season import (
    COUNTED,
    DISMISSED,
    PENDING,
    UNREPORTED,
    OldPairing,
    Season,
    SeasonEvent,
    SeasonUpdate,
    Stage,
)
from scorekeeper.season.wording import NameOf, score_line, whereabouts

LATE_RESOLUTIONS = COUNT, DISMISS = ("count", "dismiss")


def remember_pairings(old: Season, new: Season) -> Season:
    """Return the new season, with every pairing that could be played in the old and now cannot."""
    shapes = {stage.number: stage.plan.shape for stage in new.stages}
    alike = [stage for stage in old.stages if shapes.get(stage.number) == stage.plan.shape]
    numbers = {stage.number for stage in alike}
    known = {_token_key(p.fixture): p for p in new.old_pairings if p.fixture.stage in numbers}
    for stage in alike:
        for pairing in _ended(stage, new.stage(stage.number)):
            if known.get(key := _token_key(pairing.fixture), pairing).status == UNREPORTED:
                known[key] = pairing
    pairings = list(known.values())
    if (surplus := len(pairings) - MAX_OLD_PAIRINGS) > 0:
        spare = sorted((p for p in pairings if p.status != PENDING), key=_worth)[:surplus]
        forgotten = {_token_key(pairing.fixture) for pairing in spare}
        pairings = [pairing for key, pairing in known.items() if key not in forgotten]
    return replace(new, old_pairings=tuple(pairings))


def pairings_of(season: Season, number: int) -> list[OldPairing]:
    """Return a fixture's old pairings, newest first, but for one that it has gone back to."""
    own = (each for each in reversed(season.old_pairings) if each.fixture.number == number)
    return [each for each in own if each.status != UNREPORTED or not is_back(season, each)]


def is_back(season: Season, pairing: OldPairing) -> bool:
    """Say whether the pairing's own token can report it again."""
    now = season.fixture(pairing.fixture.number)
    takes_a_score = now and (now.has_started or now.status in (SCHEDULED, WALKOVER))
    return bool(now and takes_a_score and now.generation == pairing.fixture.generation)


def keep_score(
    season: Season, pairing: OldPairing, game: FixtureGame, note: str | None, name_of: NameOf
) -> SeasonUpdate:
    """Keep a score for the admin to count or dismiss."""
    number, fixture = season.late_results_made + 1, pairing.fixture.with_games((game,))
    kept = replace(
        pairing, fixture=replace(fixture, best_of=1), status=PENDING, number=number, note=note
    )
    season = replace(_with_pairing(season, pairing, kept), late_results_made=number)
    event = SeasonEvent("late_result_kept", late_result_text(season, kept, name_of), fixture.number)
    return SeasonUpdate(season, (event,))


def late_result_text(season: Season, pairing: OldPairing, name_of: NameOf) -> str:
    where, line = whereabouts(season, pairing.fixture), score_line(pairing.fixture, name_of)
    return f"{where} sent its score after the draw had changed: {line}."


def late_result(season: Season, number: int) -> OldPairing:
    for pairing in season.old_pairings:
        if pairing.status != UNREPORTED and pairing.number == number:
            return pairing
    raise Refusal("not_found", f"{season.name} has no late result {number}.")


def dismiss(season: Season, pairing: OldPairing, name_of: NameOf) -> SeasonUpdate | None:
    """Decide that a late result does not count. It can still be counted afterwards."""
    if pairing.status == COUNTED:
        detail = "That score has been counted. To take it back, set its result aside."
        raise Refusal("result_conflict", detail)
    if pairing.status == DISMISSED:
        return None
    text = f"A late score was dismissed: {score_line(pairing.fixture, name_of)}."
    season = _with_pairing(season, pairing, replace(pairing, status=DISMISSED))
    return SeasonUpdate(season, (SeasonEvent("late_result_dismissed", text),))


def restore_pairing(season: Season, pairing: OldPairing, name_of: NameOf) -> tuple[Season, Fixture]:
    """Put an old pairing back into its stage, and return the fixture that is to take its score.

    The season is not drawn again here: the score must be recorded first, or a draw would undo this.
    """
    old, stage = pairing.fixture, season.stage(pairing.fixture.stage)
    season = _with_pairing(season, pairing, replace(pairing, status=COUNTED))
    is_rotating = stage.plan.format == ROTATING
    twins = [
        fixture
        for fixture in sorted(stage.fixtures, key=lambda fixture: fixture.round != old.round)
        if fixture.meeting_key == old.meeting_key
        and (fixture.round == old.round or not is_rotating)
    ]
    if twins and twins[0].has_started:
        line = score_line(twins[0], name_of)
        detail = f"These sides have a game recorded already: {line}."
        raise Refusal("result_conflict", f"{detail} Correct that one, or set it aside first.")
    if twins:
        lineups = {frozenset(side.entrants): side.lineup for side in old.sides}
        sides = (
            replace(s, lineup=s.lineup or lineups[frozenset(s.entrants)]) for s in twins[0].sides
        )
        fixture = replace(twins[0], sides=tuple(sides), cancelled=False)
        return season.with_fixture(fixture), fixture
    displaced = list(_in_the_way(season, stage, old))
    fixture = replace(old.with_games(()), number=season.fixtures_made + 1, generation=0, version=1)
    fixture = replace(fixture, best_of=stage.plan.best_of)
    if same := next((f for f in displaced if f.number == old.number and len(f.sides) == 2), None):
        fixture = replace(resided(same, old.sides), sides=old.sides, cancelled=False)
    gone = {each.number for each in displaced}
    others = (each for each in stage.fixtures if each.number not in gone)
    season = season.with_stage(replace(stage, fixtures=(*others, fixture)))
    return replace(season, fixtures_made=max(season.fixtures_made, fixture.number)), fixture


def _in_the_way(season: Season, stage: Stage, old: Fixture) -> Iterator[Fixture]:
    """Yield the fixtures that an old pairing takes the place of."""
    is_knockout = stage.plan.format in KNOCKOUTS
    for fixture in stage.fixtures if stage.plan.format != MANUAL else ():
        shares = not set(old.entrants).isdisjoint(fixture.entrants)
        if not is_knockout:
            if shares and fixture.round == old.round and not fixture.has_started:
                yield fixture
        elif fixture.has_started:
            if fixture.match == old.match or (shares and fixture.round >= old.round):
                detail = f"{whereabouts(season, fixture)} has started, and that would upset it."
                raise Refusal("fixture_started", f"{detail} Set its result aside first.")
        elif shares and fixture.round < old.round and fixture.awaits_result:
            detail = (
                f"{whereabouts(season, fixture)} comes before that game, and has no result yet."
            )
            raise Refusal("out_of_sequence", detail)
        elif fixture.match == old.match:
            yield fixture


def _ended(was: Stage, now: Stage) -> Iterator[OldPairing]:
    after = {fixture.number: fixture for fixture in now.fixtures}
    in_play: set[int] | None = None
    for fixture in paced(was.fixtures):
        new = after.get(fixture.number)
        if new is fixture or fixture.status != SCHEDULED:
            continue
        # A walkover takes a score, but is remembered too, since a later draw may take it away.
        if (
            new
            and new.entrants == fixture.entrants
            and (new.has_started or new.status == SCHEDULED)
        ):
            continue
        if in_play is None:
            in_play = {each.number for each in was.in_play()}
        bare = replace(fixture, set_aside=(), of_other_sides=(), clash=None, accepted=None)
        yield OldPairing(replace(bare, at_table=False), fixture.number in in_play)


def _token_key(fixture: Fixture) -> tuple[int, int]:
    return fixture.number, fixture.generation


def _worth(pairing: OldPairing) -> tuple[bool, int]:
    """Rank a pairing for keeping. The latest rounds that nobody was playing are worth least."""
    return pairing.was_in_play, 0 if pairing.was_in_play else -pairing.fixture.round


def _with_pairing(season: Season, old: OldPairing, new: OldPairing) -> Season:
    pairings = tuple(new if each == old else each for each in season.old_pairings)
    return replace(season, old_pairings=pairings)
