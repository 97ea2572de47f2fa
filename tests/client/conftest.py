from contextlib import AsyncExitStack

import pytest

from fairdeal_client import Client
from tests.client.relay import relay_to
from tests.support.waiting import Pauses


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, no_settings_from_outside):
    """The client's settings folder. No test sees the real one, or the real terminal."""
    monkeypatch.setenv("FAIRDEAL_CLIENT_DIR", str(tmp_path / "client"))
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "client"


@pytest.fixture
async def relay(server):
    async with relay_to(server.url) as relay:
        yield relay


@pytest.fixture
async def connect(server):
    """Opens a client that never really pauses, and registers it if given a name."""
    async with AsyncExitStack() as stack:

        async def connect(name=None, url=None, patience=None):
            client = Client(url or server.url, patience=patience)
            client._connection.sleep = client.pauses = Pauses()
            await stack.enter_async_context(client)
            if name:
                await client.register(name)
            return client

        yield connect
