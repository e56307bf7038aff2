"""The database that the tests run on: SQLite, or PostgreSQL if TEST_POSTGRES_URL names a server."""

import os
import uuid
from contextlib import contextmanager

from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL", "")


@contextmanager
def empty_database(folder, postgres=POSTGRES):
    """The URL of a database that nothing has used or migrated."""
    name = f"test_{uuid.uuid4().hex[:12]}"
    if not postgres:
        yield f"sqlite:///{folder / name}.db"
        return
    import psycopg

    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    yield make_url(postgres).set(database=name).render_as_string(hide_password=False)
    with psycopg.connect(postgres, autocommit=True) as admin:
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
