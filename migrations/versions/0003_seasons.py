"""Seasons, with their stages and fixtures."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("fixtures", sa.Integer, nullable=False),
        sa.Column("open_play_until", sa.BigInteger),
        sa.Column("season", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "id", name="pk_seasons"),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_seasons_league_id", ondelete="CASCADE"
        ),
    )
