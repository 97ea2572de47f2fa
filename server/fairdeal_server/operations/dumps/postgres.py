"""Backing up and restoring a PostgreSQL database, through its own tools.

psycopg is imported only where it is used, as it takes memory that a server on SQLite may be short of.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import IO, TYPE_CHECKING, Any

from sqlalchemy import Connection, inspect

from fairdeal_server.db import schema
from fairdeal_server.db.database import POSTGRES_SESSION, Database, StoreError, first_line
from fairdeal_server.db.tables import metadata
from fairdeal_server.operations.dumps.files import BadBackup

if TYPE_CHECKING:
    from psycopg import Cursor

_OUR_TABLES = {"alembic_version", *metadata.tables}
_FORMER_TABLES = {"dailies", "tournament_deals"}  # A database that is replaced may have an older schema.
_REVISION = re.compile(r"^COPY \S*alembic_version .*\n(\w+)$", re.MULTILINE)
_SETTING = re.compile(rb"SET (\w+) = ")
_END_OF_ROWS = b"\\."


class UnfitTool(StoreError):
    """One of PostgreSQL's programs is missing or too old. The message names no path and no address."""


def dump(database: Database, draft: Path, stop: Event | None = None) -> None:
    with database.reading() as connection:
        tables = set(inspect(connection).get_table_names())
        if schema.revision(connection) == schema.head():  # an older schema may have tables that this one lacks
            tables &= _OUR_TABLES
        server_version = int(connection.exec_driver_sql("SHOW server_version_num").scalar_one()) // 10_000
    address, environment = connection_of(database)
    chosen = [f'--table="{name}"' for name in sorted(tables)]
    options = ["--format=custom", "--no-password", "--lock-wait-timeout=60s", f"--file={draft}"]
    if complaint := _run([_tool("pg_dump"), *options, *chosen, address], stop, environment=environment):
        _check_dump_version(server_version)
        raise StoreError(complaint)


def check(file: Path, stop: Event | None = None) -> None:
    _unpack(file, subprocess.DEVNULL, stop)  # reads every block, where a listing would read only the first
    with tempfile.TemporaryFile() as script:
        _unpack(file, script, stop, "--table=alembic_version", "--table=secrets")
        script.seek(0)
        text = script.read().decode(errors="replace")
    if not (found := _REVISION.search(text)) or not re.search(r"^CREATE TABLE \S*secrets ", text, re.MULTILINE):
        raise BadBackup("is a PostgreSQL dump, but not of Fairdeal's database")
    if found[1] > (schema.head() or ""):  # revisions are numbered
        raise BadBackup("was made by a newer Fairdeal. Upgrade Fairdeal first")


def has_data(database: Database) -> bool:
    with database.reading() as connection:
        tables = set(inspect(connection).get_table_names())
    if tables and not {"alembic_version", "moves"} <= tables:
        raise StoreError("It holds tables that aren't Fairdeal's. Give Fairdeal a database of its own")
    return bool(tables)


@contextmanager
def loaded(backup: Path, database: Database) -> Iterator[Connection]:
    """Replaces the tables with the backup's, migrates them, and gives the transaction, for the caller to amend.

    It commits when the block ends, so a restore that fails or is killed changes nothing.
    """
    with database.writing() as connection:
        replace_tables(backup, connection)
        schema.run_migrations(connection)
        yield connection


def replace_tables(backup: Path, connection: Connection) -> None:
    """Replaces the tables with the backup's, at its own schema, inside the caller's transaction."""
    import psycopg

    known_settings = set(connection.exec_driver_sql("SELECT lower(name) FROM pg_settings").scalars())
    connection.exec_driver_sql(f"DROP TABLE IF EXISTS {', '.join(sorted(_OUR_TABLES | _FORMER_TABLES))} CASCADE")
    driver: Any = connection.connection.driver_connection
    try:
        with _script_of(backup) as script, driver.cursor() as cursor:
            _run_script(script, cursor, known_settings)
            # The script changes the session's settings, and empties its search path.
            cursor.execute(f"RESET ALL; {POSTGRES_SESSION}")
            # A dump names its schema. If the URL's search path lacks that one, a server would find no tables.
            cursor.execute("SELECT FROM alembic_version")
            cursor.execute(f"ANALYZE {', '.join(_OUR_TABLES.intersection(inspect(connection).get_table_names()))}")
    except psycopg.Error as error:
        raise StoreError(f"The restore failed and changed nothing. {_explained(first_line(error))}") from None


def connection_of(database: Database) -> tuple[str, dict[str, str]]:
    """Returns a tool's argument and environment.

    Anyone on the machine can read a command line, so no password goes there.
    """
    from psycopg.conninfo import make_conninfo

    given = database.libpq_parameters()
    password = given.pop("password", None)
    for name in ("sslpassword", "application_name"):
        given.pop(name, None)
    environment = {**os.environ, "PGPASSWORD": str(password)} if password else dict(os.environ)
    return f"--dbname={make_conninfo('', **given)}", environment


@contextmanager
def _script_of(backup: Path) -> Iterator[IO[bytes]]:
    options = ("--clean", "--if-exists", "--no-owner", "--no-acl", "--no-tablespaces")
    command = [_tool("pg_restore"), "--file=-", *options, str(backup.absolute())]
    nothing = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nothing, stdout=subprocess.PIPE, stderr=nothing) as pg_restore:
        assert pg_restore.stdout
        yield pg_restore.stdout
    if pg_restore.returncode:
        raise StoreError("The restore failed and changed nothing. The backup can't be read to its end")


def _run_script(script: IO[bytes], cursor: "Cursor[Any]", known_settings: set[str]) -> None:
    """Runs what pg_restore has written: SQL, in which the rows of each COPY follow it, up to a line of their own."""
    statements: list[bytes] = []
    for line in script:
        if line.startswith(b"COPY "):
            cursor.execute(b"".join(statements))
            statements.clear()
            with cursor.copy(line) as copy:
                for row in script:
                    if row.rstrip() == _END_OF_ROWS:
                        break
                    copy.write(row)
        elif not _is_left_out(line, known_settings):
            statements.append(line)
    cursor.execute(b"".join(statements))


def _is_left_out(line: bytes, known_settings: set[str]) -> bool:
    """Returns true for a line that is meant for psql, and for a setting that only a newer PostgreSQL knows."""
    if setting := _SETTING.match(line):
        return setting[1].decode().lower() not in known_settings
    return line.startswith((b"\\restrict ", b"\\unrestrict "))


def _explained(said: str) -> str:
    if "alembic_version" in said or "schema" in said:
        return f"{said}. A backup restores into the schema that it was made from, which must be on the search_path"
    return said


def _unpack(file: Path, script: IO[bytes] | int, stop: Event | None, *options: str) -> None:
    if complaint := _run([_tool("pg_restore"), "--file=-", *options, str(file.absolute())], stop, output=script):
        raise BadBackup(f"is damaged, or needs a newer pg_restore. {complaint}")


def _run(
    command: list[str],
    stop: Event | None,
    *,
    output: IO[bytes] | int = subprocess.DEVNULL,
    environment: Mapping[str, str] | None = None,
) -> str | None:
    """Runs a tool until it ends or `stop` is set. Returns its complaint if it has failed."""
    nothing, pipe = subprocess.DEVNULL, subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdin=nothing, stdout=output, stderr=pipe) as tool:
        try:
            while not (stop and stop.is_set()):
                with suppress(subprocess.TimeoutExpired):
                    _, errors = tool.communicate(timeout=0.1)
                    break
            else:
                raise StoreError("It was interrupted")
        finally:
            tool.kill()
    if tool.returncode == 0:
        return None
    said = " ".join(errors.decode(errors="replace").split())[:500]
    return said or f"{Path(command[0]).name} ended with status {tool.returncode}"


def _tool(name: str) -> str:
    if not (found := shutil.which(name)):
        raise UnfitTool(f"This needs PostgreSQL's {name}, which isn't on PATH. Debian has it in postgresql-client")
    return found


def _check_dump_version(server_version: int) -> None:
    said = subprocess.run([_tool("pg_dump"), "--version"], stdin=subprocess.DEVNULL, capture_output=True).stdout
    found = re.search(rb"\d+", said)
    if found and int(found[0]) < server_version:
        raise UnfitTool(
            f"The database is PostgreSQL {server_version}, and pg_dump is only of version {int(found[0])}. "
            f"Install a newer one. Debian has it in postgresql-client-{server_version}"
        )
