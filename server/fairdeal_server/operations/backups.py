"""When a backup may be written or restored, and when an installation may move."""

from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from fairdeal_protocol import ErrorCode
from fairdeal_server.clock import to_datetime
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import backup_times, schema, server_lock
from fairdeal_server.db.database import Database, StoreError, database_url
from fairdeal_server.operations.dumps import postgres, sqlite
from fairdeal_server.operations.dumps.files import BadBackup, Kind, drafted, kind_of
from fairdeal_server.operations.transfer import transfer

WHAT_A_RESTORE_UNDOES = (
    "All that happened after the backup is undone, bans and deletions too: banned players can play again, deleted "
    "accounts are back, and older passwords and sign-ins work. Repeat the bans and deletions that should hold."
)
_OTHER_KIND = {
    Kind.SQLITE: "is a backup of a SQLite database. Restore it into a --data-dir, and then run `move-to-postgres`",
    Kind.POSTGRES: "is a backup of a PostgreSQL database. Name one to restore it into, with --database",
}


def back_up(database: Database, place: Path, now: int, *, force: bool) -> Path:
    """`place` is the file, or a folder for a file that is named by the time. Gives the file."""
    revision = server_lock.installed_revision(database)
    if place.is_dir():
        place /= f"fairdeal-{_stamp(now)}.{'db' if database.file else 'dump'}"
    _check_is_free(database, place, force)
    try:
        with drafted(place.resolve()) as draft:
            (sqlite if database.file else postgres).dump(database, draft)
            (sqlite if database.file else postgres).check(draft)
    except OSError as error:
        raise _refusal(f"Can't write {place}: {error.strerror}") from None
    except (BadBackup, StoreError) as error:
        reason = f"The copy {error}" if isinstance(error, BadBackup) else error
        raise _refusal(f"No backup of {database} was written to {place}. {reason}") from None
    if revision == schema.head():
        # A backup matters most when the database can't be written to.
        with suppress(StoreError), database.writing() as connection:
            backup_times.note(connection, now)
            record(connection, Actor(None, now), "made a backup")
    return place


def restore(database: Database, backup: Path, now: int, *, force: bool) -> Path | None:
    """Gives the place where a SQLite database that was replaced now lies."""
    file = database.file
    if file and file.exists() and backup.exists() and backup.samefile(file):
        raise _refusal(f"{backup} is the database itself")
    _check_backup(backup, Kind.SQLITE if file else Kind.POSTGRES)
    with server_lock.without_servers(database):
        has_data = sqlite.has_data(file) if file else postgres.has_data(database)
        if has_data and not force:
            raise _refusal(f"{database} holds data already. To replace it with the backup, add --force")
        if not file:
            postgres.load(backup, database)
            aside = None
        else:
            aside = _unused(f"{file.resolve()}.replaced-{_stamp(now)}") if has_data else None
            sqlite.load(backup, file, aside)
    _log_afterwards(database, now, "restored a backup, which undid all that came after it")
    return aside


def move_to_postgres(
    source: Database, url: str, data_dir: Path, now: int, report: Callable[[str, int, int], None]
) -> dict[str, int]:
    """Gives the number of rows in each table."""
    if not source.file:
        raise _refusal(f"{source} is on PostgreSQL already. Name the SQLite file to move, with --database")
    try:
        target = server_lock.visit(database_url(url, data_dir))
    except StoreError as error:
        raise _refusal(str(error)) from None
    if target.file:
        raise _refusal("The place to move to is a PostgreSQL database, such as postgresql://user@host/name")
    server_lock.check_is_current(source)
    with closing(target), server_lock.without_servers(source), source.reading() as snapshot:
        try:
            with server_lock.without_servers(target):
                sizes = transfer(snapshot, target, report)
        except StoreError as error:
            raise _refusal(f"Can't move into {target}. {error}") from None
        _log_afterwards(target, now, "moved the database to PostgreSQL")
    return sizes


def _log_afterwards(database: Database, now: int, action: str) -> None:
    """The deed is done, and stays so if it can't be logged, as in a backup from before there was a log."""
    with suppress(StoreError):
        if server_lock.installed_revision(database) == schema.head():
            with database.writing() as connection:
                record(connection, Actor(None, now), action)


def _refusal(message: str) -> Refusal:
    return Refusal(ErrorCode.BAD_REQUEST, message)


def _check_is_free(database: Database, place: Path, force: bool) -> None:
    if file := database.file:
        in_use = [Path(f"{file.resolve()}{suffix}") for suffix in ("", ".lock", *sqlite.SIDE_FILES)]
        if place.resolve() in in_use:
            raise _refusal(f"{place} is part of the database itself. Name another file")
    if place.exists() and not place.is_file():
        raise _refusal(f"{place} isn't a plain file")
    if place.exists() and place.stat().st_size and not force:
        raise _refusal(f"{place} exists already. Name another file or a folder, or replace it with --force")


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


def _stamp(now: int) -> str:
    return f"{to_datetime(now):%Y-%m-%d-%H%M%S}"


def _unused(name: str) -> Path:
    return next(path for n in count() if not (path := Path(f"{name}-{n}" if n else name)).exists())
