"""Cookies with secrets of their own, names that are held or spelt alike, and the console's first answers"""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"

# As in core/user_input.py when this was written.
STRAIGHT = {"'": ("‘", "’", "‚", "‛", "ʻ", "ʼ", "′", "`", " \u0301"), '"': ("“", "”", "„"), "-": ("‐", "–", "—", "−")}


def upgrade() -> None:
    op.add_column("players", sa.Column("straight_key", sa.Text()))
    op.add_column("players", sa.Column("invitation", sa.Text()))
    op.add_column("players", sa.Column("password_no_console", sa.Boolean()))
    _index_where_set("ix_players_straight_key", "players", "straight_key")
    _fill_straight_keys()
    op.add_column("tokens", sa.Column("device", sa.Text()))
    op.add_column("tokens", sa.Column("cookie_hash", sa.Text()))
    op.add_column("tokens", sa.Column("no_console", sa.Boolean()))
    _index_where_set("ix_tokens_cookie", "tokens", "cookie_hash")
    op.add_column("link_codes", sa.Column("no_console", sa.Boolean()))
    op.drop_column("invitations", "key_hash")
    op.create_table(
        "held_names",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("until_ms", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_held_names"),
    )
    op.create_table(
        "first_answers",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("made_ms", sa.BigInteger(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("hash", name="pk_first_answers"),
    )
    _keep_older_servers_open()


def _index_where_set(name: str, table: str, column: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], sqlite_where=is_set, postgresql_where=is_set)


def _fill_straight_keys() -> None:
    connection = op.get_bind()
    for player_id, name_key in connection.execute(sa.text("SELECT id, name_key FROM players")).all():
        straight_key = name_key
        for straight, spellings in STRAIGHT.items():
            for spelling in spellings:
                straight_key = straight_key.replace(spelling, straight)
        if straight_key != name_key:
            update = sa.text("UPDATE players SET straight_key = :key WHERE id = :id")
            connection.execute(update, {"key": straight_key, "id": player_id})


def _keep_older_servers_open() -> None:
    """A new database is private on a network until an organiser chooses. One that has been used stays as it is."""
    has_been_used = "(EXISTS (SELECT 1 FROM secrets) OR EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM days))"
    for key, value in (("registration", '"open"'), ("public_boards", "true")):
        op.execute(
            f"INSERT INTO stored_settings (key, fixed_by, value) SELECT '{key}', '', '{value}' WHERE {has_been_used}"
            f" AND NOT EXISTS (SELECT 1 FROM stored_settings WHERE key = '{key}' AND fixed_by = '')"
        )
