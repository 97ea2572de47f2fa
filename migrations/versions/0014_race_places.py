"""A race's round keeps its table, and a room knows which of its members are here"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

_Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

_STAMP_MEMBERS = "UPDATE room_members SET seen_ms = (SELECT active_ms FROM rooms WHERE rooms.id = group_id)"
# Whoever is out of a room whose round is still on has left before its end. Of earlier rounds that isn't known.
_NOTE_LEAVERS = """
INSERT INTO race_places (race_id, player_id, stopped)
SELECT DISTINCT games.race_id, games.player_id, 'left' FROM games JOIN races ON races.id = games.race_id
WHERE games.contest = 'race'
  AND games.race_id IN (SELECT race_id FROM games WHERE status IS NULL AND contest = 'race')
  AND NOT EXISTS (SELECT 1 FROM room_members WHERE group_id = races.room_id AND player_id = games.player_id)
"""


def upgrade() -> None:
    op.add_column("races", sa.Column("decided_by", sa.Text(), nullable=True))
    op.add_column("room_members", sa.Column("seen_ms", sa.BigInteger(), nullable=True))
    op.create_table(
        "race_places",
        sa.Column("race_id", _Id, nullable=False),
        sa.Column("player_id", _Id, nullable=False),
        sa.Column("stopped", sa.Text(), nullable=True),
        sa.Column("rank", sa.Integer(), nullable=True),
        sa.Column("points", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["race_id"], ["races.id"], name="fk_race_places_race_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_race_places_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("race_id", "player_id", name="pk_race_places"),
    )
    op.create_index("ix_race_places_player", "race_places", ["player_id"])
    op.execute(_STAMP_MEMBERS)
    op.execute(_NOTE_LEAVERS)
