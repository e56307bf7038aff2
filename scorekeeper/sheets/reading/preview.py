"""How a file was read, as the API shows it."""

from collections import Counter, defaultdict
from datetime import UTC

from scorekeeper.common.json import Json, without_none
from scorekeeper.sheets.reading.description import UNUSED, Description
from scorekeeper.sheets.reading.grid import Grid
from scorekeeper.sheets.reading.options import CSV, MAX_SHOWN_LENGTH, SAMPLE_ROWS
from scorekeeper.sheets.reading.readers.reading import Fates, Found
from scorekeeper.sheets.reading.readers.schedule import FixtureLine


def reading_view(
    grid: Grid, description: Description, fates: Fates | None = None, date_order: str | None = None
) -> Json:
    """Return the description of a sheet, and its first rows with their `fates` if it was read."""
    header = description.header.number
    rows = [*description.titles, *grid.first_rows(1 + SAMPLE_ROWS, header)]
    width = len(description.roles)
    return without_none(
        format=grid.format,
        sheet=grid.sheet,
        encoding=grid.encoding,
        separator=grid.separator if grid.format == CSV else None,
        header_row=header,
        date_order=date_order,
        rows=description.rows,
        columns=[
            without_none(
                column=column.letter,
                heading=column.heading,
                role=str(role),
                read_as=None if role == UNUSED else str(role),
                reason=description.reasons.get(column),
            )
            for column, role in description.roles.items()
        ],
        first_rows=[
            without_none(
                row=row.number,
                cells=[cell[:MAX_SHOWN_LENGTH] for cell in row.cells[: width + 3]],
                fate=fates and fates.get(row.number),
            )
            for row in rows
        ],
    )


def fates_view(fates: Fates) -> list[Json]:
    """Return, for each fate, how many rows had it and which."""
    counts, ranges = Counter[str](), defaultdict(list)
    for fate, first, last, count in fates.runs():
        counts[fate] += count
        ranges[fate].append(f"{first}-{last}" if last > first else str(first))
    return [
        {"fate": f, "count": count, "rows": ", ".join(ranges[f])} for f, count in counts.items()
    ]


def found_view(found: Found) -> Json:
    request = found.request
    return without_none(
        row=found.row,
        played_at=request.played_at and request.played_at.astimezone(UTC),
        hands=len(request.game.hands) if request.game else None,
        sides=[
            without_none(name=name, total=total, forfeit=side.forfeit or None)
            for name, total, side in zip(found.sides, found.totals, request.sides, strict=True)
        ],
        winner=found.winner,
    )


def fixture_line_view(fixture: FixtureLine) -> Json:
    return without_none(
        row=fixture.row,
        played_at=fixture.starts_at and fixture.starts_at.astimezone(UTC),
        sides=[{"name": side.name or " & ".join(side.players)} for side in fixture.sides],
    )
