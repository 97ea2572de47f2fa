"""First schema"""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", ID, nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_clubs"),
        sa.UniqueConstraint("code", name="uq_clubs_code"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "dailies",
        sa.Column("id", ID, nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("candidate", sa.Integer(), nullable=False),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("par_proven", sa.Boolean(), nullable=False),
        sa.Column("difficulty", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_dailies"),
        sa.UniqueConstraint("date", "variant", name="uq_dailies_date_variant"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "days",
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("opens_ms", sa.BigInteger(), nullable=False),
        sa.Column("ends_ms", sa.BigInteger(), nullable=False),
        sa.Column("closes_ms", sa.BigInteger(), nullable=False),
        sa.Column("undo", sa.Boolean(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("annulled", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("date", name="pk_days"),
    )
    op.create_table(
        "events",
        sa.Column("id", ID, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "invitations",
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("uses_left", sa.Integer(), nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.Column("expires_ms", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("code", name="pk_invitations"),
    )
    op.create_table(
        "players",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("joined_ms", sa.BigInteger(), nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("name_key", name="uq_players_name_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rooms",
        sa.Column("id", ID, nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.Column("active_ms", sa.BigInteger(), nullable=False),
        sa.Column("key_hash", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_rooms"),
        sa.UniqueConstraint("code", name="uq_rooms_code"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "secrets",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_secrets"),
    )
    op.create_table(
        "tallies",
        sa.Column("league", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("bucket", sa.BigInteger(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("league", "variant", "period", "bucket", name="pk_tallies"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "club_members",
        sa.Column("id", ID, nullable=False),
        sa.Column("group_id", ID, nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["clubs.id"], name="fk_club_members_group_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_club_members_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_club_members"),
        sa.UniqueConstraint("group_id", "player_id", name="uq_club_members_group_id_player_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_club_members_player", "club_members", ["player_id"])

    op.create_table(
        "link_codes",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("expires_ms", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_link_codes_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("hash", name="pk_link_codes"),
        sa.UniqueConstraint("player_id", name="uq_link_codes_player_id"),
    )
    op.create_table(
        "races",
        sa.Column("id", ID, nullable=False),
        sa.Column("room_id", ID, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("starts_ms", sa.BigInteger(), nullable=False),
        sa.Column("ends_ms", sa.BigInteger(), nullable=False),
        sa.Column("winning_game", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], name="fk_races_room_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_races"),
        sa.UniqueConstraint("room_id", "round", name="uq_races_room_id_round"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "room_members",
        sa.Column("id", ID, nullable=False),
        sa.Column("group_id", ID, nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.ForeignKeyConstraint(["group_id"], ["rooms.id"], name="fk_room_members_group_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_room_members_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_room_members"),
        sa.UniqueConstraint("group_id", "player_id", name="uq_room_members_group_id_player_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_room_members_player", "room_members", ["player_id"])

    op.create_table(
        "standings",
        sa.Column("player_id", ID, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("league", sa.Text(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("played", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_standings_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "variant", "period", name="pk_standings"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_standings_order", "standings", ["league", "variant", "period", "score", "player_id"])

    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("issued_ms", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_tokens_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("hash", name="pk_tokens"),
    )
    op.create_index("ix_tokens_player", "tokens", ["player_id"])

    op.create_table(
        "games",
        sa.Column("id", ID, nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("undo", sa.Text(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("par", sa.Integer(), nullable=True),
        sa.Column("daily_id", ID, nullable=True),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("race_id", ID, nullable=True),
        sa.Column("key_hash", sa.Text(), nullable=True),
        sa.Column("started_ms", sa.BigInteger(), nullable=False),
        sa.Column("closes_ms", sa.BigInteger(), nullable=True),
        sa.Column("status", sa.Text(), nullable=True),
        sa.Column("moves", sa.Integer(), nullable=True),
        sa.Column("home", sa.Integer(), nullable=True),
        sa.Column("time_ms", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["daily_id"], ["dailies.id"], name="fk_games_daily_id"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_games_player_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["race_id"], ["races.id"], name="fk_games_race_id"),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_games_closing",
        "games",
        ["closes_ms", "daily_id", "player_id"],
        sqlite_where=sa.text("status IS NULL"),
        postgresql_where=sa.text("status IS NULL"),
    )
    op.create_index("ix_games_player", "games", ["player_id", "started_ms"])
    op.create_index(
        "ix_games_race",
        "games",
        ["race_id"],
        sqlite_where=sa.text("race_id IS NOT NULL"),
        postgresql_where=sa.text("race_id IS NOT NULL"),
    )
    op.create_index(
        "uq_games_attempt",
        "games",
        ["player_id", "daily_id"],
        unique=True,
        sqlite_where=sa.text("ranked"),
        postgresql_where=sa.text("ranked"),
    )

    op.create_table(
        "moves",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.Column("at_ms", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_moves_game_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "version", name="pk_moves"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "results",
        sa.Column("player_id", ID, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("league", sa.Text(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("game_id", ID, nullable=False),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.Column("flag", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_results_game_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_results_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", "variant", "period", name="pk_results"),
        sa.UniqueConstraint("game_id", name="uq_results_game_id"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_results_flagged",
        "results",
        ["period"],
        sqlite_where=sa.text("flag IS NOT NULL"),
        postgresql_where=sa.text("flag IS NOT NULL"),
    )
    op.create_index("ix_results_order", "results", ["league", "variant", "period", "score", "player_id"])

    op.create_table(
        "reviews",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("review", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_reviews_game_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", name="pk_reviews"),
    )
