import pytest

from fairdeal_server.operations import transfer
from tests.support.commands import Organiser
from tests.support.tables import board, season, winners


@pytest.fixture
def database():
    return ""


async def test_play_goes_on_where_it_stopped(server, organiser, postgres, start_server):
    ann, _, _ = await winners(server, "Ann", "Tab\\t 李 \\N", "Gone")
    game = await ann.play(await ann.daily("grandfather"), ["draw"] * 3)
    last = await (await server.player("Last")).daily()
    for name in ("Gone", "Last"):
        await organiser.does("players", "delete", name, "--force")
    before = await board(ann), await season(ann), (await ann.get("export"))["games"]
    await server.close()

    url = postgres.new_database()
    outcome = await organiser.run("move-to-postgres", url)
    assert "Copied 2 players, 3 games" in outcome.stdout
    assert {line.partition(":")[0] for line in outcome.stderr.splitlines()} == {"Copying", "Comparing"}

    moved = await start_server(database=url)
    ann = await moved.again(ann)
    assert (await board(ann), await season(ann), (await ann.get("export"))["games"]) == before
    assert (await ann.move(game, "draw"))["version"] == 4
    assert (await (await moved.player("New")).daily())["game"] > last["game"]
    assert "A server is running" in await organiser.is_refused("move-to-postgres", url)
    await moved.close()
    assert "data already" in await organiser.is_refused("move-to-postgres", url)


async def test_a_copy_that_differs_is_not_kept(server, organiser, postgres, monkeypatch):
    def copy_badly(source, target, table, advance, copy=transfer._copy):
        copy(source, target, table, advance)
        target.exec_driver_sql("UPDATE moves SET at_ms = 1 WHERE version = 7")

    await winners(server, "Ann")
    await server.close()
    url = postgres.new_database()
    with monkeypatch.context() as patched:
        patched.setattr(transfer, "_copy", copy_badly)
        assert "table moves differs" in await organiser.is_refused("move-to-postgres", url)
    assert "Copied 1 player" in await organiser.does("move-to-postgres", url)


async def test_it_takes_a_stopped_sqlite_server_and_a_postgres_url(server, organiser, postgres, tmp_path):
    url = postgres.new_database()
    assert "A server is running" in await organiser.is_refused("move-to-postgres", url)
    await server.close()
    assert "is a PostgreSQL database" in await organiser.is_refused("move-to-postgres", tmp_path / "other.db")
    assert "does not exist" in await organiser.is_refused("move-to-postgres", postgres.url("missing"))
    assert "on PostgreSQL already" in await Organiser(tmp_path, url).is_refused("move-to-postgres", url)
