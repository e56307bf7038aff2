"""`scorekeeper tokens`."""

import json

import click

from scorekeeper.cli.opening import opened_backend


@click.command()
@click.argument("resource_id", metavar="ID")
def tokens(resource_id: str) -> None:
    """Print the current tokens of the game or league with this ID, as JSON."""
    from scorekeeper.service.recovery import recover_tokens

    with opened_backend() as backend:
        click.echo(json.dumps(recover_tokens(backend, resource_id.strip()), indent=2))
