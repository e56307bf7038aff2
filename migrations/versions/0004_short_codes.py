"""Short codes, the way back along a chain of rematches, and replacing a league's games' tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    has_rematch = sa.text("rematch_id IS NOT NULL")
    op.create_index(
        "ix_games_rematch_id",
        "games",
        ["rematch_id"],
        sqlite_where=has_rematch,
        postgresql_where=has_rematch,
    )
    op.create_table(
        "short_codes",
        sa.Column("code", sa.Text, nullable=False),
        sa.Column("resource", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("generation", sa.Integer, nullable=False),
        sa.Column("maker_role", sa.Text, nullable=False),
        sa.Column("maker_seal", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("code", name="pk_short_codes"),
    )
    op.create_index("ix_short_codes_resource", "short_codes", ["resource"])
    op.create_index("ix_short_codes_expires_at", "short_codes", ["expires_at"])
    op.create_table(
        "wrong_codes",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("address", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_wrong_codes"),
    )
    op.create_index("ix_wrong_codes_address", "wrong_codes", ["address"])
    op.create_index("ix_wrong_codes_at", "wrong_codes", ["at"])
    op.create_table(
        "token_sweeps",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("last_number", sa.Integer, nullable=False),
        sa.Column("only_watch", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("league_id", name="pk_token_sweeps"),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_token_sweeps_league_id", ondelete="CASCADE"
        ),
    )
