"""The commands that look after the database, make a demo league, and find lost tokens."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from scorekeeper.cli.startup import database_url, opened_backend, progress
from scorekeeper.common.words import count
from scorekeeper.config import read_settings


@click.command()
def migrate() -> None:
    """Create the database, or bring it up to this release."""
    from scorekeeper.store.connect import location
    from scorekeeper.store.migrate import is_scored_differently, migrate

    with database_url() as url:
        migrate(url)
        if is_scored_differently(url):
            _rescore_leagues()
        click.echo(f"Data: {location(url)}")


def _rescore_leagues() -> None:
    from scorekeeper.service.verify import rescore_leagues

    click.echo("This release scores differently, so every league is being worked out again.")
    with opened_backend() as backend:
        for finding in rescore_leagues(backend):
            click.echo(f"{finding.id}: {finding.fault}", err=True)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to a new SQLite FILE, even while serving."""
    from scorekeeper.store.backups import back_up
    from scorekeeper.store.connect import location

    with database_url() as url, progress("Backing up") as report:
        back_up(url, file, report)
    click.echo(f"Backed up {location(url)} to {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Load a backup, or any scorekeeper SQLite FILE, into an empty database."""
    from scorekeeper.store import backups
    from scorekeeper.store.connect import location

    with database_url() as url, progress("Restoring") as report:
        backups.restore(file, url, report)
    click.echo(f"Restored {file} to {location(url)}")


@click.command()
@click.option("--repair", is_flag=True, help="Rebuild from its log whatever differs from it.")
def verify(repair: bool) -> None:
    """Check the database for damage, replay every log, and compare it with what is stored."""
    from scorekeeper.service.verify import count_to_verify, repair_resource, verify

    done = faults = 0
    with opened_backend() as backend, _file_checked(repair), progress("Verifying") as report:
        total = count_to_verify(backend)
        for done, finding in enumerate(verify(backend), 1):
            if repair and finding.repairable:
                repair_resource(backend, finding.id)
                click.echo(f"{finding.id}: {finding.fault}; rebuilt")
            elif finding.fault:
                faults += 1
                click.echo(f"{finding.id}: {finding.fault}")
            report(done, total)
    if faults:
        raise click.ClickException(f"{faults} of {count(done, 'log')} did not verify.")
    click.echo(f"Verified {count(done, 'log')}.")


@contextmanager
def _file_checked(repairing: bool) -> Iterator[None]:
    """Check a SQLite file before the block. Values that the block may repair are checked after."""
    from scorekeeper.store.backups import naming_damage
    from scorekeeper.store.connect import file_of, read_url
    from scorekeeper.store.sqlite_checks import check_structure, check_values

    path = file_of(read_url(read_settings().database_url))
    with naming_damage(str(path), "Restore your latest backup into a new database."):
        if path:
            check_structure(path)
        if path and not repairing:
            check_values(path)
        yield
        if path and repairing:
            check_values(path)


@click.command()
@click.option(
    "--games", default=120, type=click.IntRange(1, 10_000), help="The last is unfinished."
)
@click.option("--seed", default=1, help="The same seed gives the same play.")
def demo(games: int, seed: int) -> None:
    """Add a league of simulated play, and print its id and tokens as JSON."""
    from scorekeeper.service.leagues.demo import make_demo

    with opened_backend(create=True) as backend:
        click.echo(json.dumps(make_demo(backend, games, seed), indent=2))


@click.command()
@click.argument("resource_id", metavar="ID")
def tokens(resource_id: str) -> None:
    """Print the current tokens of the game or league with this ID, as JSON."""
    from scorekeeper.service.lost_tokens import recover_tokens

    with opened_backend() as backend:
        click.echo(json.dumps(recover_tokens(backend, resource_id.strip()), indent=2))


@click.command("list")
@click.argument("words", nargs=-1)
@click.option(
    "--limit", default=50, type=click.IntRange(1), help="How many of each to show, newest first."
)
def list_(words: tuple[str, ...], limit: int) -> None:
    """Find the leagues and games whose names, or players' names, hold all of the WORDS."""
    from scorekeeper.service.lost_tokens import find_games, find_leagues

    wanted = " ".join(words)
    with opened_backend() as backend:
        found = {"league": find_leagues(backend, wanted), "game": find_games(backend, wanted)}
    for noun, matches in found.items():
        for match in matches[:limit]:
            click.echo(f"{noun:<6}  {match.id}  {match.at:%Y-%m-%d}  {match.title}".rstrip())
        if left_out := matches[limit:]:
            more = count(len(left_out), f"older {noun}")
            click.echo(f"Left out {more}. Add a word, or raise --limit.", err=True)
    hint = '"scorekeeper tokens ID" prints the tokens of one of these.'
    click.echo(hint if any(found.values()) else "No league or game matches.", err=True)
