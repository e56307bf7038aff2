"""`scorekeeper import`."""

import textwrap
from collections.abc import Iterator
from typing import IO, Any

import click

from scorekeeper.cli.startup import opened_backend, progress
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count, printable, quoted, series
from scorekeeper.sheets.reading.limits import MOST_BYTES
from scorekeeper.sheets.reading.options import CHOICES, MEANINGS, Options

_NAMES_SHOWN = 30


@click.command("import")
@click.argument("league_id")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Show how the file is read, and change nothing.")
def import_(league_id: str, file: IO[bytes], dry_run: bool, **options: Any) -> None:
    """Import a CSV or XLSX file of final scores, hands or names into a league."""
    from scorekeeper.service.leagues.sheet_imports import import_file, operator

    with opened_backend() as backend:
        caller, data = operator(backend, league_id), file.read(MOST_BYTES + 1)
        try:
            with progress("Importing") as report:
                done = import_file(
                    backend, league_id, caller, data, Options(**options), dry_run, None, report
                )
        except Refusal as refusal:
            causes = dict.fromkeys([refusal.detail, *(fault.detail for fault in refusal.faults)])
            lines = [_as_options("\n".join(causes)), "Nothing was imported."]
            raise click.ClickException("\n".join(lines)) from None
    click.echo("\n".join(_report(done)))


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


for _name, _meaning in MEANINGS.items():
    _kind = click.IntRange(0) if _name == "header_row" else str
    _type = click.Choice(CHOICES[_name]) if _name in CHOICES else _kind
    import_.params.append(click.Option([_flag(_name)], type=_type, help=_meaning))


def _as_options(text: str) -> str:
    """The readers name parameters as a query does."""
    for name in MEANINGS:
        text = text.replace(f" {name}=", f" {_flag(name)}=")
    return text


def _report(done: dict[str, Any]) -> Iterator[str]:
    if done["dry_run"]:
        yield from _reading(done)
    added = [count(done[f"{noun}s_added"], noun) for noun in ("game", "player", "team")]
    verb = "Would add" if done["dry_run"] else "Added"
    yield f"{verb} {series(added)}; {count(done['games_skipped'], 'game')} already there."
    for noun in ("players", "teams"):
        if names := done[f"new_{noun}"]:
            more = f" and {len(names) - _NAMES_SHOWN} more" * (len(names) > _NAMES_SHOWN)
            yield textwrap.fill(f"New {noun}: {', '.join(names[:_NAMES_SHOWN])}{more}", 100)
    for remark in done["warnings"]:
        rows = ", ".join(map(str, remark.rows)) + ", ..." * (remark.count > len(remark.rows))
        where = f" ({count(remark.count, 'row')}: {rows})" if rows else ""
        yield f"Warning: {_as_options(remark.text)}{where}"


def _reading(done: dict[str, Any]) -> Iterator[str]:
    how = {name: value for name, value in done["reading"].items() if name != "columns"}
    told = ", ".join(f"{name.replace('_', ' ')} {printable(value)}" for name, value in how.items())
    yield f"Read as {done['kind'].replace('_', ' ')}: {told}"
    for column in done["reading"]["columns"]:
        use = column.get("read_as", "not used")
        yield f"  Column {column['column']} {quoted(column['heading'])}: {use}"
    for game in done["sample"]:
        day = f"{game['played_at']:%Y-%m-%d} " if "played_at" in game else ""
        yield f"  Row {game['row']}: {day}{', '.join(map(_side, game['sides']))}"


def _side(side: dict[str, Any]) -> str:
    return f"{side['name']} {'forfeits' if side.get('forfeit') else side.get('total', 'wins')}"
