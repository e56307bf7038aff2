"""The seasons that have yet to follow a merge, or a change to their open play."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "seasons_behind",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("season_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "season_id", name="pk_seasons_behind"),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_seasons_behind_league_id", ondelete="CASCADE"
        ),
    )
