"""The tables of leagues."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from scorekeeper.store.tables import metadata


def league_id_column() -> Column[str]:
    return Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True)


leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    # Raised under the row's lock by every change, so it follows the order of commits.
    Column("version", BigInteger, nullable=False),
    Column("roster_version", BigInteger, nullable=False),
    Column("generations", Text, nullable=False),
    Column("charter", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    # The last batch of games that was published. Rows of a later one are still being staged.
    Column("batch", Integer, nullable=False),
    # Who is staging the next batch, and when they last showed signs of life.
    Column("stager", Text),
    Column("staged_at", BigInteger, nullable=False),
    # Being restored or erased: no token opens it.
    Column("hidden", Boolean, nullable=False),
)

league_members = Table(
    "league_members",
    metadata,
    league_id_column(),
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),  # player or team
    Column("member", Text, nullable=False),
    sqlite_with_rowid=False,
)

league_games = Table(
    "league_games",
    metadata,
    league_id_column(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),  # of a scored game, also its id among the games
    Column("version", BigInteger, nullable=False),  # the league's, when this row last changed
    Column("batch", Integer, nullable=False),
    Column("fingerprint", Text),  # of the imported row that it came from
    Column("season_id", Text),
    Column("fixture_id", Text),
    Column("entry", Text, nullable=False),
    UniqueConstraint("league_id", "id"),
    Index(None, "league_id", "version"),
    Index(None, "league_id", "season_id"),
)

league_events = Table(
    "league_events",
    metadata,
    league_id_column(),
    Column("version", BigInteger, primary_key=True, autoincrement=False),
    Column("season_id", Text),
    Column("fixture_id", Text),
    Column("event", Text, nullable=False),
    Index(None, "league_id", "season_id", "version"),
)
