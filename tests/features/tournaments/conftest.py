import pytest

from tests.support.tournaments import use_known_deals


@pytest.fixture
async def server(start_server):
    server = await start_server()
    use_known_deals(server)
    return server
