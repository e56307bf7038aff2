"""Every table. Only the migrations create them, and a test compares the two.

Times are whole seconds since 1970, UTC.
"""

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)
db = SQLAlchemy(metadata=metadata)

instance = Table(
    "instance",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    # JSON: for each role whose token was ever rotated, how many times.
    Column("generations", Text, nullable=False),
    Column("rematch_id", Text),
    Column("league_id", Text),
    # The rest is a cache of the game's events. The last two may be gzipped.
    Column("cache_format", Integer, nullable=False),
    Column("document", LargeBinary, nullable=False),
    Column("state", LargeBinary, nullable=False),
    # It is as partial on PostgreSQL. Saying so here would load that dialect at every start.
    Index(None, "rematch_id", sqlite_where=text("rematch_id IS NOT NULL")),
)

events = Table(
    "events",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("role", Text, nullable=False),
    # JSON. It is empty where the next column holds the same JSON, gzipped.
    Column("change", Text, nullable=False),
    Column("gzipped_change", LargeBinary),
    sqlite_with_rowid=False,
)

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("resource", Text, primary_key=True),
    Column("role", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    # What a repeat needs to know of the first time: a new id, a version or a generation.
    Column("result", Text, nullable=False),
    Column("at", BigInteger, nullable=False, index=True),
    sqlite_with_rowid=False,
)

# SQLite's stand-in for NOTIFY. With one writer at a time, ids follow the order of commits.
notices = Table(
    "notices",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("topic", Text, nullable=False),
)

# PostgreSQL's stand-in for NOTIFY, which a server behind a connection pooler cannot hear.
transaction_notices = Table(
    "transaction_notices",
    metadata,
    Column("transaction_id", BigInteger, primary_key=True, autoincrement=False),
    Column("topic", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
)

# The bytes that each address has written today. It is empty unless the operator limits them.
daily_usage = Table(
    "daily_usage",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),  # since 1970
    Column("address", Text, primary_key=True),
    Column("bytes", BigInteger, nullable=False),
)


# Games that have been deleted, and whose long logs are still being erased.
erased_games = Table(
    "erased_games",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
)


def league_id_column() -> Column[str]:
    return Column("league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), primary_key=True)


leagues = Table(
    "leagues",
    metadata,
    Column("id", Text, primary_key=True),
    # Raised under the row's lock by every change, so it follows the order of commits.
    Column("version", BigInteger, nullable=False),
    # Not a count: each change to the roster sets it to a new random number.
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


seasons = Table(
    "seasons",
    metadata,
    league_id_column(),
    Column("id", Text, primary_key=True),
    Column("number", Integer, nullable=False),  # in the order of creation
    Column("version", BigInteger, nullable=False),
    # These two follow from the season, and save reading it: how many fixtures it has, and the
    # latest time at which a game outside any fixture could change who qualifies or wins.
    Column("fixtures", Integer, nullable=False),
    Column("open_play_until", BigInteger),
    Column("time_due", BigInteger, index=True),  # when its clock is to call time
    # Whole, stages and fixtures too: one result can redraw any part of it. It is JSON or, if that
    # is large, the JSON gzipped and in base64.
    Column("season", Text, nullable=False),
)

# A league that is still replacing its games' tokens.
token_sweeps = Table(
    "token_sweeps",
    metadata,
    league_id_column(),
    Column("last_number", Integer, nullable=False),
    Column("only_watch", Boolean, nullable=False),
)

# Games whose score and seat tokens have yet to be replaced, after a table's or an entrant's.
token_lots = Table(
    "token_lots",
    metadata,
    league_id_column(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("game_ids", Text, nullable=False),  # with spaces between
)

# A season whose games are still being told of a new name, or of its deletion.
retagged_seasons = Table(
    "retagged_seasons",
    metadata,
    league_id_column(),
    Column("season_id", Text, primary_key=True),
    Column("version", BigInteger, nullable=False),  # the league's, when it was last noted
)

# A season that has yet to follow a merge, or a change to its open play.
seasons_behind = Table(
    "seasons_behind",
    metadata,
    league_id_column(),
    Column("season_id", Text, primary_key=True),
)

short_codes = Table(
    "short_codes",
    metadata,
    Column("code", Text, primary_key=True),
    Column("resource", Text, nullable=False, index=True),  # a game's or a league's id
    Column("role", Text, nullable=False),
    Column("generation", Integer, nullable=False),
    Column("maker_role", Text, nullable=False),
    # The token that made the code, which only the server's secret can read.
    Column("maker_seal", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False, index=True),
)

wrong_codes = Table(
    "wrong_codes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("address", Text, nullable=False, index=True),  # a keyed hash of it
    Column("at", BigInteger, nullable=False, index=True),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    Column(
        "league_id", Text, ForeignKey("leagues.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("created_ms", BigInteger, nullable=False),  # milliseconds, as in each name with _ms
    Column("sealed_url", Text, nullable=False),  # only the server's secret can read it
    Column("format", Text, nullable=False),
    Column("events", Text),  # the types that it wants, with spaces between; null for all
    Column("read_version", BigInteger, nullable=False),  # how far it has read the history
    # When a worker should next look at it, or null if it is idle or stopped. While it has a claim,
    # this is when that runs out.
    Column("due_ms", BigInteger, index=True),
    Column("claim", Text),
    Column("failures", Integer, nullable=False),  # in a row
    Column("problem", Text),
    Column("held_until_ms", BigInteger, nullable=False),  # the receiver wants nothing sooner
    Column("stopped", Boolean, nullable=False),
)

webhook_deliveries = Table(
    "webhook_deliveries",
    metadata,
    Column("webhook_id", Text, ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("attempted_at", BigInteger),
    Column("reply_status", Integer),
    Column("problem", Text),
)

TABLES = metadata.sorted_tables
