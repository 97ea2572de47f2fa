import pytest

from tests.support.commands import Organiser


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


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
