"""The table of seasons."""

from sqlalchemy import BigInteger, Column, Integer, Table, Text

from scorekeeper.store.league_tables import league_id_column
from scorekeeper.store.tables import metadata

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
    # Whole, stages and fixtures too: one result can redraw any part of it.
    Column("season", Text, nullable=False),
)
