"""What belongs to the installation as a whole."""

from sqlalchemy import Connection, select

from scorekeeper.store.tables import instance


def stored_secret(connection: Connection) -> str:
    """Return the secret that the first migration made."""
    query = select(instance.c.value).where(instance.c.name == "secret")
    return str(connection.execute(query).scalar_one())


def scoring_version(connection: Connection) -> int:
    """Return the version of the scoring by which the leagues' results were worked out."""
    query = select(instance.c.value).where(instance.c.name == "scoring_version")
    return int(connection.scalar(query) or 1)


def save_scoring_version(connection: Connection, version: int) -> None:
    connection.execute(instance.delete().where(instance.c.name == "scoring_version"))
    connection.execute(instance.insert().values(name="scoring_version", value=str(version)))
