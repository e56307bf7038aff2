"""Every table. Import a new module of tables here, so that backups and the drift test see it."""

from scorekeeper.store import league_tables, season_tables  # noqa: F401
from scorekeeper.store.tables import metadata

TABLES = metadata.sorted_tables
