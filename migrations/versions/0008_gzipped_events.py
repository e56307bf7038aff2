"""A column for gzipped changes. The events that are already stored stay as they are."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("events", sa.Column("gzipped_change", sa.LargeBinary))
