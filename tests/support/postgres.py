"""A scratch PostgreSQL on loopback, from the binaries of Debian's package or of any install on PATH."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg
from sqlalchemy import text

from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url

QUICK = ("fsync=off", "full_page_writes=off", "wal_level=minimal", "max_wal_senders=0", "shared_buffers=32MB")


def find_binaries() -> Path | None:
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    candidates = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True) + on_path
    return candidates[0].parent if candidates else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def locks_waited_for(database: Database) -> int:
    with database.reading() as connection:
        return int(connection.exec_driver_sql("SELECT count(*) FROM pg_locks WHERE NOT granted").scalar_one())


class Postgres:
    def __init__(self, *, durable: bool = False) -> None:
        self.binaries = find_binaries()
        self.folder = Path(tempfile.mkdtemp(prefix="fairdeal-postgres-"))
        self.port = free_port()
        self._durable = durable
        self._has_template = False
        self._databases: list[str] = []
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--username=fairdeal", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k ''"
        if not self._durable:
            options += "".join(f" -c {setting}" for setting in QUICK)
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self, mode: str = "fast") -> None:
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def close(self) -> None:
        if (self.folder / "data/postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://fairdeal@127.0.0.1:{self.port}/{name}"

    def execute(self, statement: str) -> None:
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, template: str = "template1") -> str:
        self._databases.append(name := f"fairdeal_{len(self._databases)}")
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def new_migrated_database(self) -> str:
        if not self._has_template:
            self.execute("CREATE DATABASE migrated")
            with closing(Database(database_url(self.url("migrated"), self.folder))) as template:
                schema.migrate(template)
            self._has_template = True
        return self.new_database(template="migrated")

    def drop_databases(self) -> None:
        while self._databases:
            self.execute(f"DROP DATABASE IF EXISTS {self._databases.pop()} WITH (FORCE)")

    def _run(self, program: str, *arguments: str | Path) -> None:
        assert self.binaries, "PostgreSQL is not installed"
        command = [self.binaries / program, *arguments, "--pgdata", self.folder / "data"]
        subprocess.run(command, check=True, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL)


def listeners(server):
    query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE '%LISTEN_fairdeal'"
    with server.database.reading() as connection:
        return connection.scalars(text(query)).all()
