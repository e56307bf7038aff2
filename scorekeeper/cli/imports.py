"""`scorekeeper import`."""

import shlex
import textwrap
from collections.abc import Iterator, Mapping
from typing import IO, Any, cast

import click

from scorekeeper.cli.startup import opened_backend, progress
from scorekeeper.common.refusal import Refusal
from scorekeeper.common.words import count, printable, quoted, series
from scorekeeper.sheets.reading.options import CHOICES, MEANINGS, NUMBERS, Options
from scorekeeper.sheets.reading.rows import MAX_BYTES

_NAMES_SHOWN = 30


@click.command("import")
@click.argument("league_id")
@click.argument("file", type=click.File("rb"))
@click.option("--dry-run", is_flag=True, help="Show how the file is read, and change nothing.")
def import_(league_id: str, file: IO[bytes], dry_run: bool, **options: Any) -> None:
    """Import a spreadsheet of results, hands, names or fixtures into a league."""
    from scorekeeper.service.access import Call
    from scorekeeper.service.leagues.sheet_imports import import_file, operator

    with opened_backend() as backend:
        call = Call(backend, league_id, operator(backend, league_id))
        data = file.read(MAX_BYTES + 1)
        try:
            with progress("Importing") as report:
                done = import_file(call, data, Options(**options), dry_run, report)
        except Refusal as refusal:
            causes = dict.fromkeys([refusal.detail, *(fault.detail for fault in refusal.faults)])
            lines = [_as_options("\n".join(causes), refusal.members), "Nothing was imported."]
            raise click.ClickException("\n".join(lines)) from None
    click.echo("\n".join(_report(done)))


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


for _name, _meaning in MEANINGS.items():
    _kind = click.IntRange(0) if _name in NUMBERS else str
    _type = click.Choice(CHOICES[_name]) if _name in CHOICES else _kind
    import_.params.append(click.Option([_flag(_name)], type=_type, help=_meaning))


def _as_options(text: str, members: Mapping[str, object]) -> str:
    """Reword advice that names a query's parameters, so that it can be pasted into a shell."""
    for choice in sorted(cast(list[str], members.get("choices", [])), key=len, reverse=True):
        name = members["parameter"]
        text = text.replace(f" {name}={choice}", f" {name}={shlex.quote(choice)}")
    for name in MEANINGS:
        text = text.replace(f" {name}=", f" {_flag(name)}=")
    return text.replace(" as columns,", " with --columns,")


def _report(done: dict[str, Any]) -> Iterator[str]:
    if done["dry_run"]:
        yield from _reading(done)
    nouns = ("fixture" if "fixtures_added" in done else "game", "player", "team")
    added = series(count(done[f"{noun}s_added"], noun) for noun in nouns)
    verb = "Would add" if done["dry_run"] else "Added"
    yield f"{verb} {added}; {count(done['games_skipped'], nouns[0])} already there."
    if corrected := done["games_corrected"]:
        yield f"{'Would correct' if done['dry_run'] else 'Corrected'} {count(corrected, 'game')}."
    if settled := done.get("fixtures_settled"):
        yield f"{'Would settle' if done['dry_run'] else 'Settled'} {count(settled, 'fixture')}."
    if "season_id" in done:
        yield f"Season: {done['season_id']}"
    for noun in ("players", "teams"):
        if names := done[f"new_{noun}"]:
            more = f" and {len(names) - _NAMES_SHOWN} more" * (len(names) > _NAMES_SHOWN)
            yield textwrap.fill(f"New {noun}: {', '.join(names[:_NAMES_SHOWN])}{more}", 100)
    for warning in done["warnings"]:
        rows = ", ".join(map(str, warning.rows)) + ", ..." * (warning.count > len(warning.rows))
        where = f" ({count(warning.count, 'row')}: {rows})" if rows else ""
        choices = {"parameter": warning.parameter, "choices": [warning.choice or ""]}
        yield f"Warning: {_as_options(warning.text, choices if warning.choice else {})}{where}"


def _reading(done: dict[str, Any]) -> Iterator[str]:
    how = {name: value for name, value in done["reading"].items() if not isinstance(value, list)}
    told = ", ".join(f"{name.replace('_', ' ')} {printable(value)}" for name, value in how.items())
    yield f"Read as {done['kind'].replace('_', ' ')}: {told}"
    for column in done["reading"]["columns"]:
        reason = f" ({column['reason']})" if "reason" in column else ""
        use = column.get("read_as", "not used") + reason
        yield f"  Column {column['column']} {quoted(column['heading'])}: {use}"
    for fate in done["fates"]:
        rows = textwrap.shorten(fate["rows"], 70, placeholder=" ...")
        yield f"  {fate['fate'].capitalize()}: {count(fate['count'], 'row')} ({rows})"
    for game in done["sample"]:
        day = f"{game['played_at']:%Y-%m-%d} " if "played_at" in game else ""
        sides = (_side(side, at == game.get("winner")) for at, side in enumerate(game["sides"]))
        yield f"  Row {game['row']}: {day}{', '.join(sides)}"


def _side(side: dict[str, Any], has_won: bool) -> str:
    result = "forfeits" if side.get("forfeit") else side.get("total", "wins" * has_won)
    return f"{side['name']} {result}".strip()
