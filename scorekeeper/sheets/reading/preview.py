"""How a file was read, as the API shows it."""

from datetime import UTC

from scorekeeper.common.json import Json, without_none
from scorekeeper.sheets.reading.layout import Found
from scorekeeper.sheets.reading.rosters import RosterSheet
from scorekeeper.sheets.reading.sheet import Sheet

FORMATS = CSV, XLSX = ("csv", "xlsx")


def preview(sheet: Sheet) -> Json:
    """Complete once the sheet's arrivals have been consumed."""
    return {
        "kind": sheet.reader.kind,
        "forfeits": sheet.forfeits,
        "warnings": list(sheet.warnings),
        "reading": _reading(sheet),
        "sample": [_game(found) for found in sheet.sample],
    }


def _reading(sheet: Sheet) -> Json:
    table, reader, uses = sheet.table, sheet.reader, sheet.reader.uses
    columns = (heading.column for heading in table.header.headings)
    return without_none(
        format=CSV if table.sheet is None else XLSX,
        sheet=table.sheet,
        encoding=table.encoding,
        separator=table.separator if table.sheet is None else None,
        header_row=table.header.row.number,
        date_order=None if isinstance(reader, RosterSheet) else reader.calendar.order,
        columns=[
            without_none(column=column.letter, heading=column.heading, read_as=uses.get(column))
            for column in columns
            if column.heading
        ],
    )


def _game(found: Found) -> Json:
    said = found.submission
    return without_none(
        row=found.row,
        played_at=said.played_at and said.played_at.astimezone(UTC),
        hands=len(said.game.hands) if said.game else None,
        sides=[
            without_none(name=name, total=total, forfeit=side.forfeit or None)
            for name, total, side in zip(found.sides, found.totals, said.sides, strict=True)
        ],
        winner=found.winner,
    )
