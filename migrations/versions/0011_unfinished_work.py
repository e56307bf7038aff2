"""Work that outlasts its transaction: seasons to draw again, and games to get new tokens."""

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
    op.create_table(
        "token_lots",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("game_ids", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "number", name="pk_token_lots"),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_token_lots_league_id", ondelete="CASCADE"
        ),
    )
