"""Notices for streams behind a connection pooler, and the bytes that each address wrote today."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "transaction_notices",
        sa.Column("transaction_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("transaction_id", "topic", name="pk_transaction_notices"),
    )
    op.create_table(
        "daily_usage",
        sa.Column("day", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("bytes", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("day", "address", name="pk_daily_usage"),
    )
