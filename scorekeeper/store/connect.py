"""Reading a database URL, and opening the database that it names."""

from pathlib import Path
from typing import Any

from flask import Flask
from platformdirs import user_data_path
from sqlalchemy import URL, Engine, exc, make_url

from scorekeeper.config import SetupError
from scorekeeper.store import sqlite
from scorekeeper.store.database import Database
from scorekeeper.store.tables import db

_FORMS = "Write sqlite:///PATH, or postgresql://USER:PASSWORD@HOST/NAME."


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path.expanduser().resolve()))


def read_url(text: str) -> URL:
    """Check the URL that the operator gave. An empty one means the default SQLite file."""
    if not text:
        return file_url(user_data_path("scorekeeper") / "scorekeeper.db")
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise SetupError(f"The database URL cannot be read. {_FORMS}") from None
    kind = url.get_backend_name()
    if kind in ("postgres", "postgresql"):
        if "@" in (url.host or ""):  # the rest of the password, which messages would show
            raise SetupError("In the database URL, write an @ of the password as %40.")
        return url.set(drivername="postgresql")
    if kind != "sqlite":
        raise SetupError(f"A {kind} database cannot be used. {_FORMS}")
    if url.host:
        raise SetupError(
            f"A SQLite URL has three slashes, or four before /an/absolute/path. {_FORMS}"
        )
    if not url.database or url.database == ":memory:":
        raise SetupError(f"A database in memory would lose every score. {_FORMS}")
    return file_url(Path(url.database))


def file_of(url: URL) -> Path | None:
    """Return the path of a SQLite database, or None for PostgreSQL."""
    return Path(url.database or "") if url.drivername == "sqlite" else None


def location(url: URL) -> str:
    """Say where the database is, for a message, and so without its password."""
    return str(file_of(url) or url.set(query={}).render_as_string(hide_password=True))


def open_database(url: URL, app: Flask | None = None) -> Database:
    """Open the database for the app that will serve it, or with no app for a command."""
    serving, app = app is not None, app or Flask(__name__)
    if file_of(url):
        return sqlite.SQLite(_engine(app, url, sqlite.ENGINE_OPTIONS))
    from scorekeeper.store import postgres

    url = url.set(drivername="postgresql+psycopg", query={**postgres.URL_DEFAULTS, **url.query})
    return postgres.PostgreSQL(_engine(app, url, postgres.ENGINE_OPTIONS), serving)


def _engine(app: Flask, url: URL, options: dict[str, Any]) -> Engine:
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "isolation_level": "AUTOCOMMIT",
        "hide_parameters": True,
        "pool_use_lifo": True,
        **options,
    }
    db.init_app(app)
    # After each request, Flask-SQLAlchemy would close an ORM session that we never use.
    app.teardown_appcontext_funcs = [
        hook for hook in app.teardown_appcontext_funcs if getattr(hook, "__self__", None) is not db
    ]
    with app.app_context():
        return db.engine
