"""The deleted games whose long logs are still being erased."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "erased_games",
        sa.Column("game_id", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("game_id", name="pk_erased_games"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_erased_games_game_id", ondelete="CASCADE"
        ),
    )
