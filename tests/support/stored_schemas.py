"""The databases that released versions wrote: each one's SQL, and beside it what its server answered."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import MetaData, select, text

from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.paths import migrations_dir

FOLDER = Path(__file__).parents[1] / "data/schemas"
PASSWORD = "only for this fixture"


def revisions():
    return sorted(path.stem for path in FOLDER.glob("*.sql"))


def expectations(revision):
    """The fixture's own facts, and its requests with their replies."""
    facts, *answers = map(json.loads, (FOLDER / f"{revision}.jsonl").read_text().splitlines())
    return facts, answers


def install(revision, data_dir, postgres_url=""):
    """Leaves the fixture in the data folder, and in PostgreSQL if that is named, still at its own revision."""
    data_dir.mkdir()
    with closing(sqlite3.connect(data_dir / "fairdeal.db")) as connection:
        connection.execute("PRAGMA synchronous=OFF")
        connection.executescript((FOLDER / f"{revision}.sql").read_text(encoding="utf-8"))
    if not postgres_url:
        return
    migrations = shutil.copytree(migrations_dir(), data_dir / "migrations")
    for script in migrations.glob("versions/*.py"):
        if script.name.partition("_")[0] > revision:
            script.unlink()
    source, target = (Database(database_url(url, data_dir)) for url in ("", postgres_url))
    with closing(source), closing(target):
        schema.migrate(target, migrations)
        with source.reading() as old, target.writing() as new:
            _copy(old, new)


def _copy(old, new):
    tables = MetaData()
    tables.reflect(new, only=lambda name, _: name != "alembic_version")
    for table in tables.sorted_tables:
        if rows := old.execute(select(table)).mappings().all():
            new.execute(table.insert(), list(map(dict, rows)))
            if "id" in table.c and table.c.id.type.python_type is int:
                new.execute(text(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"))
