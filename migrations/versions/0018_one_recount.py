"""An annulment's recount keeps its place as a change of rest days does"""

from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.execute("UPDATE days SET recounted_through = 0 WHERE recounting")
    op.drop_column("days", "recounting")
