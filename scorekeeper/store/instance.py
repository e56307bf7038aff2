"""What belongs to the installation as a whole."""

from sqlalchemy import Connection, select

from scorekeeper.store.tables import instance


def stored_secret(connection: Connection) -> str:
    """The first migration made it."""
    query = select(instance.c.value).where(instance.c.name == "secret")
    return str(connection.execute(query).scalar_one())
