"""Commands that look after the database."""

from pathlib import Path

import click

from scorekeeper.cli.opening import database_url, opened_backend
from scorekeeper.cli.progress import progress
from scorekeeper.rules.words import count


@click.command()
def migrate() -> None:
    """Create the database, or bring it up to this release."""
    from scorekeeper.store import revisions
    from scorekeeper.store.opening import location

    with database_url() as url:
        revisions.migrate(url)
        click.echo(f"Data: {location(url)}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to a new SQLite FILE, even while serving."""
    from scorekeeper.store.copying import back_up
    from scorekeeper.store.opening import location

    with database_url() as url, progress("Backing up") as report:
        back_up(url, file, report)
    click.echo(f"Backed up {location(url)} to {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Load a backup, or any scorekeeper SQLite FILE, into an empty database."""
    from scorekeeper.store import copying
    from scorekeeper.store.opening import location

    with database_url() as url, progress("Restoring") as report:
        copying.restore(file, url, report)
    click.echo(f"Restored {file} to {location(url)}")


@click.command()
@click.option("--repair", is_flag=True, help="Rebuild from its log whatever differs from it.")
def verify(repair: bool) -> None:
    """Replay every log, and compare it with what is stored."""
    from scorekeeper.service import audit

    done = faults = 0
    with opened_backend() as backend, progress("Verifying") as report:
        total = audit.count_audited(backend)
        for done, finding in enumerate(audit.audit(backend), 1):
            if repair and finding.repairable:
                audit.repair(backend, finding.id)
                click.echo(f"{finding.id}: {finding.fault}; rebuilt")
            elif finding.fault:
                faults += 1
                click.echo(f"{finding.id}: {finding.fault}")
            report(done, total)
    if faults:
        raise click.ClickException(f"{faults} of {count(done, 'log')} did not verify.")
    click.echo(f"Verified {count(done, 'log')}.")
