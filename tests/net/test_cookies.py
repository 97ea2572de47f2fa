"""The cookie signs in the server's own page, and no other."""

import asyncio
import json
from http.cookies import SimpleCookie
from types import SimpleNamespace

import pytest

from fairdeal_server.core.codes import digest
from tests.support.http import RawHttp, request

LISTED = "https://friends.example.org"
PUBLIC = "https://cards.example.org"


@pytest.fixture
async def server(start_server):
    return await start_server(origins=(LISTED,), public_url=PUBLIC, trusted_proxies=("127.0.0.1",))


async def ask(server, method, origin, token, path="/", *headers):
    """The status, and the cookie that was set."""
    body = json.dumps({"token": token, "path": path}).encode()
    connection = await RawHttp.open(server.settings.port)
    headers = (f"Content-Length: {len(body)}", *([f"Origin: {origin}"] if origin else []), *headers)
    status = await connection.ask(request(f"{method} /sign-in", *headers, body=body))
    connection.writer.close()
    return status, next(iter(SimpleCookie(connection.headers["Set-Cookie"] or "").values()), None)


async def name_by(server, cookie, origin, path="/"):
    page = await server.visitor(origin=origin, additional_headers={"Cookie": f"a=b; {cookie.key}={cookie.value}"})
    return (await page.ask("login", cookie=path)).get("name")


async def test_the_cookie_is_hidden_strict_long_lived_and_secure_over_tls(server):
    proxied, token = "X-Forwarded-Host: other.example.org", (await server.player("Ann")).token
    _, plain = await ask(server, "PUT", "http://127.0.0.1", token)
    _, root = await ask(server, "PUT", PUBLIC, token)
    _, deep = await ask(server, "PUT", "https://other.example.org", token, "/cards/", proxied)
    for cookie in (plain, root, deep):
        assert (cookie["httponly"], cookie["samesite"], cookie["max-age"]) == (True, "strict", str(400 * 86400))
        assert await (await server.visitor()).refused("login", token=cookie.value) == "unauthorized"
    assert [(cookie.key[:8], bool(cookie["secure"]), cookie["path"]) for cookie in (plain, root, deep)] == [
        ("fairdeal", False, "/ws"),
        ("__Secure", True, "/ws"),
        ("__Secure", True, "/cards/ws"),
    ]


async def page_with(server, cookie, origin):
    page = await server.visitor(origin=origin, additional_headers={"Cookie": f"{cookie.key}={cookie.value}"})
    page.token = (await page.get("login", cookie="/"))["token"]
    return page


async def test_nothing_that_is_got_through_a_cookie_over_plain_http_opens_the_console(server, organiser):
    olga = await server.player("Olga")
    await organiser.does("organisers", "add", "Olga")
    await server.restart(public_url=server.http_url)
    _, cookie = await ask(server, "PUT", server.http_url, olga.token)
    page = await page_with(server, cookie, server.http_url)
    await page.get("set_password", password="stolen")
    code = (await page.get("link_code"))["code"]
    for way_in in ({"token": page.token}, {"code": code}, {"name": "Olga", "password": "stolen"}):
        device = await server.visitor()
        await device.get("login", **way_in)
        assert await device.refused("console_log") == "forbidden"
    await (await server.again(olga)).get("console_log")


async def test_over_https_the_cookie_opens_the_console(server, organiser):
    olga = await server.player("Olga")
    await organiser.does("organisers", "add", "Olga")
    _, cookie = await ask(server, "PUT", PUBLIC, olga.token)
    await (await page_with(server, cookie, PUBLIC)).get("console_log")


async def test_a_cookie_that_holds_its_token_signs_in_and_is_replaced(server):
    ann = await server.player("Ann")
    stored = SimpleNamespace(key=f"__Host-fairdeal-{digest(PUBLIC + '/')[:12]}", value=ann.token)
    page = await page_with(server, stored, PUBLIC)
    body, headers = (
        json.dumps({"token": page.token, "path": "/"}).encode(),
        (f"Origin: {PUBLIC}", f"Cookie: {stored.key}=x"),
    )
    connection = await RawHttp.open(server.settings.port)
    await connection.ask(request("PUT /sign-in", f"Content-Length: {len(body)}", *headers, body=body))
    connection.writer.close()
    new, removal = connection.headers.get_all("Set-Cookie")
    assert (new.startswith("__Secure-fairdeal-socket-"), page.token in new) == (True, False)
    assert removal.startswith(f'{stored.key}=""')


async def test_it_signs_in_only_the_page_that_it_was_set_for(server):
    ann = await server.player("Ann")
    _, cookie = await ask(server, "PUT", PUBLIC, ann.token)
    assert await name_by(server, cookie, PUBLIC) == "Ann"
    for origin, path in ((LISTED, "/"), (server.http_url, "/"), (None, "/"), (PUBLIC, "/other/")):
        assert await name_by(server, cookie, origin, path) is None


async def test_no_other_page_can_set_it_or_remove_it(server):
    others = (LISTED, f"{PUBLIC}:8443", "http://cards.example.org", "https://www.example.org", "null", None)
    answers = [ask(server, method, origin, "token") for origin in others for method in ("PUT", "DELETE")]
    assert await asyncio.gather(*answers) == [(403, None)] * len(answers)
    for token, path in (("a;b", "/"), ("a\n", "/"), ("a", "/;Domain=example.org"), ("a", "/\r\nX: y"), (1, "/")):
        assert await ask(server, "PUT", PUBLIC, token, path) == (400, None)


async def test_removing_it_ends_its_token(server):
    ann = await server.player("Ann")
    _, cookie = await ask(server, "PUT", PUBLIC, ann.token)
    for _ in range(2):
        _, removal = await ask(server, "DELETE", PUBLIC, ann.token)
        assert (removal.key, removal.value, removal["max-age"]) == (cookie.key, "", "0")
    assert await name_by(server, cookie, PUBLIC) is None
