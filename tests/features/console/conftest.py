import pytest


@pytest.fixture
async def olga(server, organiser, shared_clock):
    """An organiser, in the page."""
    player = await server.player("Olga")
    await organiser.does("organisers", "add", "Olga")
    return player
