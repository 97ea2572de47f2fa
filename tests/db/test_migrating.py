"""A migration that goes wrong must cost nothing."""

import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import inspect

from fairdeal_server.db import schema
from fairdeal_server.db.database import Database, database_url
from fairdeal_server.net.server import StartError
from fairdeal_server.paths import migrations_dir
from tests.support import stored_schemas
from tests.support.tables import board, winners

NEXT_MIGRATION = """
import os, signal
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {head!r}

def upgrade():
    op.create_table("novelties", sa.Column("id", sa.Integer))
    with op.batch_alter_table("players", recreate={recreate!r}) as players:
        players.add_column(sa.Column("motto", sa.Text))
    {last_step}
"""
MIGRATE = """
import sys
from pathlib import Path
from fairdeal_server.db import database
from fairdeal_server.db import schema
schema.migrate(database.Database(database.database_url(sys.argv[1], Path(sys.argv[2]))), Path(sys.argv[3]))
"""


@pytest.fixture
def migrations_ending_in(tmp_path, database):
    def write(last_step):
        folder = shutil.copytree(migrations_dir(), tmp_path / "migrations")
        recreate = "auto" if database else "always"
        text = NEXT_MIGRATION.format(head=schema.head(), recreate=recreate, last_step=last_step)
        (folder / "versions/next.py").write_text(text)
        return folder

    return write


async def test_a_killed_migration_leaves_the_database_as_it_was(server, organiser, migrations_ending_in, start_server):
    await winners(server, "Ann")
    await server.close()
    folder = migrations_ending_in('op.execute("DELETE FROM moves"); os.kill(os.getpid(), signal.SIGKILL)')
    killed = subprocess.run([sys.executable, "-c", MIGRATE, organiser.database, organiser.data_dir, folder])
    assert killed.returncode == -signal.SIGKILL

    again = await start_server()
    assert not inspect(again.database.engine).has_table("novelties")
    bob = await again.player("Bob")
    await bob.win(wasted=1)
    assert await board(bob) == [(1, "Ann"), (2, "Bob")]
    assert (await bob.get("replay", game=1))["log"] == again.line("vineyard")


@pytest.mark.parametrize("database", [""])
async def test_rebuilding_a_table_on_sqlite_deletes_no_rows_of_its_children(server, migrations_ending_in):
    await winners(server, "Ann")
    line = server.line("vineyard")
    await server.close()
    with closing(server.database) as database:
        schema.migrate(database, migrations_ending_in("pass"))
        with database.reading() as connection:
            # Rebuilding `players` has deleted none of their games.
            assert connection.exec_driver_sql("SELECT count(*) FROM moves").scalar() == len(line)
            assert inspect(connection).has_table("novelties")


async def test_an_older_schema_is_backed_up_before_it_is_migrated(start_server, organiser, elsewhere):
    stored_schemas.install("0019", organiser.data_dir, organiser.database)
    await (await start_server(planted=False, variants=("grandfather",))).close()
    (copy,) = organiser.data_dir.rglob("*.schema-0019.*")
    assert copy.stat().st_mode & 0o777 == 0o600
    await elsewhere.does("restore", copy)
    assert "Ann" in await elsewhere.does("players", "list")


async def test_an_older_schema_is_left_alone_if_it_cannot_be_backed_up(start_server, organiser, postgres, monkeypatch):
    stored_schemas.install("0019", organiser.data_dir, url := postgres.new_database())
    monkeypatch.setenv("PATH", str(organiser.data_dir))
    with pytest.raises(StartError, match=r"left as it is.*pg_dump.*backup_before_upgrade=false"):
        await start_server(planted=False, database=url)
    with closing(Database(database_url(url, organiser.data_dir))) as database, database.reading() as connection:
        assert schema.revision(connection) == "0019"
    await start_server(planted=False, database=url, variants=("grandfather",), backup_before_upgrade=False)
