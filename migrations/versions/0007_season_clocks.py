"""When each season's clock is to call time, so that finding those that are due reads no season."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("seasons", sa.Column("time_due", sa.BigInteger))
    op.create_index("ix_seasons_time_due", "seasons", ["time_due"])
