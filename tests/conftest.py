import gc
import logging
import os

import pytest
from argon2 import PasswordHasher
from hypothesis import settings

from fairdeal_server.features.accounts import passwords
from tests.support.commands import Organiser
from tests.support.needs import missing
from tests.support.postgres import Postgres, find_binaries
from tests.support.server import ScratchServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Also run the slow tests, and those on PostgreSQL.")


def pytest_collection_modifyitems(config, items):
    """Leaves out the slow tests, unless all are wanted, or the tests to run are named."""
    if config.getoption("--all") or config.args_source is pytest.Config.ArgsSource.ARGS:
        return
    config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
    items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    if "browser" in item.fixturenames:
        return not item.get_closest_marker("main_path")
    needs_postgres = "postgres_cluster" in item.fixturenames or "postgresql" in item.name.partition("[")[2]
    return needs_postgres or bool(item.get_closest_marker("slow"))


def pytest_collection_finish():
    """Looking for garbage among all that has been imported would take a tenth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in [name for name in os.environ if name.startswith("FAIRDEAL_")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def quick_password_hashes(monkeypatch):
    """Still Argon2, but without the work that makes guessing slow. A hash names its own cost, so stored ones verify."""
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=64, parallelism=1))


@pytest.fixture(scope="session")
def postgres_cluster():
    if not find_binaries():
        missing("PostgreSQL: apt-get install postgresql")
    cluster = Postgres()
    yield cluster
    cluster.close()


@pytest.fixture
def postgres(postgres_cluster):
    yield postgres_cluster
    postgres_cluster.drop_databases()


@pytest.fixture
def database():
    """The `database` setting. A folder overrides it with `each_database`, to run on both."""
    return ""


@pytest.fixture
async def start_server(tmp_path, database, caplog):
    """Starts servers with the given settings. They share the test's database unless they are given another."""
    servers = []

    async def start(**options):
        servers.append(ScratchServer(**{"data_dir": tmp_path / "data", "database": database} | options))
        return await servers[-1].start()

    yield start
    for server in servers:
        await server.close()
    ours = [record for record in caplog.get_records("call") if record.name.startswith("fairdeal_server")]
    assert [logging.Formatter().format(record) for record in ours if record.exc_info] == []


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture
async def ann(server):
    return await server.player("Ann")


@pytest.fixture
async def bob(server):
    return await server.player("Bob")


@pytest.fixture
def organiser(tmp_path, database):
    """For the installation that `server` and `start_server` run."""
    return Organiser(tmp_path / "data", database)


@pytest.fixture
def elsewhere(tmp_path, database, request):
    """For a second installation on the same kind of database, where no server has run."""
    return Organiser(tmp_path / "elsewhere", database and request.getfixturevalue("postgres").new_database())


@pytest.fixture
def shared_clock(server, monkeypatch):
    """Gives the commands the server's clock."""
    monkeypatch.setattr("fairdeal_server.cli.organiser.wiring.system_clock", server.clock)
    return server.clock
