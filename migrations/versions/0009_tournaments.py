"""Tournaments and challenges, and a game that says itself whether it was voided"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", ID, nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("maker_id", ID, nullable=True),
        sa.Column("is_challenge", sa.Boolean(), nullable=False),
        sa.Column("opponent_id", ID, nullable=True),
        sa.Column("club_id", ID, nullable=True),
        sa.Column("difficulty", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("undo", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("cancelled", sa.Boolean(), nullable=False),
        sa.Column("created_ms", sa.BigInteger(), nullable=False),
        sa.Column("planned_ms", sa.BigInteger(), nullable=True),
        sa.Column("starts_ms", sa.BigInteger(), nullable=True),
        sa.Column("ends_ms", sa.BigInteger(), nullable=True),
        sa.Column("weekly_zone", sa.Text(), nullable=True),
        sa.Column("first_planned_ms", sa.BigInteger(), nullable=True),
        sa.Column("previous_id", sa.BigInteger(), nullable=True),
        sa.Column("key_hash", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_tournaments_club_id", ondelete="SET NULL"),
        sa.ForeignKeyConstraint(["maker_id"], ["players.id"], name="fk_tournaments_maker_id", ondelete="SET NULL"),
        sa.ForeignKeyConstraint(
            ["opponent_id"], ["players.id"], name="fk_tournaments_opponent_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tournaments"),
        sa.UniqueConstraint("code", name="uq_tournaments_code"),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("tournaments") as batch_op:
        batch_op.create_index("ix_tournaments_club", ["club_id", "state"])
        batch_op.create_index("ix_tournaments_maker", ["maker_id", "state"])
        batch_op.create_index("ix_tournaments_opponent", ["opponent_id", "state"])
        batch_op.create_index("ix_tournaments_previous", ["previous_id"])
        batch_op.create_index("ix_tournaments_state", ["state", "ends_ms"])

    op.create_table(
        "tournament_deals",
        sa.Column("id", ID, nullable=False),
        sa.Column("tournament_id", ID, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.Column("chosen_by", sa.Text(), nullable=True),
        sa.Column("candidate", sa.Integer(), nullable=True),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("par_proven", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_tournament_deals_tournament_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_tournament_deals"),
        sa.UniqueConstraint("tournament_id", "place", name="uq_tournament_deals_tournament_id_place"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tournament_entrants",
        sa.Column("tournament_id", ID, nullable=False),
        sa.Column("player_id", ID, nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("time_ms", sa.BigInteger(), nullable=False),
        sa.Column("finished", sa.Integer(), nullable=False),
        sa.Column("games", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_tournament_entrants_player_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="fk_tournament_entrants_tournament_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("tournament_id", "player_id", name="pk_tournament_entrants"),
    )
    with op.batch_alter_table("tournament_entrants") as batch_op:
        batch_op.create_index("ix_tournament_entrants_player", ["player_id", "tournament_id"])

    with op.batch_alter_table("games") as batch_op:
        batch_op.add_column(sa.Column("tournament_deal_id", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("voided", sa.Boolean(), nullable=True))
        batch_op.create_index(
            "ix_games_voided",
            ["id"],
            sqlite_where=sa.text("voided IS NOT NULL"),
            postgresql_where=sa.text("voided IS NOT NULL"),
        )
        batch_op.create_index(
            "uq_games_tournament_attempt",
            ["tournament_deal_id", "player_id"],
            unique=True,
            sqlite_where=sa.text("tournament_deal_id IS NOT NULL AND ranked"),
            postgresql_where=sa.text("tournament_deal_id IS NOT NULL AND ranked"),
        )

    with op.batch_alter_table("players") as batch_op:
        batch_op.add_column(sa.Column("refuses_challenges", sa.Boolean(), nullable=True))
    op.execute("UPDATE games SET voided = true WHERE id IN (SELECT game_id FROM results WHERE voided)")
