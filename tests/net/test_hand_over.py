"""What uvicorn does when it hands a connection over, and the timers that are ours from then on."""

import asyncio
import json
import ssl

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from fairdeal_server.net import connection as websocket
from fairdeal_server.net import http
from tests.support.certificates import self_signed
from tests.support.http import handshake, post, request
from tests.support.waiting import until, waiting_for

ABOUT = Frame(Opcode.TEXT, b'{"id": 1, "type": "about"}').serialize(mask=True)


async def next_frame(connection):
    async with waiting_for("a frame"):
        first, size = await connection.reader.readexactly(2)
    size = int.from_bytes(await connection.reader.readexactly(2)) if size == 126 else size
    return Opcode(first & 15), await connection.reader.readexactly(size)


async def is_answered(connection):
    connection.send(ABOUT)
    return json.loads((await next_frame(connection))[1])["type"] == "about"


@pytest.mark.parametrize("with_tls", [False, True])
async def test_a_connection_that_has_served_pages_becomes_a_websocket(start_server, dial, tmp_path, with_tls):
    settings, options = {}, {}
    if with_tls:
        certificate, key = self_signed(tmp_path)
        settings = {"tls_certificate": str(certificate), "tls_key": str(key)}
        options = {"ssl": ssl.create_default_context(cafile=certificate)}
    server = await start_server(**settings)
    assert await (await dial(server.settings.port, **options)).ask(post(500_000)) == 413
    connection = await dial(server.settings.port, **options)
    connection.send(request() + handshake(line="GET /ws?from=a-friend"))
    assert [await connection.status(), await connection.status()] == [200, 101]
    assert await is_answered(connection)


async def test_a_handshake_may_come_byte_by_byte_and_its_headers_reach_us(start_server, dial):
    server = await start_server(trusted_proxies=("127.0.0.1",))
    connection = await dial(server.settings.port)
    for byte in handshake("X-Forwarded-For: 192.0.2.7", "Sec-WebSocket-Extensions: permessage-deflate"):
        connection.send(bytes([byte]))
        await asyncio.sleep(0)
    assert (await connection.status(), connection.headers["Sec-WebSocket-Extensions"]) == (101, None)
    assert [session.address for session in server.server.sessions] == ["192.0.2.7"]


async def test_no_timer_of_http_outlives_the_hand_over(start_server, dial, monkeypatch):
    for name in ("IDLE_SECONDS", "STALLED_SECONDS"):
        monkeypatch.setattr(http, name, 0.5)
    server = await start_server()
    connection, later = await dial(server.settings.port), await dial(server.settings.port)
    connection.send(request("GET /") + handshake())
    assert [await connection.status(), await connection.status()] == [200, 101]
    assert (await later.ask(request("GET /")), await later.rest()) == (200, b"")
    assert await is_answered(connection)


async def test_a_peer_is_pinged_and_dropped_once_it_stops_answering(server, dial, monkeypatch):
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.4)
    connection = await dial(server.settings.port)
    assert await connection.ask(handshake()) == 101
    assert await next_frame(connection) == (Opcode.PING, b"")
    connection.send(Frame(Opcode.PONG, b"").serialize(mask=True))
    assert await next_frame(connection) == (Opcode.PING, b"")
    opcode, reason = await next_frame(connection)
    assert (opcode, int.from_bytes(reason[:2])) == (Opcode.CLOSE, 1011)


async def test_a_peers_ping_and_close_are_answered_and_one_that_lingers_is_cut_off(server, dial, monkeypatch):
    monkeypatch.setattr(websocket, "CLOSE_SECONDS", 0.01)
    connection = await dial(server.settings.port)
    assert await connection.ask(handshake()) == 101
    (session,) = server.server.sessions
    for sent, answer in ((Opcode.PING, Opcode.PONG), (Opcode.CLOSE, Opcode.CLOSE)):
        connection.send(Frame(sent, (1000).to_bytes(2)).serialize(mask=True))
        assert await next_frame(connection) == (answer, (1000).to_bytes(2))
    await until(lambda: session.connection.is_lost)


async def test_stopping_says_going_away_and_leaves_no_socket_open(server, dial):
    silent, idle, visitor = await dial(server.settings.port), await dial(server.settings.port), await server.visitor()
    assert await idle.ask(request()) == 200
    await server.stop()
    with pytest.raises(ConnectionClosed, match="1001"):
        await visitor.receive()
    assert (await silent.rest(), await idle.rest(), server.server.listener.accepted) == (b"", b"", set())
