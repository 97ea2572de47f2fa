"""What a server does by default on the machines and behind the proxies that people have."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import pytest
from websockets.datastructures import Headers

from fairdeal_server.net.peers import Peers
from fairdeal_server.settings import Settings

FORWARDED = {"X-Forwarded-For": "203.0.113.9"}
PUBLIC_URL = "https://cards.example.org"


async def get(address, headers=None):
    async with httpx.AsyncClient(trust_env=False) as http:
        return await http.get(address, headers=headers)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6")
async def test_the_host_for_all_of_ipv6_takes_ipv4_too(start_server):
    server = await start_server(host="::")
    assert (await get(f"{server.http_url}/healthz")).text == "ok\n"
    assert [each.family for each in server.server.listener._sockets] == [socket.AF_INET6]


@pytest.mark.parametrize(
    ("host", "peer", "counted_as"),
    [("127.0.0.1", "127.0.0.1", "203.0.113.9"), ("::1", "::1", "203.0.113.9"), ("0.0.0.0", "127.0.0.1", "127.0.0.1")],
)
def test_a_server_on_loopback_trusts_loopback(host, peer, counted_as):
    assert Peers(Settings(host=host)).address(peer, Headers(FORWARDED)) == counted_as


@pytest.mark.parametrize(("host", "kinds"), [("127.0.0.1", []), ("0.0.0.0", ["proxy"])])
async def test_a_proxy_that_isnt_trusted_is_a_trouble_for_an_hour(start_server, host, kinds):
    server = await start_server(host=host)
    await get(f"{server.http_url}/api/today", FORWARDED)
    await server.server._proxy_trouble.chore.run_if_due(server.clock)
    assert list(server.app.context.troubles.current) == kinds
    await server.advance(hours=1)
    await server.server._proxy_trouble.chore.run_if_due(server.clock)
    assert not server.app.context.troubles.current


async def test_only_the_public_address_proves_itself_and_only_for_its_own_challenge(start_server):
    server = await start_server(public_url=PUBLIC_URL)
    ann, address = await server.player("Ann"), f"{server.http_url}/identity?challenge=one"
    by_proxy = {"X-Forwarded-Proto": "https", **FORWARDED}
    assert (await get(address, {"Host": "crads.example.org", **by_proxy})).status_code == 404
    assert (await get(address, {"Host": "cards.example.org", **FORWARDED})).status_code == 404
    proof = (await get(address, {"Host": "cards.example.org", **by_proxy})).text.strip()
    await ann.get("check_address", challenge="one", proof=proof)
    assert await ann.refused("check_address", challenge="two", proof=proof) == "forbidden"
    await server.restart()  # as a copy on another machine would be
    bob = await server.player("Bob")
    assert await bob.refused("check_address", challenge="one", proof=proof) == "forbidden"


async def test_a_name_that_is_taken_comes_with_the_ways_back_in(server, ann):
    message = (await (await server.visitor()).ask("register", name="Ann"))["message"]
    assert all(way in message for way in ("password", "device that is signed in", "organiser"))


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", ".lock"])
async def test_a_file_of_another_users_is_named(ending):
    start = """
import os, sys
from fairdeal_server.cli import main, process
if os.getuid() == 0:
    os.setuid(65534)
main()
"""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        Path(folder, f"fairdeal.db{ending}").touch(0o444)
        command = [sys.executable, "-c", start, "serve", "--port", "0", "--data-dir", folder]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True, env=os.environ)
    assert done.returncode == 1
    assert f"can't write to {Path(folder).resolve()}/fairdeal.db{ending}, which may be another user's" in done.stderr
