import asyncio
import gzip

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from fairdeal_server.net.peers import Peers
from fairdeal_server.net.server import Server, running
from fairdeal_server.settings import Settings
from tests.support.http import fetch, fetch_now


async def test_the_page_is_served_with_a_strict_policy_and_cached_by_tag(server):
    page = await fetch(server, "/?from=a-friend")
    assert (page.status, page.headers.get_all("Content-Type")) == (200, ["text/html; charset=utf-8"])
    assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert gzip.decompress((await fetch(server, "/", headers={"Accept-Encoding": "gzip"})).body) == page.body
    assert (await fetch(server, "/", headers={"If-None-Match": page.headers["ETag"]})).status == 304
    assert (await fetch(server, "/", "DELETE")).status == 405


async def test_a_cached_file_is_validated_by_any_of_the_tags_given(server):
    tag = (await fetch(server, "/static/main.js")).headers["ETag"]
    for given, status in ((f'"old", {tag}', 304), (tag.removeprefix("W/"), 304), ("*", 304), ('W/"old"', 200)):
        response = await fetch(server, "/static/main.js", headers={"If-None-Match": given, "Accept-Encoding": "gzip"})
        assert (response.status, response.headers["ETag"], response.headers["Vary"]) == (status, tag, "Accept-Encoding")


async def test_every_response_has_the_usual_headers_and_names_no_software(server):
    for method, path in (("GET", "/"), ("GET", "/healthz"), ("GET", "/no"), ("PUT", "/no"), ("?", "/")):
        headers = (await fetch(server, path, method)).headers
        assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-cache", "nosniff")
        assert (headers["Referrer-Policy"], headers["Server"]) == ("no-referrer", None)
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


async def test_the_tools_beside_the_page_are_not_served(start_server, tmp_path, monkeypatch):
    hidden = [".cache/a.js", ".a.js", "node_modules/a/a.js", "eslint.config.js", "package.json", "lib/types.d.ts"]
    for name in [*hidden, "lib/a.js"]:
        (tmp_path / "web" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "web" / name).write_text("1")
    monkeypatch.setattr("fairdeal_server.net.server.web_dir", lambda: tmp_path / "web")
    server = await start_server()
    assert (await fetch(server, "/static/lib/a.js")).body == b"1"
    assert {(await fetch(server, f"/static/{name}")).status for name in hidden} == {404}


async def test_head_gets_no_body(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.settings.port)
    writer.write(b"HEAD /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n")
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    assert (head.split()[1], body) == (b"200", b"")


async def test_no_path_leaves_the_static_folder(server):
    for path in ("/static/../server.py", "/static/%2e%2e/server.py", "/static/", "/static//etc/passwd", "/server.py"):
        assert (await fetch(server, path)).status == 404


async def test_healthz_waits_for_the_deals(tmp_path):
    async with running(Settings(port=0, data_dir=tmp_path, days_ahead=0, variants=("grandfather",))) as server:
        await server.app.chores.stop()
        assert (await asyncio.to_thread(fetch_now, server.port, "/healthz")).status == 503
        await server.app.catch_up()
        assert (await asyncio.to_thread(fetch_now, server.port, "/healthz")).status == 200


async def test_a_health_check_in_the_first_moment_of_a_first_start_does_no_harm(tmp_path, monkeypatch):
    statuses, real_open = [], Server.open

    async def open_after_a_check(server):
        statuses.append((await asyncio.to_thread(fetch_now, server.port, "/healthz")).status)
        await real_open(server)

    monkeypatch.setattr(Server, "open", open_after_a_check)
    async with running(Settings(port=0, data_dir=tmp_path, days_ahead=0, variants=("grandfather",))) as server:
        await server.app.catch_up()
        statuses.append((await asyncio.to_thread(fetch_now, server.port, "/healthz")).status)
    assert statuses == [503, 200]


async def test_a_listed_origin_gets_a_preflight(start_server):
    server = await start_server(origins=("https://intranet.example",))
    for origin, allowed in (("https://intranet.example", "https://intranet.example"), ("https://other.example", None)):
        response = await fetch(server, "/api/today", "OPTIONS", {"Origin": origin})
        assert (response.status, response.headers["Access-Control-Allow-Origin"]) == (204, allowed)
    assert "Authorization" in response.headers["Access-Control-Allow-Headers"]


async def test_a_dropped_upgrade_header_is_named(server):
    response = await fetch(server, "/ws")
    assert response.status == 426
    assert b"proxy" in response.body


async def test_metrics_need_their_token(server):
    assert (await fetch(server, "/metrics")).status == 404
    await server.restart(metrics_token="sesame")
    await server.player("Ann")
    assert (await fetch(server, "/metrics", headers={"Authorization": "Bearer wrong"})).status == 401
    body = (await fetch(server, "/metrics", headers={"Authorization": "Bearer sesame"})).body
    assert b"fairdeal_connections 1.0" in body
    assert b'fairdeal_requests_total{type="register"}' in body


async def test_a_socket_from_another_origin_is_refused_unless_listed(start_server):
    server = await start_server(origins=("https://friends.example",))
    for origin in (server.http_url, "https://Friends.example:443"):
        await (await server.visitor(origin=origin)).get("about")
    for origin in ("https://other.example", "http://friends.example", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            await server.visitor(origin=origin)


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("127.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("::ffff:127.0.0.1", "203.0.113.9, 198.51.100.7:4000", "198.51.100.7"),
        ("127.0.0.1", "198.51.100.7, 127.0.0.2", "198.51.100.7"),
        ("127.0.0.1", "nonsense", "127.0.0.1"),
        ("127.0.0.1", "[2001:db8::1:2]:443", "2001:db8::/64"),
    ],
)
def test_forwarded_addresses_count_only_from_trusted_proxies(peer, forwarded, counted):
    peers = Peers(Settings(trusted_proxies=("127.0.0.0/8",)))
    assert peers.address(peer, Headers({"X-Forwarded-For": forwarded})) == counted
