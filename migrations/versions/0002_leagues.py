"""Leagues, with their members, games and history."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _of_a_league(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["league_id"], ["leagues.id"], name=f"fk_{table}_league_id", ondelete="CASCADE"
    )


def upgrade() -> None:
    op.add_column("games", sa.Column("league_id", sa.Text))
    op.create_table(
        "leagues",
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("roster_version", sa.BigInteger, nullable=False),
        sa.Column("generations", sa.Text, nullable=False),
        sa.Column("charter", sa.Text, nullable=False),
        sa.Column("created_at", sa.BigInteger, nullable=False),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("stager", sa.Text),
        sa.Column("staged_at", sa.BigInteger, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_leagues"),
    )
    op.create_table(
        "league_members",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("member", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "id", name="pk_league_members"),
        _of_a_league("league_members"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "league_games",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("number", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("batch", sa.Integer, nullable=False),
        sa.Column("fingerprint", sa.Text),
        sa.Column("season_id", sa.Text),
        sa.Column("fixture_id", sa.Text),
        sa.Column("entry", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "number", name="pk_league_games"),
        sa.UniqueConstraint("league_id", "id", name="uq_league_games_league_id_id"),
        _of_a_league("league_games"),
    )
    for column in ("version", "season_id"):
        name = f"ix_league_games_league_id_{column}"
        op.create_index(name, "league_games", ["league_id", column])
    op.create_table(
        "league_events",
        sa.Column("league_id", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("season_id", sa.Text),
        sa.Column("fixture_id", sa.Text),
        sa.Column("event", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "version", name="pk_league_events"),
        _of_a_league("league_events"),
    )
    op.create_index(
        "ix_league_events_league_id_season_id_version",
        "league_events",
        ["league_id", "season_id", "version"],
    )
