"""What commands begin with: the settings and the database, or a plain word on why not."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from scorekeeper.config import SetupError, read_settings

if TYPE_CHECKING:
    from sqlalchemy import URL

    from scorekeeper.service.backend import Backend


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except SetupError as error:
        raise click.ClickException(str(error)) from None


@contextmanager
def database_url() -> Iterator["URL"]:
    """Inside it, a refusal or a fault of the database ends the command with its cause."""
    import sqlite3

    from sqlalchemy import exc

    from scorekeeper.rules.refusal import Refusal
    from scorekeeper.store.database import Busy, cause
    from scorekeeper.store.opening import location, read_url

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
    """With `create`, it migrates first. Otherwise the database must be this release's already."""
    from scorekeeper.service.backend import Backend
    from scorekeeper.store.opening import open_database
    from scorekeeper.store.revisions import check_current, migrate

    with database_url() as url:
        (migrate if create else check_current)(url)
        backend = Backend(read_settings(), open_database(url))
        try:
            yield backend
        finally:
            backend.close()
