"""The database as a whole: its schema's revision and migrations, its secret and its scoring."""

from contextlib import closing
from functools import cache
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, exc, inspect, select, text

from scorekeeper.bundled import MIGRATIONS
from scorekeeper.config import SetupError
from scorekeeper.rules import scoring
from scorekeeper.store.connect import file_of, location, open_database
from scorekeeper.store.database import cause
from scorekeeper.store.tables import instance

if TYPE_CHECKING:
    from alembic.config import Config


@cache
def known_revisions() -> list[str]:
    """List the revisions, oldest first. They are read from file names, without Alembic."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def check_known(revision: str | None, where: str) -> None:
    if revision and revision not in known_revisions():
        raise SetupError(
            f"{where} was written by a newer release of scorekeeper: its schema is {revision}, "
            f"and this release knows up to {known_revisions()[-1]}. Upgrade scorekeeper. "
            "Nothing was changed."
        )


def stored_revision(url: URL) -> str:
    """Return the database's revision. One that is not there is refused, not created."""
    path, revision = file_of(url), None
    if path is None or path.is_file():
        try:
            with closing(open_database(url)) as database, database.reading() as connection:
                revision = revision_of(connection)
        except exc.DBAPIError as error:
            raise SetupError(f"Cannot use the database {location(url)}: {cause(error)}") from None
    if revision is None:
        raise SetupError(f"There is no scorekeeper database at {location(url)}.")
    check_known(revision, location(url))
    return revision


def check_current(url: URL) -> None:
    if stored_revision(url) != known_revisions()[-1]:
        raise SetupError(f'{location(url)} is from an older release. Run "scorekeeper migrate".')


def migrate(url: URL, to: str = "head") -> None:
    """Create the database if need be, and apply the migrations that it lacks."""
    if path := file_of(url):
        # The file holds the secret, so it is for its owner alone.
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    with closing(open_database(url)) as database, database.migrating() as connection:
        check_known(revision := revision_of(connection), location(url))
        if revision != known_revisions()[-1]:
            from alembic import command  # slow to load, and most starts do not need it

            command.upgrade(alembic_config(connection), to)


def is_scored_differently(url: URL) -> bool:
    """Say whether the leagues' results were worked out by another version of the scoring."""
    with closing(open_database(url)) as database, database.reading() as connection:
        return scoring_version(connection) != scoring.SCORING_VERSION


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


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
