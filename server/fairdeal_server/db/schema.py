"""Brings a database to this program's schema, in one transaction, or refuses it untouched."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from fairdeal_server.db.database import WRITE_LOCK, Database, StoreError, translated_errors
from fairdeal_server.paths import migrations_dir


def migrate(
    database: Database, migrations: Path | None = None, *, before_upgrade: Callable[[str], None] | None = None
) -> str | None:
    """Runs the migrations that the database lacks, and returns the revision that it had.

    If it has an older schema, `before_upgrade` is first called with that revision. Nobody can write meanwhile.
    """
    folder = migrations or migrations_dir()
    database.create_if_missing()
    with translated_errors(), database.engine.connect() as connection:
        # Its settings differ from the other connections', so it must not return to the pool.
        connection.detach()
        found = _checked_revision(connection, folder)
        if database.file:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if found == _revisions(folder)[0]:
            return found
        if database.file:
            # With the keys on, a batch migration that rebuilds a table would delete its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            # Nodes that start together take turns, and the later ones find nothing left to do.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")  # a dump may take long
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
        found = _checked_revision(connection, folder)
        if before_upgrade and found and found != _revisions(folder)[0]:
            before_upgrade(found)
        run_migrations(connection, folder)
        if database.file and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise StoreError("The migration would leave rows without their parents, so it was not applied")
        connection.commit()
    return found


def run_migrations(connection: Connection, folder: Path | None = None) -> None:
    """Migrates inside the caller's transaction. SQLite needs the preparations of `migrate` too."""
    config = _config(folder or migrations_dir())
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def revision(connection: Connection) -> str | None:
    """Returns the database's schema version, or None if it has no schema. Raises `StoreError` for a newer one."""
    return _checked_revision(connection, migrations_dir())


def head() -> str:
    return _revisions(migrations_dir())[0]


def _config(folder: Path) -> Config:
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


@cache  # Alembic runs every migration's file to find them
def _revisions(folder: Path) -> tuple[str, ...]:
    """Returns every revision, newest first."""
    return tuple(script.revision for script in ScriptDirectory.from_config(_config(folder)).walk_revisions())


def _checked_revision(connection: Connection, folder: Path) -> str | None:
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in _revisions(folder):
        raise StoreError(f"It was written by a newer Fairdeal (schema {found}) and is left as it is. Upgrade Fairdeal")
    return found
