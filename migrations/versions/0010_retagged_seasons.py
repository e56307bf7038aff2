"""The seasons whose games are still being told of a new name, or of the season's deletion."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "retagged_seasons",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("season_id", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "season_id", name="pk_retagged_seasons"),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_retagged_seasons_league_id", ondelete="CASCADE"
        ),
    )
