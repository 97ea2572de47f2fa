import subprocess
import sys

from sqlalchemy import inspect

from fairdeal_server.db import schema
from fairdeal_server.db.database import database_url
from fairdeal_server.db.server_lock import for_command
from tests.support.commands import Organiser
from tests.support.postgres import free_port
from tests.support.tables import winners

COMMANDS = [
    ("status",),
    ("invitations", "create"),
    ("players", "ban", "Ann"),
    ("results", "list"),
    ("days", "annul", "today"),
]


async def test_status_tells_a_running_server_from_a_stopped_one(server, organiser, shared_clock):
    _, bob = await winners(server, "Ann", "Bob")
    await bob.daily("grandfather")
    await organiser.does("players", "ban", "Ann")
    await organiser.does("invitations", "create")
    said = " ".join((await organiser.does("status")).split())
    assert "Server running" in said
    assert "Newest day 2026-12-25, ends 2026-12-26 00:00 UTC" in said
    assert f"vineyard: par {server.daily('vineyard').par}, 1 result" in said
    assert said.endswith(
        "Players 2 (0 bots, 1 banned) Games 3 (1 unfinished, 0 set aside) Flagged 1 result on the boards "
        "Invitations 1 open"
    )
    await server.close()
    assert "not running" in await organiser.does("status")


async def test_no_command_creates_a_database(organiser, tmp_path):
    for command in [*COMMANDS, ("backup", tmp_path / "backup")]:
        assert "Give the server's own --data-dir" in await organiser.is_refused(*command)
    assert list(tmp_path.iterdir()) == []
    if organiser.database:
        database = for_command(database_url(organiser.database, tmp_path))
        assert inspect(database.engine).get_table_names() == []
        database.close()


async def test_a_newer_schema_is_refused(server, organiser, tmp_path):
    with server.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    for command in [*COMMANDS, ("backup", tmp_path / "backup")]:
        assert "newer Fairdeal (schema 9999)" in await organiser.is_refused(*command)


async def test_an_older_schema_is_refused_but_can_be_backed_up(server, organiser, tmp_path, monkeypatch):
    monkeypatch.setattr(schema, "head", lambda: "9999")
    for command in COMMANDS:
        assert "older schema" in await organiser.is_refused(*command)
    await organiser.does("backup", tmp_path / "backup")


async def test_a_database_that_cant_be_used_is_named_without_its_password(tmp_path):
    (tmp_path / "fairdeal.db").write_text("a shopping list, and no database at all")
    assert "not a database" in await Organiser(tmp_path).is_refused("status")
    assert "mysql" in await Organiser(tmp_path, "mysql://127.0.0.1/x").is_refused("status")
    complaint = await Organiser(tmp_path, f"postgresql://me:hunter2@127.0.0.1:{free_port()}/x").is_refused("status")
    assert "Can't use the database postgresql://me:***@127.0.0.1" in complaint
    assert "hunter2" not in complaint


def test_help_loads_nothing_heavy():
    script = "import sys, fairdeal_server.cli as cli; cli.app(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "move-to-postgres" in loaded
    assert {"sqlalchemy", "alembic", "psycopg", "numba", "websockets"}.isdisjoint(loaded)
