"""HTTP byte by byte: keep-alive, odd requests, and slow ones."""

import pytest

from fairdeal_server.net import http
from tests.support.http import handshake, post, request

CHUNKED = "Transfer-Encoding: chunked"
SMUGGLED = request("GET /")
REFUSED = {
    "garbage": (b"\x16\x03\x01\x02\x00 hello", 400),
    "an unknown method": (request("DANCE /"), 400),
    "a path that isn't ASCII": (request("GET /é"), 400),
    "two lengths": (request("POST /", "Content-Length: 1", CHUNKED), 400),
    "a negative length": (request("POST /", "Content-Length: -1"), 400),
    "a broken chunk": (request("POST /", CHUNKED, body=b"zz\r\n"), 400),
    "a broken chunk, unasked": (request("POST /", CHUNKED, "Expect: 100-continue", body=b"zz\r\n"), 400),
    "a tunnel": (request("CONNECT 127.0.0.1:1"), 400),
    "a long address": (request("GET /" + "a" * 9000), 414),
    "a long header": (request("GET /", "Cookie: " + "a" * 9000), 431),
    "an endless header": (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 2_000_000, 431),
    "many headers": (request("GET /", *["A: b"] * 128), 431),
    "large headers": (request("GET /", *["A: " + "b" * 8000] * 9), 431),
    "a large body": (post(2_000_000), 413),
    "a large body to come": (request("POST /", "Content-Length: 99999999", "Expect: 100-continue"), 413),
    "many chunks": (request("POST /", CHUNKED, body=b"1\r\nx\r\n" * 20_000), 413),
    "a request inside an upgrade": (
        request("POST /", "Connection: Upgrade", "Upgrade: h2c", f"Content-Length: {len(SMUGGLED)}", body=SMUGGLED),
        400,
    ),
    "a handshake with a body": (handshake("Content-Length: 2", body=b"{}"), 400),
    "a handshake with two keys": (handshake("Sec-WebSocket-Key: x"), 400),
    "a handshake with a path that isn't ASCII": (handshake(line="GET /é"), 400),
    "a handshake by POST": (handshake(line="POST /ws"), 405),
    "a handshake elsewhere": (handshake(line="GET /other"), 404),
}


async def test_one_connection_serves_many_requests_with_bodies_or_without(server, dial):
    connection = await dial(server.settings.port)
    for odd, status in (
        (post(2), 405),
        (post(65536), 405),
        (request("POST /healthz", CHUNKED, body=b"2\r\n{}\r\n0\r\n\r\n"), 405),
        (request("GET /", "Content-Length: 2", body=b"{}"), 200),
        (request("GET /", "Connection: Upgrade", "Upgrade: h2c"), 200),
        (request("GET /", *["A: b"] * 127), 200),
        (request("GET /%ff%00%0a"), 404),
        (request("OPTIONS *"), 404),
    ):
        assert await connection.ask(odd) == status, odd[:60]
        assert connection.headers["Allow"] == ("GET, HEAD" if status == 405 else None)
        assert (await connection.ask(request()), connection.body) == (200, b"ok\n")


async def test_a_client_that_waits_to_send_its_body_is_told_to_go_on(server, dial):
    connection = await dial(server.settings.port)
    assert await connection.ask(request("POST /", "Content-Length: 2", "Expect: 100-continue")) == 100
    assert [await connection.ask(b"{}"), await connection.ask(request())] == [405, 200]


async def test_requests_sent_ahead_are_answered_in_order_even_after_the_client_has_finished(server, dial):
    connection = await dial(server.settings.port)
    connection.send((request() + post(2) + request("GET /no")) * 20)
    connection.writer.write_eof()
    assert [await connection.status() for _ in range(60)] == [200, 405, 404] * 20
    assert await connection.rest() == b""


async def test_an_odd_request_gets_a_4xx_and_ends_its_connection(server, dial):
    for name, (odd, status) in REFUSED.items():
        connection = await dial(server.settings.port)
        assert (await connection.ask(odd), connection.headers["Connection"]) == (status, "close"), name
        await connection.writer.drain()  # raises if the server has reset the connection
        assert b"HTTP/1.1 2" not in await connection.rest(), name


@pytest.mark.parametrize("begun", [b"GET / HT", request()[:-2], post(10)[:-1]])
async def test_a_request_that_never_ends_is_timed_out(server, dial, monkeypatch, begun):
    connection = await dial(server.settings.port)
    assert await connection.ask(request()) == 200
    monkeypatch.setattr(http, "REQUEST_SECONDS", 0.01)
    assert await connection.ask(begun) == 408


async def test_silent_and_idle_connections_are_closed_without_a_word(server, dial, monkeypatch):
    monkeypatch.setattr(http, "IDLE_SECONDS", 0.01)
    idle = await dial(server.settings.port)
    assert (await idle.ask(request()), await idle.rest()) == (200, b"")
    monkeypatch.setattr(http, "REQUEST_SECONDS", 0.01)
    assert await (await dial(server.settings.port)).rest() == b""
