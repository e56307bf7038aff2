"""Commands that look after the database."""

import click

from scorekeeper.cli.opening import database_url


@click.command()
def migrate() -> None:
    """Create the database, or bring it up to this release."""
    from scorekeeper.store import revisions
    from scorekeeper.store.opening import location

    with database_url() as url:
        revisions.migrate(url)
        click.echo(f"Data: {location(url)}")
