"""Logs are sealed, damaged games are set aside, and no request has to go through all of an account's games"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("events", sa.Column("stamp", sa.Integer(), nullable=True))
    op.add_column("moves", sa.Column("seal", sa.Integer(), nullable=True))
    op.add_column("moves", sa.Column("progress", sa.Integer(), nullable=True))
    op.add_column("games", sa.Column("set_aside", sa.Text(), nullable=True))
    op.add_column("games", sa.Column("set_aside_ms", sa.BigInteger(), nullable=True))
    op.add_column("players", sa.Column("games_started", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("players", sa.Column("deleted", sa.Boolean(), nullable=True))
    op.drop_index("ix_games_player", table_name="games")
    op.create_index("ix_games_player", "games", ["player_id", "id"])
    for name, table, columns, where in (
        ("ix_games_open", "games", ["player_id", "contest"], "status IS NULL"),
        ("ix_games_key", "games", ["key_hash", "started_ms"], "key_hash IS NOT NULL"),
        ("ix_games_set_aside", "games", ["player_id", "variant"], "set_aside IS NOT NULL"),
        ("ix_players_deleted", "players", ["id"], "deleted IS NOT NULL"),
    ):
        op.create_index(name, table, columns, sqlite_where=sa.text(where), postgresql_where=sa.text(where))
    op.execute("UPDATE players SET games_started = (SELECT count(*) FROM games WHERE games.player_id = players.id)")
