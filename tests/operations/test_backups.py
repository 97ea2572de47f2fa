import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fairdeal_server.db.database import Database, database_url
from fairdeal_server.features.dailies import days
from fairdeal_server.operations.dumps import postgres as tools
from tests.support.commands import Organiser
from tests.support.tables import board


async def finisher(server, name):
    player = await server.player(name)
    await player.lose(after=2)
    return player


@pytest.fixture
async def backup(server, organiser, tmp_path):
    """Taken when only Ann had played. Bob has played since, and the server has stopped."""
    await finisher(server, "Ann")
    await organiser.does("backup", tmp_path / "a backup?#%20")
    await finisher(server, "Bob")
    await server.close()
    return tmp_path / "a backup?#%20"


@pytest.fixture
def board_of(start_server):
    async def read(organiser):
        server = await start_server(data_dir=organiser.data_dir, database=organiser.database)
        rows = await board(await server.visitor())
        await server.close()
        return [name for _, name in rows]

    return read


async def test_a_backup_during_play_has_every_acknowledged_move_and_the_secret(
    server, organiser, elsewhere, start_server, tmp_path
):
    with server.database.writing() as connection:
        secret = days.secret(connection)
    ann = await server.player("Ann")
    game = await ann.play(await ann.get("start", variant="grandfather", deal=1), ["draw", "undo"] * 10)
    backing_up = asyncio.create_task(organiser.does("backup", tmp_path / "backup"))
    while not backing_up.done():
        game = await ann.play(game, ["draw", "undo"])
    await backing_up
    assert game["version"] > 20
    assert (tmp_path / "backup").stat().st_mode & 0o777 == 0o600

    await elsewhere.does("restore", tmp_path / "backup")
    restored = await start_server(data_dir=elsewhere.data_dir, database=elsewhere.database)
    ann = await restored.again(ann)
    assert 20 <= (await ann.get("resume", game=game["game"]))["version"] <= game["version"]
    assert (await ann.daily())["game"] > game["game"]
    with restored.database.writing() as connection:
        assert days.secret(connection) == secret


async def test_restoring_over_data_takes_force(backup, organiser, board_of):
    assert "--force" in await organiser.is_refused("restore", backup)
    assert await board_of(organiser) == ["Ann", "Bob"]
    said = await organiser.does("restore", backup, "--force")
    assert await board_of(organiser) == ["Ann"]
    if not organiser.database:
        assert await board_of(Organiser(organiser.data_dir, said.partition("kept as ")[2].splitlines()[0])) == [
            "Ann",
            "Bob",
        ]


async def test_not_even_force_restores_under_a_running_server(server, organiser, tmp_path):
    await organiser.does("backup", tmp_path / "backup")
    ann = await finisher(server, "Ann")
    assert "A server is running" in await organiser.is_refused("restore", tmp_path / "backup", "--force")
    assert await board(ann) == [(1, "Ann")]


async def test_a_damaged_backup_changes_nothing(backup, organiser, elsewhere, board_of, tmp_path):
    whole = backup.read_bytes()
    damaged = {
        "is empty": b"",
        "isn't a file that": b"Ann,100\nBob,98\n",
        "is compressed": b"\x1f\x8b\x08" + whole,
        "is damaged": whole[: len(whole) // 2],
        "damaged": whole[:-100],
        " damaged": whole[:-9000] + b"\xff" * 8000 + whole[-1000:],
    }
    for reason, content in damaged.items():
        (tmp_path / "bad").write_bytes(content)
        assert reason in await organiser.is_refused("restore", tmp_path / "bad", "--force")
    assert "No such file" in await elsewhere.is_refused("restore", tmp_path / "missing")
    assert "plain file" in await elsewhere.is_refused("restore", tmp_path)
    assert not elsewhere.data_dir.exists()
    assert await board_of(organiser) == ["Ann", "Bob"]


async def test_a_backup_from_a_newer_version_or_the_other_database_is_refused(backup, elsewhere, postgres, monkeypatch):
    other = Organiser(elsewhere.data_dir, "" if elsewhere.database else postgres.new_database())
    assert "is a backup of a" in await other.is_refused("restore", backup)
    if elsewhere.database:
        monkeypatch.setattr("fairdeal_server.db.schema.head", lambda: "0000")
    else:
        with closing(sqlite3.connect(backup, isolation_level=None)) as connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Fairdeal" in await elsewhere.is_refused("restore", backup)


async def test_a_backup_replaces_nothing_unasked(server, organiser, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    (notes := folder / "notes").write_text("mine")
    assert "exists already" in await organiser.is_refused("backup", notes)
    assert notes.read_text() == "mine"
    assert "No such file" in await organiser.is_refused("backup", folder / "missing/backup")
    assert "no folder" in await organiser.is_refused("backup", f"{folder}/missing/")
    await organiser.does("backup", notes, "--force")
    await organiser.does("backup", folder)
    named, _ = sorted(folder.iterdir())
    assert named.match("fairdeal-????-??-??-??????.d*")
    assert named.read_bytes()[:5] == notes.read_bytes()[:5]


@pytest.mark.parametrize("database", [""])
class TestOnSqlite:
    async def test_the_database_is_neither_target_nor_source(self, server, organiser, elsewhere):
        ann = await finisher(server, "Ann")
        file = server.database.file
        for own in (file, f"{file}-wal"):
            assert "database itself" in await organiser.is_refused("backup", own, "--force")
        assert "database itself" in await organiser.is_refused("restore", file, "--force")
        assert "in use" in await elsewhere.is_refused("restore", file)
        assert await board(ann) == [(1, "Ann")]

    async def test_what_a_crash_left_behind_is_not_mixed_in(self, server, organiser, elsewhere, board_of, tmp_path):
        await organiser.does("backup", tmp_path / "backup")
        await finisher(server, "Ann")
        shutil.copytree(organiser.data_dir, elsewhere.data_dir)
        assert (elsewhere.data_dir / "fairdeal.db-wal").stat().st_size
        (elsewhere.data_dir / "fairdeal.db").write_bytes(b"ruined")
        await elsewhere.does("restore", tmp_path / "backup", "--force")
        assert await board_of(elsewhere) == []

    async def test_another_programs_database_is_no_backup(self, organiser, tmp_path):
        with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
            connection.execute("CREATE TABLE recipes (name TEXT)")
        assert "not Fairdeal's" in await organiser.is_refused("restore", tmp_path / "other.db")


class TestOnPostgres:
    @pytest.fixture
    def database(self, postgres):
        return postgres.new_database()

    async def test_a_restore_that_fails_midway_changes_nothing(self, backup, server, organiser, board_of):
        with server.database.writing() as connection:
            # In the way of an index that is made near the restore's end.
            connection.exec_driver_sql("ALTER TABLE tallies RENAME CONSTRAINT pk_tallies TO pk_renamed")
            connection.exec_driver_sql("CREATE TABLE pk_tallies (n integer)")
        server.database.close()
        assert "changed nothing" in await organiser.is_refused("restore", backup, "--force")
        assert await board_of(organiser) == ["Ann", "Bob"]

    async def test_another_programs_tables_are_not_overwritten(self, backup, elsewhere):
        with closing(Database(database_url(elsewhere.database, Path()))) as other, other.writing() as connection:
            connection.exec_driver_sql("CREATE TABLE players (shirt integer)")
        assert "aren't Fairdeal's" in await elsewhere.is_refused("restore", backup, "--force")

    async def test_missing_tools_are_named(self, server, organiser, tmp_path, monkeypatch):
        monkeypatch.setenv("PATH", str(tmp_path))
        assert "pg_dump, which isn't on PATH" in await organiser.is_refused("backup", tmp_path / "backup")
        assert [path.name for path in tmp_path.iterdir()] == ["data"]


@pytest.mark.parametrize("url", ["postgresql://me:p%40ss%20word@db/x?", "postgresql://me@db/x?password=p%40ss+word&"])
def test_a_password_goes_to_the_tools_by_their_environment(url):
    argument, environment = tools.connection_of(Database(database_url(f"{url}sslmode=require", Path())))
    assert set(argument.removeprefix("--dbname=").split()) >= {"dbname=x", "host=db", "sslmode=require", "user=me"}
    assert "word" not in argument
    assert environment["PGPASSWORD"] == "p@ss word"
