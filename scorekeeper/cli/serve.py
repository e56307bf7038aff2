"""`scorekeeper serve`."""

import multiprocessing
import os
import sys

import click

from scorekeeper.cli.commands import migrate
from scorekeeper.cli.startup import explained
from scorekeeper.config import read_settings


@click.command()
@click.option("--host", default="127.0.0.1", help="The address. 0.0.0.0 lets other devices in.")
@click.option(
    "--port",
    default=8000,
    envvar="PORT",
    show_envvar=True,
    type=click.IntRange(0, 65535),
    help="The port to listen on. 0 picks a free one.",
)
@click.option(
    "--workers",
    default=min(os.cpu_count() or 1, 4),
    envvar="WEB_CONCURRENCY",
    show_envvar=True,
    type=click.IntRange(1, 256),
    help="How many processes serve. The default is one for each core, up to 4.",
)
def serve(host: str, port: int, workers: int) -> None:
    """Migrate the database, then serve the API and the pages."""
    if sys.platform == "win32":
        raise click.ClickException("The server does not run on Windows itself. Use Docker or WSL.")
    from scorekeeper.server import master
    from scorekeeper.web.qr import invitation

    with explained():
        settings = read_settings()
        port = master.free_port(host, port)
        master.preload(settings)
        _migrate_apart()

        def ready() -> None:
            click.echo(f"Listening on http://{master.authority(host, port)}")
            if invited := invitation(host, port, with_code=sys.stdout.isatty()):
                click.echo(invited)

        master.serve(settings, host, port, workers, ready)


def _migrate_apart() -> None:
    """Migrate in a child process, so that the workers inherit no connection."""
    child = multiprocessing.get_context("fork").Process(target=migrate.main, args=([],))
    child.start()
    child.join()
    if child.exitcode:
        sys.exit(1)
