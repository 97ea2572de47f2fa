"""When a backup may be written, and when an installation may move."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Event

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.organiser_log import Actor, record
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.db import backup_times, schema, server_lock
from fairdeal_server.db.database import Database, StoreError, database_url
from fairdeal_server.operations import kept_copies
from fairdeal_server.operations.dumps import postgres, sqlite
from fairdeal_server.operations.dumps.files import BadBackup, drafted
from fairdeal_server.operations.transfer import transfer


def back_up(database: Database, place: Path, now: int, *, force: bool) -> Path:
    """Writes a backup, and returns its file. `place` is the file, or a folder for a file that is named by the time."""
    revision = server_lock.installed_revision(database)
    if place.is_dir():
        place /= f"fairdeal-{kept_copies.stamp(now)}{kept_copies.suffix(database)}"
    _check_is_free(database, place, force)
    try:
        write_checked_copy(database, place)
    except OSError as error:
        raise _refusal(f"Can't write {place}: {error.strerror}") from None
    except StoreError as error:
        raise _refusal(f"No backup of {database} was written to {place}. {error}") from None
    if revision == schema.head():
        # A backup matters most when the database can't be written to.
        with suppress(StoreError), database.writing() as connection:
            backup_times.note(connection, now)
            record(connection, Actor(None, now), "made a backup")
    return place


def write_checked_copy(database: Database, file: Path, stop: Event | None = None) -> None:
    """Copies the database beside its writers. The file appears only once the copy has been read back whole.

    Raises `OSError` or `StoreError`, the latter also soon after `stop` is set.
    """
    dumps = sqlite if database.file else postgres
    with drafted(file.resolve()) as draft:
        dumps.dump(database, draft, stop)
        try:
            dumps.check(draft, stop)
        except BadBackup as error:
            raise StoreError(f"The copy {error}") from None


def move_to_postgres(
    source: Database, url: str, data_dir: Path, now: int, report: Callable[[str, int, int], None]
) -> dict[str, int]:
    """Returns the number of rows in each table."""
    if not source.file:
        raise _refusal(f"{source} is on PostgreSQL already. Name the SQLite file to move, with --database")
    try:
        target = server_lock.for_command(database_url(url, data_dir))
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
        with suppress(StoreError), target.writing() as connection:  # the move stands, even if it can't be logged
            record(connection, Actor(None, now), "moved the database to PostgreSQL")
    return sizes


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
