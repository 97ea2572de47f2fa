"""Drafts the migration from the newest schema to db/tables.py: .venv/bin/python scripts/new_migration.py "Why"."""

import sys

from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from fairdeal_server.db.schema import head
from fairdeal_server.paths import migrations_dir


def draft(message: str) -> None:
    config = Config()
    config.set_main_option("script_location", str(migrations_dir()))
    with create_engine("sqlite://").begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        command.revision(config, message, autogenerate=True, rev_id=f"{int(head() or 0) + 1:04}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    draft(sys.argv[1])
