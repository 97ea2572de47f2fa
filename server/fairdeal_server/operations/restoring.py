"""Puts a backup in the place of a stopped server's database."""

from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.hooks import Hooks
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import schema, server_lock
from fairdeal_server.db.database import Database, StoreError, database_url, translated_errors
from fairdeal_server.operations import carrying_over, kept_copies
from fairdeal_server.operations.backups import write_checked_copy
from fairdeal_server.operations.carrying_over import CarriedOver, Replaced
from fairdeal_server.operations.dumps import postgres, sqlite
from fairdeal_server.operations.dumps.files import BadBackup, Kind, kind_of
from fairdeal_server.operations.kept_copies import KeptCopies, installation_id
from fairdeal_server.settings import Settings

_OTHER_KIND = {
    Kind.SQLITE: "is a backup of a SQLite database. Restore it into a --data-dir, and then run `move-to-postgres`",
    Kind.POSTGRES: "is a backup of a PostgreSQL database. Name one to restore it into, with --database",
}


class Restored(NamedTuple):
    replaced_copy: Path | None  # where the database that was there is kept
    carried_over: CarriedOver


def restore(
    database: Database, backup: Path, settings: Settings, hooks: Hooks, now: int, *, force: bool, as_it_was: bool
) -> Restored:
    """Replaces the database in one step, so an interruption leaves either the old one or the whole of the new.

    `as_it_was` leaves the backup's accounts, invitations and keys alone, whatever has been revoked since.
    """
    file = database.file
    if file and file.exists() and backup.exists() and backup.samefile(file):
        raise _refusal(f"{backup} is the database itself")
    _check_backup(backup, Kind.SQLITE if file else Kind.POSTGRES)
    with server_lock.without_servers(database):
        has_data = sqlite.has_data(file) if file else postgres.has_data(database)
        if has_data and not force:
            raise _refusal(f"{database} holds data already. To replace it with the backup, add --force")
        replaced = _read_replaced(database) if has_data else None
        if file:
            copy = kept_copies.file_for_replaced(file, now) if has_data else None
            loading = sqlite.loaded(backup, database, copy)
        else:
            copy = _dump_replaced(database, settings, now) if has_data else None
            loading = postgres.loaded(backup, database)
        with loading as connection:
            carried_over = carrying_over.amend(connection, hooks, replaced, now, as_it_was=as_it_was)
        if file:
            kept_copies.prune_beside(file)
    return Restored(copy, carried_over)


def _read_replaced(database: Database) -> Replaced | None:
    """Returns None if the database can't be read, which is often the reason for a restore. It is left as it is."""
    with suppress(StoreError):
        if server_lock.installed_revision(database) != schema.head():
            return _read_after_migrating(database)
        with database.reading() as connection:
            return carrying_over.read_replaced(connection)
    return None


def _read_after_migrating(database: Database) -> Replaced:
    if not database.file:
        with translated_errors(), database.engine.connect() as connection:
            connection.begin()  # and never commit
            schema.run_migrations(connection)
            return carrying_over.read_replaced(connection)
    with TemporaryDirectory(dir=database.file.parent, prefix=".replaced.", suffix=".partial") as folder:
        url = database_url(None, Path(folder))
        sqlite.dump(database, Path(str(url.database)))
        with closing(Database(url)) as copy:
            schema.migrate(copy)
            with copy.reading() as connection:
                return carrying_over.read_replaced(connection)


def _dump_replaced(database: Database, settings: Settings, now: int) -> Path:
    try:
        with database.reading() as connection:
            copies = KeptCopies(database, settings, installation_id(connection))
        copies.make_folder()
        copy = copies.file_for_replaced_dump(now)
        write_checked_copy(database, copy)
    except (OSError, StoreError) as error:
        raise _refusal(
            f"Nothing was restored, as the present data couldn't be saved first. {error}. "
            "Or restore into an empty database"
        ) from None
    return copy


def _check_backup(backup: Path, wanted: Kind) -> None:
    try:
        if backup.exists() and not backup.is_file():
            raise BadBackup("isn't a plain file")
        if (kind := kind_of(backup)) is not wanted:
            raise BadBackup(_OTHER_KIND[kind])
        (sqlite if kind is Kind.SQLITE else postgres).check(backup)
    except OSError as error:
        raise _refusal(f"Can't read {backup}: {error.strerror}") from None
    except BadBackup as error:
        raise _refusal(f"Nothing was restored: {backup} {error}") from None


def _refusal(message: str) -> Refusal:
    return Refusal(ErrorCode.BAD_REQUEST, message)
