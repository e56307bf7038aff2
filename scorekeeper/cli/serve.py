"""`scorekeeper serve`."""

import gc
import multiprocessing
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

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
    with explained(), _collector_paused():
        from scorekeeper.server import master
        from scorekeeper.web.qr import invitation

        settings = read_settings()
        port = master.free_port(host, port)
        master.preload_store(settings)
        with _migrating_meanwhile():
            master.preload_app()

    def ready() -> None:
        click.echo(f"Listening on http://{master.authority(host, port)}")
        if invited := invitation(host, port, with_code=sys.stdout.isatty()):
            click.echo(invited)

    with explained():
        master.serve(settings, host, port, workers, ready)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Collect no garbage during the block: importing makes many objects and little garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@contextmanager
def _migrating_meanwhile() -> Iterator[None]:
    """Migrate in a child process while the block runs, and exit if that fails.

    So the migration uses another core, and the workers inherit no connection.
    """
    child = multiprocessing.get_context("fork").Process(target=_migrate)
    child.start()
    try:
        yield
    finally:
        child.join()
    if child.exitcode:
        sys.exit(1)


def _migrate() -> None:
    gc.freeze()
    gc.enable()  # rescoring every league makes garbage
    migrate.main([])
