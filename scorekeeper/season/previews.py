"""What a change to a season would do to its fixtures, for the admin to see before making it."""

from collections.abc import Iterator

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.words import series
from scorekeeper.season.fixtures import BYE, CANCELLED, WAITING, WALKOVER, Fixture, fixture_id
from scorekeeper.season.season import Season
from scorekeeper.season.views import SeasonView
from scorekeeper.season.wording import whereabouts

MAX_CHANGES_SHOWN = 500
CHANGE_KINDS = ADDED, REMOVED, REDRAWN, MOVED, WALKED_OVER, RESTORED = (
    "added",
    "removed",
    "redrawn",
    "moved",
    "walkover",
    "restored",
)


def changes_view(before: SeasonView, after: SeasonView) -> Json:
    """List the fixtures that differ between two seasons, those being played first."""
    old, new = before.season, after.season
    in_play = {fixture.number for stage in old.stages for fixture in stage.in_play()}
    changed = sorted(
        _changed(old, new),
        key=lambda change: (change[1].number not in in_play, change[1].round, change[1].stage),
    )
    shown = [
        without_none(
            kind=kind,
            fixture_id=fixture_id(before.id, fixture.number),
            stage=(old if was else new).stage(fixture.stage).plan.name,
            round=fixture.round,
            text=f"{whereabouts(old if was else new, fixture)}: "
            f"{_text(kind, _who(before, was), _who(after, now), now)}.",
            before=was and _state(before, was),
            after=now and _state(after, now),
            in_play=fixture.number in in_play,
            link_ends=bool(was and was.is_game and (not now or now.generation != was.generation)),
        )
        for kind, fixture, was, now in changed[:MAX_CHANGES_SHOWN]
    ]
    return without_none(changes=shown, changes_left_out=len(changed) - len(shown) or None)


def _changed(
    old: Season, new: Season
) -> Iterator[tuple[str, Fixture, Fixture | None, Fixture | None]]:
    """Yield each change's kind, the fixture that names it, and how it was and would be."""
    after = {fixture.number: fixture for fixture in new.fixtures()}
    for was in old.fixtures():
        now = after.pop(was.number, None)
        if now != was and (kind := _kind(was, now)):
            yield kind, was, was, now
    yield from ((ADDED, now, None, now) for now in after.values() if now.entrants)


def _kind(was: Fixture, now: Fixture | None) -> str | None:
    if not (was.entrants or (now and now.entrants)):  # nobody is known to be in it yet
        return None
    if now is None or now.status == CANCELLED:
        return None if was.status == CANCELLED else REMOVED
    if was.status == now.status == WAITING:  # it only follows from a change to an earlier round
        return None
    if was.entrants != now.entrants or was.is_game != now.is_game:
        return REDRAWN
    if was.status != now.status:
        return WALKED_OVER if now.status == WALKOVER else RESTORED
    return MOVED if (was.round, was.table) != (now.round, now.table) else None


def _text(kind: str, before: str, after: str, now: Fixture | None) -> str:
    table = f"table {now.table}" if now and now.table else "no table yet"
    return {
        ADDED: f"{after} is added",
        REMOVED: f"{before} is dropped",
        REDRAWN: f"{before} becomes {after}",
        MOVED: f"{before} moves to round {now and now.round}, {table}",
        WALKED_OVER: f"{before} becomes a walkover",
        RESTORED: f"{after} is back in the schedule",
    }[kind]


def _who(view: SeasonView, fixture: Fixture | None) -> str:
    if fixture is None:
        return ""
    if fixture.status == BYE:
        return f"a bye for {series(map(view.name_of, fixture.entrants))}"
    names = " v ".join(view.side_names(fixture))
    return names if fixture.is_game else f"a bye for {names or 'nobody'}"


def _state(view: SeasonView, fixture: Fixture) -> Json:
    sides = view.side_names(fixture)
    return without_none(
        table=fixture.table, round=fixture.round, status=fixture.status, sides=sides
    )
