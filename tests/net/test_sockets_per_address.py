"""Sockets count against their address from the moment that they are accepted."""

import resource
import socket
import ssl
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import psutil
import pytest

from fairdeal_server.net.listener import SPARE_SOCKETS
from fairdeal_server.settings import Limits
from tests.support.certificates import self_signed
from tests.support.http import handshake, request
from tests.support.player import RawPlayer
from tests.support.process import ServerProcess
from tests.support.waiting import waiting_for

MOST = SPARE_SOCKETS + 8


@pytest.fixture
def limited(start_server):
    return lambda **settings: start_server(rate_limits=True, limits=Limits(connections_per_address=MOST), **settings)


async def test_the_oldest_silent_sockets_make_room_and_players_stay(limited, dial):
    server = await limited()
    ann = await server.player("Ann")
    silent = [await dial(server.settings.port) for _ in range(2 * MOST)]
    assert await silent[-1].ask(request()) == 200
    assert await silent[MOST].rest() == b""
    assert await silent[MOST + 1].ask(request()) == 200
    await ann.get("today")
    await server.player("Bob")


async def test_connections_kept_alive_go_first_and_keep_no_player_out(limited, dial):
    server = await limited()
    slow = await dial(server.settings.port)
    slow.send(request()[:10])
    for _ in range(MOST):
        assert await (await dial(server.settings.port)).ask(request("GET /")) == 200
        assert await (await dial(server.settings.port)).ask(handshake()) == 101
    assert await (await dial(server.settings.port)).ask(handshake()) == 429
    assert await (await dial(server.settings.port)).ask(request("GET /")) == 200
    assert await slow.ask(request()[10:]) == 200


async def test_a_trusted_proxy_is_not_one_address(limited, dial):
    server = await limited(trusted_proxies=("127.0.0.1",))
    first, *_, last = [await dial(server.settings.port) for _ in range(2 * MOST)]
    assert [await last.ask(request()), await first.ask(request())] == [200, 200]


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limit")
@pytest.mark.parametrize("with_tls", [False, True])
async def test_more_silent_sockets_than_descriptors_keep_no_newcomer_out(tmp_path, with_tls):
    served, flags, options = ServerProcess(tmp_path), ["--set", f"limits.connections_per_address={MOST}"], {}
    served.flags.remove("--no-rate-limits")
    if with_tls:
        certificate, key = self_signed(tmp_path)
        flags += ["--set", f"tls_certificate={certificate}", "--set", f"tls_key={key}"]
        options = {"ssl": ssl.create_default_context(cafile=certificate)}
    with ExitStack() as sockets:
        try:
            await served.start(*flags)
            psutil.Process(served.process.pid).rlimit(resource.RLIMIT_NOFILE, (256, 256))
            for _ in range(400):
                sockets.enter_context(socket.create_connection(("127.0.0.1", urlsplit(served.url).port)))
            newcomer = await RawPlayer.connect(served, **options)
            assert (await newcomer.get("today"))["deals"]
            assert psutil.Process(served.process.pid).num_fds() < 128
            served.process.terminate()
            async with waiting_for("the server to stop"):
                assert (await served.process.communicate())[1].count(b"accept") == 0
        finally:
            await served.kill()
