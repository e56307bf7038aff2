"""The `scorekeeper` command.

`serve` must let gevent patch the process before the app or a database driver is loaded. So every
command imports what it needs inside its function.
"""

import click

from scorekeeper import __version__
from scorekeeper.cli.commands import backup, demo, list_, migrate, restore, tokens, verify
from scorekeeper.cli.imports import import_
from scorekeeper.cli.serve import serve
from scorekeeper.config import misspelt


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__)
def main() -> None:
    """Keep the score of Spades games. Settings are read from SCOREKEEPER_* variables."""
    for warning in misspelt():
        click.echo(f"Warning: {warning}", err=True)


for command in (serve, migrate, backup, restore, verify, list_, tokens, import_, demo):
    main.add_command(command)
