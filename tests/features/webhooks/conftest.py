import pytest

from fairdeal_server.features.webhooks import posting
from tests.support.chat import StandInChat
from tests.support.tournaments import use_known_deals


@pytest.fixture
def database():
    """SQLite alone, except where a test asks for more."""
    return ""


@pytest.fixture
async def chat(monkeypatch):
    monkeypatch.setattr(posting, "PATIENCE_SECONDS", 90)  # so that a busy machine makes no stand-in late
    async with StandInChat() as chat:
        yield chat


@pytest.fixture
async def server(start_server):
    server = await start_server(public_url="https://cards.example/play")
    use_known_deals(server)
    return server


@pytest.fixture
def add(chat, organiser, shared_clock):
    async def add_webhook(channel, *flags, kind="slack"):
        return await organiser.does("webhooks", "add", chat.address(channel), "--kind", kind, *flags)

    return add_webhook
