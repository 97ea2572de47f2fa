"""Backing up and restoring a PostgreSQL database, through its own tools."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO

from psycopg.conninfo import make_conninfo
from sqlalchemy import inspect

from fairdeal_server.db import schema
from fairdeal_server.db.database import POSTGRES_SESSION, Database, StoreError
from fairdeal_server.db.locks import WRITE_LOCK
from fairdeal_server.db.tables import metadata
from fairdeal_server.operations.dumps.files import BadBackup

_OUR_TABLES = {"alembic_version", *metadata.tables}
_REVISION = re.compile(r"^COPY \S*alembic_version .*\n(\w+)$", re.MULTILINE)
_SETTING = re.compile(rb"SET (\w+) = ")
_FIRST_STATEMENT = (b"ALTER ", b"CREATE ", b"DROP ")
# A dump names its schema. If the URL's search path lacks that one, the server would find no tables, and start afresh.
_CLOSING = b"RESET search_path; SELECT FROM alembic_version; COMMIT;\n"


def dump(database: Database, draft: Path) -> None:
    with database.reading() as connection:
        tables = set(inspect(connection).get_table_names())
        if schema.revision(connection) == schema.head():  # an older schema may have tables that this one lacks
            tables &= _OUR_TABLES
    address, environment = connection_of(database)
    chosen = [f'--table="{name}"' for name in sorted(tables)]
    command = [_tool("pg_dump"), "--format=custom", "--no-password", f"--file={draft}", *chosen, address]
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        raise StoreError(_said(done.stderr))


def check(file: Path) -> None:
    _unpack(file, subprocess.DEVNULL)  # reads every block, where a listing would read only the first
    with tempfile.TemporaryFile() as script:
        _unpack(file, script, "--table=alembic_version", "--table=secrets")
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


def load(backup: Path, database: Database) -> None:
    """In one transaction. Its COMMIT is sent last, so a restore that fails or is killed changes nothing."""
    address, environment = connection_of(database)
    with database.reading() as connection:
        known_settings = set(connection.exec_driver_sql("SELECT lower(name) FROM pg_settings").scalars())
    opening = (
        f"SET client_min_messages = error; {POSTGRES_SESSION}; BEGIN; SELECT pg_advisory_xact_lock({WRITE_LOCK});"
        f" DROP TABLE IF EXISTS {', '.join(sorted(_OUR_TABLES))} CASCADE;\n"
    )
    command = [_tool("psql"), "--no-psqlrc", "--no-password", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse", address]
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=errors
        ) as psql:
            assert psql.stdin
            is_sent = False
            with suppress(BadBackup, BrokenPipeError):  # psql has stopped, and says why
                psql.stdin.write(opening.encode())
                _send_script(backup, psql.stdin, known_settings)
                psql.stdin.write(_CLOSING)
                psql.stdin.close()
                is_sent = True
            with suppress(BrokenPipeError):
                psql.stdin.close()
        errors.seek(0)
        if psql.returncode or not is_sent:
            raise StoreError(f"The restore failed and changed nothing. {_explained(_said(errors.read()))}")
    with database.engine.begin() as connection:
        connection.exec_driver_sql("ANALYZE")


def connection_of(database: Database) -> tuple[str, dict[str, str]]:
    """A tool's argument and environment. Anyone on the machine can read a command line, so no password goes there."""
    given = database.libpq_parameters()
    password = given.pop("password", None)
    for name in ("sslpassword", "application_name"):
        given.pop(name, None)
    environment = {**os.environ, "PGPASSWORD": str(password)} if password else dict(os.environ)
    return f"--dbname={make_conninfo('', **given)}", environment


def _send_script(backup: Path, psql: IO[bytes], known_settings: set[str]) -> None:
    """A pg_restore that is newer than the database begins with settings that it doesn't know. Those are left out."""
    options = ("--clean", "--if-exists", "--no-owner", "--no-acl", "--no-tablespaces")
    command = [_tool("pg_restore"), "--file=-", *options, str(backup.absolute())]
    pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(command, stdin=nothing, stdout=pipe, stderr=nothing) as script:
        assert script.stdout
        for line in script.stdout:
            if not (setting := _SETTING.match(line)) or setting[1].decode().lower() in known_settings:
                psql.write(line)
            if line.startswith(_FIRST_STATEMENT):
                break
        shutil.copyfileobj(script.stdout, psql)
    if script.returncode:
        raise BadBackup("can't be read to its end")


def _explained(said: str) -> str:
    if "alembic_version" in said or "schema" in said:
        return f"{said}. A backup restores into the schema that it was made from, which must be on the search_path"
    return said


def _unpack(file: Path, script: IO[bytes] | int, *options: str) -> None:
    command = [_tool("pg_restore"), "--file=-", *options, str(file.absolute())]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=script, stderr=subprocess.PIPE)
    if done.returncode:
        raise BadBackup(f"is damaged, or needs a newer pg_restore. {_said(done.stderr)}")


def _tool(name: str) -> str:
    if not (found := shutil.which(name)):
        raise StoreError(f"This needs PostgreSQL's {name}, which isn't on PATH. Debian has it in postgresql-client")
    return found


def _said(errors: bytes) -> str:
    return " ".join(errors.decode(errors="replace").split())[:500]
