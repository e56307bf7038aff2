"""A season's fixtures, as rows and as a calendar."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from scorekeeper.common.json import Json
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
    """Times are by the clock on the wall, since this is the sheet that gets pinned up."""
    yield [
        *("Stage", "Group", "Round", "Title", "Table", "Date", "Time", "Time zone"),
        *("Team 1", "Team 2", "Score 1", "Score 2", "Winner", "Status", "Fixture ID"),
    ]
    for fixture in fixtures:
        page = season_view.fixture(fixture)
        zone = season_view.stored.season.stage(fixture.stage).plan.time_zone
        start = page["starts_at"].astimezone(ZoneInfo(zone)) if "starts_at" in page else None
        sides: Sequence[Json] = [*page["sides"], {}, {}][:2]
        winner, names = page.get("outcome", {}).get("winner"), _names(season_view, fixture, sides)
        yield [
            *map(page.get, ("stage", "group", "round", "title", "table")),
            *((start.date(), start.time(), zone) if start else [None] * 3),
            *[*names, None, None][:2],
            *(
                "forfeit" if side.get("forfeit") else side.get("wins", side.get("total"))
                for side in sides
            ),
            None if winner is None else names[winner],
            *(page["status"].replace("_", " "), page["id"]),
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
    """Only games that have a time. An event keeps its UID through any redraw."""
    from icalendar import Calendar  # only a worker that writes one pays for it

    calendar, name = Calendar(), f"{season_view.league_name}: {season_view.stored.season.name}"
    calendar.add("prodid", "-//scorekeeper//schedule//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", REFRESH, {"value": "DURATION"})
    # Written one by one, so that a caller who paces `fixtures` paces all of the work.
    parts = [calendar.to_ical().removesuffix(_END)]
    for fixture in (fixture for fixture in fixtures if fixture.is_game):
        if "starts_at" in (page := season_view.fixture(fixture)):
            parts.append(_event(league_id, season_view, fixture, page, now).to_ical())
    return b"".join([*parts, _END])


def _event(
    league_id: str, season_view: SeasonView, fixture: Fixture, page: Json, now: datetime
) -> "Event":
    from icalendar import Event

    event, start = Event(), page["starts_at"].astimezone(UTC)
    minutes = season_view.stored.season.stage(fixture.stage).plan.game_minutes
    about = [page["season_name"], page["stage"], page.get("group"), label(fixture)]
    lines = [", ".join(filter(None, about))]
    if page["status"] == FINISHED:
        lines.append(score_line(fixture, season_view.roster.name_of))
    event.add("uid", f"{page['id']}@{league_id}.scorekeeper")
    event.add("dtstamp", now)
    # The season's, since a round can move without its fixtures changing.
    event.add("sequence", season_view.stored.version)
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=minutes))
    event.add("summary", " v ".join(_names(season_view, fixture, page["sides"])))
    if fixture.table:
        event.add("location", f"Table {fixture.table}")
    event.add("description", "\n".join(lines))
    event.add("status", "CANCELLED" if page["status"] in (CANCELLED, WALKOVER) else "CONFIRMED")
    return event
