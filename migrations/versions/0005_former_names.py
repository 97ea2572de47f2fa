"""Players keep their former names, and are reminded only once to secure their account"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("players", sa.Column("reminded", sa.Boolean(), nullable=True))
    op.create_table(
        "former_names",
        sa.Column("id", _Id, nullable=False),
        sa.Column("player_id", _Id, nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("chosen_ms", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_former_names_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_former_names"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_former_names_name", "former_names", ["name_key"])
    op.create_index("ix_former_names_player", "former_names", ["player_id"])
