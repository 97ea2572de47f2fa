import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

MALFORMED = [
    ("", None),
    ("{", None),
    ("[]", None),
    ("null", None),
    ("[" * 9000, None),
    ('{"id": 1, "x": ' + "[" * 9000, None),
    (b'{"id": 1, "type": "today"}', None),
    ('{"type": "today"}', None),
    ('{"id": [1], "type": "today"}', None),
    ('{"id": 1, "type": "register", "name": "\\ud800"}', None),
    ('{"id": 1}', 1),
    ('{"id": "a", "type": "dance"}', "a"),
    ('{"id": 2, "type": 7}', 2),
    ('{"id": 3, "type": "move", "game": 1}', 3),
    ('{"id": 4, "type": "board", "variant": "vineyard", "limit": -1}', 4),
    ('{"id": 5, "type": "board", "variant": "vineyard", "offset": 99999999999999999999}', 5),
    ('{"id": 6, "type": "today", "padding": "' + "é" * 9000 + '"}', 6),
]


async def test_a_malformed_frame_gets_an_error_and_the_connection_stays(server):
    visitor = await server.visitor()
    for frame, request_id in MALFORMED:
        await visitor.socket.send(frame)
        reply = await visitor.receive()
        assert (reply["code"], reply["id"]) == ("bad_request", request_id), frame[:60]
    await visitor.get("today")


async def test_any_id_comes_back_and_unknown_fields_are_ignored(server):
    visitor = await server.visitor()
    for request_id in (0, -7, 1.5, "", "é", 2**60):
        await visitor.socket.send(json.dumps({"new": {"x": [1]}, "type": "about", "id": request_id}))
        reply = await visitor.receive()
        assert (reply["type"], reply["id"]) == ("about", request_id)


async def test_a_huge_frame_closes_the_connection(server):
    visitor = await server.visitor()
    await visitor.socket.send("x" * 70_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        await visitor.receive()


async def test_a_request_may_come_in_fragments(server):
    visitor = await server.visitor()
    await visitor.socket.send(['{"id": 1, ', "", '"type": ', '"about"}'])
    assert (await visitor.receive())["type"] == "about"
    await visitor.socket.send([b'{"id": 1, ', b'"type": "about"}'])
    assert (await visitor.receive())["code"] == "bad_request"


@pytest.mark.parametrize(
    "message",
    [b'{"id": 1, "type": "register", "name": "\xff"}', b'{"id": 1, "type": "about", "x": "\xc3"}', [b'"\xc3', b'("']],
)
async def test_text_that_is_not_utf8_closes_the_connection(server, message):
    visitor = await server.visitor()
    with suppress(ConnectionClosed):
        await visitor.socket.send(message, text=True)
    with pytest.raises(ConnectionClosed, match="1007"):
        await visitor.receive()


async def test_a_character_may_be_split_between_fragments(server):
    visitor = await server.visitor()
    await visitor.socket.send([b'{"type": "about", "id": "\xc3', b'\xa9"}'], text=True)
    assert (await visitor.receive())["id"] == "é"


async def test_fragments_count_towards_the_size_limit(server):
    visitor = await server.visitor()
    with suppress(ConnectionClosed):
        await visitor.socket.send(["x" * 30_000] * 3)
    with pytest.raises(ConnectionClosed, match="1009"):
        await visitor.receive()


async def test_requests_sent_without_waiting_are_answered_in_order(server):
    visitor = await server.visitor()
    for number in range(100):
        await visitor.socket.send(json.dumps({"id": number, "type": "about" if number % 3 else "today"}))
    assert [(await visitor.receive())["id"] for _ in range(100)] == list(range(100))
