"""What a league's seasons do about the rest of a write: a result, an import or a merge."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from scorekeeper.league.entries import Entry
from scorekeeper.league.results import DELETED, Result
from scorekeeper.season import tables
from scorekeeper.season.changes import Change, News
from scorekeeper.season.merges import merged
from scorekeeper.season.scores import check_same_sides
from scorekeeper.service.seasons.writing import SeasonWrite
from scorekeeper.store import seasons

if TYPE_CHECKING:
    from scorekeeper.service.leagues.writing import LeagueWrite

_LONG_AGO = datetime(1800, 1, 1, tzinfo=UTC)
_MERGED = News("entrant_merged", "The entrants followed a change to the roster.")


def follow_write(write: "LeagueWrite") -> None:
    saved = list(write.saved)
    for old, new in saved:
        if old and _news_for_its_fixture(old, new):
            _follow_game(write, old, new)
    members = write.changed_members
    if members and write.enrolment.identities_changed:
        for kept in seasons.all_seasons(write.connection, write.id):
            if (season := merged(kept.season, write.roster)) != kept.season:
                SeasonWrite(write, kept).apply(Change(season, (_MERGED,)))
    times = [e.result.played_at for pair in saved for e in pair if e and _is_open_play(e.result)]
    if "batch" in write.columns or (members and not saved):  # either may touch games of any time
        times.append(_LONG_AGO)
    for kept in seasons.seasons_counting(write.connection, write.id, min(times)) if times else ():
        SeasonWrite(write, kept).apply(Change(kept.season, ()))


def _is_open_play(result: Result) -> bool:
    return result.counts and not result.occasion


def _news_for_its_fixture(old: Entry, new: Entry) -> bool:
    """The totals of a game in progress are not."""
    is_same = (old.choices, tables.play_of(old)) == (new.choices, tables.play_of(new))
    return bool(new.result.occasion) and not is_same


def _follow_game(league: "LeagueWrite", old: Entry, new: Entry) -> None:
    assert new.result.occasion
    kept, fixture = seasons.find_fixture(league.connection, league.id, new.result.occasion.fixture)
    if not (kept and fixture and new.id in fixture.games):
        return
    write, is_deleted = SeasonWrite(league, kept), new.result.status == DELETED
    if new.id in fixture.set_aside:
        if is_deleted:
            write.apply(tables.forget_game(kept.season, fixture, new.id))
    elif is_deleted:
        write.apply(tables.clear_play(kept.season, fixture, write.name_of, deleted=True))
    else:
        check_same_sides(fixture, old, new, league.roster)
        write.apply(tables.record_play(kept.season, fixture, tables.play_of(new), write.name_of))
