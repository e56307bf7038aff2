"""A season's fixtures, as rows and as a calendar."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from importlib import import_module
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from scorekeeper.common.json import Json
from scorekeeper.common.pacing import paced
from scorekeeper.game.game import FINISHED
from scorekeeper.league.results import PLAYER
from scorekeeper.season.fixtures import CANCELLED, WALKOVER, Fixture
from scorekeeper.season.views import SeasonView
from scorekeeper.season.wording import label, score_line, with_substitutes
from scorekeeper.sheets.writing.csv_text import Cell

if TYPE_CHECKING:
    from icalendar import Event

REFRESH = timedelta(hours=1)
_END = b"END:VCALENDAR\r\n"


def schedule_sheet(season_view: SeasonView, fixtures: Iterable[Fixture]) -> Iterator[list[Cell]]:
    """Yield a row for each fixture. Times are local, since this sheet gets pinned up."""
    yield [
        *("Stage", "Group", "Round", "Title", "Table", "Date", "Time", "Time zone"),
        *("Team 1", "Team 2", "Score 1", "Score 2", "Winner", "Status", "Fixture ID"),
    ]
    for fixture in fixtures:
        view = season_view.fixture(fixture)
        zone = season_view.stored.season.stage(fixture.stage).plan.time_zone
        start = view["starts_at"].astimezone(ZoneInfo(zone)) if "starts_at" in view else None
        sides: Sequence[Json] = [*view["sides"], {}, {}][:2]
        winner, names = view.get("outcome", {}).get("winner"), _names(season_view, fixture, sides)
        yield [
            *map(view.get, ("stage", "group", "round", "title", "table")),
            *((start.date(), start.time(), zone) if start else [None] * 3),
            *[*names, None, None][:2],
            *(
                "forfeit" if side.get("forfeit") else side.get("wins", side.get("total"))
                for side in sides
            ),
            None if winner is None else names[winner],
            *(view["status"].replace("_", " "), view["id"]),
        ]


def _names(season_view: SeasonView, fixture: Fixture, sides: Sequence[Json]) -> list[str]:
    """Name each side. Where players are drawn one by one, a substitute is named too."""
    of_players = season_view.season.stage(fixture.stage).plan.unit == PLAYER
    return [
        with_substitutes(side, season_view.name_of) if of_players and side.lineup else shown["name"]
        for side, shown in zip(fixture.present, sides, strict=False)
    ]


def schedule_calendar(
    league_id: str, season_view: SeasonView, fixtures: Iterable[Fixture], now: datetime
) -> bytes:
    """Return a calendar of the games that have a time. An event keeps its UID through a redraw."""
    # The library is slow to load, so only a worker that writes a calendar does, and in steps.
    for name in paced(("dateutil.tz", "dateutil.rrule", "icalendar")):
        import_module(name)
    from icalendar import Calendar

    calendar, name = Calendar(), f"{season_view.league_name}: {season_view.stored.season.name}"
    calendar.add("prodid", "-//scorekeeper//schedule//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", REFRESH, {"value": "DURATION"})
    # Written one by one, so that a caller who paces `fixtures` paces all of the work.
    parts = [calendar.to_ical().removesuffix(_END)]
    for fixture in (fixture for fixture in fixtures if fixture.is_game):
        if "starts_at" in (view := season_view.fixture(fixture)):
            parts.append(_event(league_id, season_view, fixture, view, now).to_ical())
    return b"".join([*parts, _END])


def _event(
    league_id: str, season_view: SeasonView, fixture: Fixture, view: Json, now: datetime
) -> "Event":
    from icalendar import Event

    event, start = Event(), view["starts_at"].astimezone(UTC)
    minutes = season_view.stored.season.stage(fixture.stage).plan.game_minutes
    about = [view["season_name"], view["stage"], view.get("group"), label(fixture)]
    lines = [", ".join(filter(None, about))]
    if view["status"] == FINISHED:
        lines.append(score_line(fixture, season_view.roster.name_of))
    event.add("uid", f"{view['id']}@{league_id}.scorekeeper")
    event.add("dtstamp", now)
    # The season's, since a round can move without its fixtures changing.
    event.add("sequence", season_view.stored.version)
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=minutes))
    event.add("summary", " v ".join(_names(season_view, fixture, view["sides"])))
    if fixture.table:
        event.add("location", f"Table {fixture.table}")
    event.add("description", "\n".join(lines))
    event.add("status", "CANCELLED" if view["status"] in (CANCELLED, WALKOVER) else "CONFIRMED")
    return event
