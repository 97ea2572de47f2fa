"""The shipped recipes, run by the real proxies on loopback."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest

from tests.support.certificates import self_signed
from tests.support.http import fetch_now, post, request
from tests.support.keys import make_key
from tests.support.needs import missing
from tests.support.player import RawPlayer
from tests.support.postgres import free_port
from tests.support.waiting import waiting_for

pytestmark = pytest.mark.slow

DEPLOY = Path(__file__).parents[2] / "deploy"


def recipe(name, changes):
    text = (DEPLOY / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def caddy(folder, port, node, certificate, key, sub_path):
    site = f"https://127.0.0.1:{port} {{\nbind 127.0.0.1\ntls {certificate} {key}"
    # Without retries, a node that is taken to be down shows as an error instead of a wait.
    own = {"example.org {": site} if sub_path else {"cards.example.org {": site, "lb_try_duration 5s": ""}
    changes = own | {"127.0.0.1:8765": node, "log default {": "admin off\nauto_https off\nlog default {"}
    (folder / "Caddyfile").write_text(recipe("sub-path.Caddyfile" if sub_path else "Caddyfile", changes))
    return ["run", "--config", folder / "Caddyfile"]


def nginx(folder, port, node, certificate, key, sub_path):
    changes = {
        "    location /": f"    location {sub_path}/",
        "/var/log/nginx/fairdeal.log": folder / "access.log",
        "server 127.0.0.1:8765;": f"server {node}; server {node};",  # nginx never takes a lone node to be down
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ssl;": f"listen 127.0.0.1:{port} ssl;",
        "listen [::]:80;": "",
        "listen [::]:443 ssl;": "",
        "/etc/letsencrypt/live/cards.example.org/fullchain.pem": certificate,
        "/etc/letsencrypt/live/cards.example.org/privkey.pem": key,
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{recipe('nginx.conf', changes)} }}"
    )
    return ["-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]


@pytest.fixture
def sub_path():
    return ""


@pytest.fixture(params=[caddy, nginx])
async def proxy(request, start_server, tmp_path, dial, sub_path):
    name = request.param.__name__
    if not (program := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
        missing(f"{name}: apt-get install {name}")
    server, port = await start_server(trusted_proxies=("127.0.0.1",)), free_port()
    certificate, key = self_signed(tmp_path)
    flags = request.param(tmp_path, port, f"127.0.0.1:{server.settings.port}", certificate, key, sub_path)
    tls, log = ssl.create_default_context(cafile=certificate), tmp_path / "proxy.log"
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path))
    with log.open("w") as output:
        process = subprocess.Popen([program, *flags], env={"PATH": os.defpath} | home, stdout=output, stderr=output)
    try:
        async with waiting_for("the proxy to listen"):
            while True:
                assert process.poll() is None, log.read_text()
                try:
                    await dial(port, ssl=tls)
                    break
                except ConnectionRefusedError:
                    await asyncio.sleep(0.02)
        yield SimpleNamespace(server=server, port=port, tls=tls, url=f"wss://127.0.0.1:{port}/ws")
    finally:
        process.kill()
        process.wait()


async def test_odd_requests_take_the_node_down_for_nobody(proxy, dial):
    for odd, status in (
        (post(2), 405),
        (post(900_000), 413),
        (request("POST /", "Transfer-Encoding: chunked", body=b"2\r\n{}\r\n0\r\n\r\n"), 405),
        (request("DANCE /", "Content-Length: 500000", body=b"x" * 500_000), 400),
        (request("POST /", "Connection: Upgrade", "Upgrade: other", "Content-Length: 2", body=b"{}"), 400),
        (request("POST /", "Transfer-Encoding: chunked", body=b"2\r\n{}\r\nzz\r\n"), None),
        (post(20_000)[:-500], None),
    ):
        sender = await dial(proxy.port, ssl=proxy.tls)
        sender.send(odd)
        if status:
            assert await sender.status() == status, odd[:60]
        else:
            await asyncio.sleep(0.1)  # for the proxy to begin passing it on
            sender.writer.transport.abort()
            await asyncio.sleep(0.1)
        assert await (await dial(proxy.port, ssl=proxy.tls)).ask(request()) == 200, odd[:60]


async def test_the_proxy_keeps_its_connection_to_the_node_and_passes_websockets_on(proxy, dial):
    used = set()
    for asked, status in [(request("GET /"), 200), (post(2), 405)] * 5:
        assert await (await dial(proxy.port, ssl=proxy.tls)).ask(asked) == status
        used |= proxy.server.server.listener.accepted
    assert 1 <= len(used) <= 4  # Caddy has its own questions for the node
    assert used == proxy.server.server.listener.accepted
    visitor = await RawPlayer.connect(proxy, ssl=proxy.tls, origin=f"https://127.0.0.1:{proxy.port}")
    assert (await visitor.get("today"))["deals"]
    await visitor.socket.close()


@pytest.mark.parametrize("sub_path", ["", "/cards"])
async def test_a_path_link_leads_to_its_view_and_no_log_gets_its_key(proxy, sub_path, tmp_path):
    key, link = make_key(proxy.server).secret, f"{sub_path}/to/board/vineyard"
    home = f"https://127.0.0.1:{proxy.port}"

    async def get(path, *statuses):
        response = await asyncio.to_thread(fetch_now, proxy.port, f"{path}?key={key}", tls=proxy.tls)
        assert response.status in statuses
        return response.body.decode()

    await get(f"{sub_path}/api/today", 200)
    page = await get(link, 200)
    assert urljoin(home + link, re.search('<a href="(.+?)"', page)[1]) == f"{home}{sub_path}/#/board/vineyard"
    assert f'property="og:url" content="{home}/' in page
    await proxy.server.stop()
    await asyncio.to_thread(fetch_now, proxy.port, f"{sub_path}/healthz", tls=proxy.tls)
    await get(link, 502, 503)
    await get(f"{sub_path}/api/board/vineyard", 502, 503)
    async with waiting_for("the proxy to log the request"):
        while "/api/board/vineyard" not in (logged := "".join(log.read_text() for log in tmp_path.glob("*.log"))):
            await asyncio.sleep(0.02)
    assert key not in logged
    assert "refused" in logged  # other failures still have their reason
