"""A night or a week of a league, in plain text that can be pasted into any chat."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, tzinfo
from itertools import groupby

from scorekeeper.common.json import Json, without_none
from scorekeeper.common.words import count, series
from scorekeeper.league.chat_text import fixture_line, isolated, result_line
from scorekeeper.league.roster import Roster
from scorekeeper.league.standings import StandingsRow

MAX_RESULTS, MAX_STANDINGS, MAX_FIXTURES = 100, 100, 100
# The text is for a phone's screen, so it has fewer of each.
RESULTS_IN_TEXT, STANDINGS_IN_TEXT, FIXTURES_IN_TEXT, NAMES_IN_TEXT = 20, 10, 12, 4


def standings_with_moves(
    roster: Roster, before: Iterable[StandingsRow], after: Iterable[StandingsRow]
) -> list[Json]:
    """Return the rows `after` a period, each with the rank that it had if it had played before."""
    was = {row.key: row.rank for row in before if row.played}
    return [
        without_none(
            rank=row.rank,
            **roster.label(row.key, row.name),
            wins=row.wins,
            losses=row.losses,
            previous_rank=was.get(row.key),
            moved=was[row.key] - row.rank if row.key in was else None,
        )
        for row in after
    ]


def recap_text(
    recap: Json, names: Sequence[str], played: tuple[datetime, datetime] | None, zone: tzinfo
) -> str:
    """Word a recap, headed by `names`. Its first and last games were `played` at those times."""
    days = dict.fromkeys(
        f"{_day(time, zone)} {time.astimezone(zone).year}" for time in played or ()
    )
    when = f"{count(recap['games'], 'game')}, {' to '.join(days)}" if days else "No games"
    sections = [
        [" · ".join(map(isolated, names)), when],
        _titled("Results", list(_results(recap))),
        _titled("Standings", list(map(_standing, recap["standings"][:STANDINGS_IN_TEXT]))),
        _titled("Leaders", [_leader(each) for each in recap["leaders"] if each["rows"]]),
        *_fixtures(recap["next_fixtures"], zone),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _titled(title: str, lines: list[str]) -> list[str]:
    return [title, *lines] if lines else []


def _day(time: datetime, zone: tzinfo) -> str:
    local = time.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b}"


def _results(recap: Json) -> Iterator[str]:
    shown = recap["results"][-RESULTS_IN_TEXT:]
    yield from (f"• {result_line(game)}" for game in shown)
    if earlier := recap["games"] - len(shown):
        yield f"… and {count(earlier, 'earlier game')}"


def _standing(row: Json) -> str:
    moved = row.get("moved")
    move = f" ({'up' if moved > 0 else 'down'} {abs(moved)})" if moved else ""
    return f"{row['rank']}. {isolated(row['name'])} {row['wins']}-{row['losses']}{move}"


def _leader(statistic: Json) -> str:
    first = [row for row in statistic["rows"] if row["rank"] == 1]
    names = [isolated(row["name"]) for row in first[:NAMES_IN_TEXT]]
    if others := len(first) + statistic["left_out"] - len(names):
        names.append(count(others, "other"))
    # Those who tie share what comes first in their figures, such as "75%", but perhaps no more.
    texts = {row["text"] for row in first}
    figure = texts.pop() if len(texts) == 1 else texts.pop().split(",")[0].split(" of ")[0]
    return f"• {statistic['title']}: {series(names)} ({figure})"


def _fixtures(fixtures: Sequence[Json], zone: tzinfo) -> Iterator[list[str]]:
    def title(fixture: Json) -> str:
        start = fixture.get("starts_at")
        when = f", {_day(start, zone)}, {start.astimezone(zone):%H:%M %Z}" if start else ""
        return f"Next: {isolated(fixture['stage'])}, round {fixture['round']}{when}"

    for heading, alike in groupby(fixtures[:FIXTURES_IN_TEXT], title):
        lines = (fixture_line([side["name"] for side in f["sides"]], f.get("table")) for f in alike)
        yield [heading, *(f"• {line}" for line in lines)]
    if fixtures[FIXTURES_IN_TEXT:]:
        yield ["… and more on the league's page"]
