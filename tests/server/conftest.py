import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    return "" if request.param == "sqlite" else request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def ann(server):
    return await server.player("Ann")


@pytest.fixture
async def bob(server):
    return await server.player("Bob")
