"""`scorekeeper serve`."""

import multiprocessing
import os
import sys

import click

from scorekeeper.cli.commands import migrate
from scorekeeper.cli.startup import explained
from scorekeeper.config import read_settings


@click.command()
@click.option("--host", default="127.0.0.1", help="The address; 0.0.0.0 admits other devices.")
@click.option(
    "--port", default=8000, type=click.IntRange(0, 65535), help="The port; 0 picks a free one."
)
@click.option(
    "--workers",
    default=min(os.cpu_count() or 1, 4),
    type=click.IntRange(1, 256),
    help="Processes: by default one a core, up to 4.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database, then serve the API and the pages."""
    from scorekeeper.server import master
    from scorekeeper.web.qr import invitation

    with explained():
        settings = read_settings()
        port = master.free_port(host, port)
        _migrate_apart()

        def ready() -> None:
            click.echo(f"Listening on http://{master.authority(host, port)}")
            if invited := invitation(host, port, with_code=sys.stdout.isatty()):
                click.echo(invited)

        master.serve(settings, host, port, workers, ready)


def _migrate_apart() -> None:
    """In a process of its own, so that the master loads no database driver."""
    child = multiprocessing.get_context("fork").Process(target=migrate.main, args=([],))
    child.start()
    child.join()
    if child.exitcode:
        sys.exit(1)
