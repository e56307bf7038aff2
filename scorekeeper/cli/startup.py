"""What commands share: opening the database or saying why not, and showing progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from scorekeeper.config import SetupError, read_settings

if TYPE_CHECKING:
    from sqlalchemy import URL

    from scorekeeper.service.backend import Backend


@contextmanager
def explained() -> Iterator[None]:
    """End the command with a plain message if the block raises a `SetupError`."""
    try:
        yield
    except SetupError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def database_url() -> Iterator["URL"]:
    """Yield the database's URL. A refusal or a fault in the block ends the command plainly."""
    import sqlite3

    from sqlalchemy import exc

    from scorekeeper.common.refusal import Refusal
    from scorekeeper.store.connect import location, read_url
    from scorekeeper.store.database import Busy, cause

    with explained():
        url = read_url(read_settings().database_url)
        try:
            yield url
        except Refusal as refusal:
            raise SetupError(refusal.detail) from None
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, Busy) as error:
            raise SetupError(f"Cannot use the database {location(url)}: {cause(error)}") from None
        except OSError as error:
            raise SetupError(
                f"Cannot use {error.filename or location(url)}: {error.strerror}."
            ) from None


@contextmanager
def opened_backend(create: bool = False) -> Iterator["Backend"]:
    """Open the backend. Its database must be up to date, unless `create` says to migrate it."""
    from scorekeeper.service.startup import open_backend
    from scorekeeper.store.connect import open_database
    from scorekeeper.store.migrate import check_current, migrate

    with database_url() as url:
        (migrate if create else check_current)(url)
        backend = open_backend(read_settings(), open_database(url))
        try:
            yield backend
        finally:
            backend.close()


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield `report(done, total)`. A quick job prints nothing, and a log gets few lines."""
    terminal = sys.stderr.isatty()
    due, shown = time.monotonic() + 0.5, False

    def report(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + (0.2 if terminal else 5), True
            line = f"{label}: {min(100, 100 * done // max(total, 1))}%"
            click.echo(f"\r{line}" if terminal else line, err=True, nl=not terminal)

    try:
        yield report
    finally:
        if shown and terminal:
            click.echo("\r\x1b[K", err=True, nl=False)
