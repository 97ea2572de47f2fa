import json

import msgspec
import pytest
from msgspec import inspect

from fairdeal_protocol import ErrorCode, replies, requests
from fairdeal_server.net.frames import read_request
from tests.fuzz.mangling import mangled_text, mangled_tree

# These would hash passwords or start the solver, hundreds of times, and read no fields that the others don't.
SLOW = {"set_password", "hint", "review", "race_start", "puzzle", "tournament_create", "challenge"}


def plain(kind):
    """Any value of the type."""
    match kind:
        case inspect.UnionType(types=[first, *_]):
            return plain(first)
        case inspect.LiteralType(values=[first, *_]):
            return first
    values = {inspect.IntType: 0, inspect.BoolType: False, inspect.ListType: [], inspect.DictType: {}}
    return values.get(type(kind), "text" * 8)


def good_requests(game=1, club=1, code="ABC234"):
    """One of each type, with every field that it can have."""
    values = {"variant": "vineyard", "game": game, "club": club, "code": code, "name": "Ann", "deal": "daily"}
    values |= {"move": "draw", "period": "week", "date": "2026-12-25", "limit": 5, "minutes": 5, "undos": 1}
    values |= {"deals": ["vineyard"], "request": {"type": "today"}}
    return [
        {"type": kind.tag, **{field.name: values.get(field.name, plain(field.type)) for field in kind.fields}, "id": 1}
        for kind in inspect.type_info(requests.Request).types
    ]


def mangled_frame(random, request):
    is_whole = random.random() < 0.8
    return json.dumps(mangled_tree(random, request)) if is_whole else mangled_text(random, json.dumps(request))


def test_any_frame_is_a_request_or_a_bad_request(random):
    good, outcomes = good_requests(), set()
    assert not any(isinstance(read_request(json.dumps(request).encode()), replies.Error) for request in good)
    for _ in range(2500):
        request = random.choice(good)
        for frame in (mangled_text(random, json.dumps(request)), json.dumps(mangled_tree(random, request))):
            read = read_request(frame.encode(), True) if isinstance(frame, str) else read_request(frame, False)
            outcomes.add(type(read))
            if isinstance(read, replies.Error):
                assert read.code == ErrorCode.BAD_REQUEST
                assert 0 < len(read.message) < 300, frame
            assert json.loads(msgspec.json.encode(read))["type"]
    assert len(outcomes) == len(good) + 1


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
async def test_a_server_answers_every_frame_and_plays_on(kind, request, start_server, random):
    server = await start_server(database=request.getfixturevalue("postgres").new_database() if kind != "sqlite" else "")
    bystander, ann = await server.player("Bob"), await server.player("Ann")
    game = await ann.get("start", variant="grandfather", deal=1)
    club, room = await ann.get("club_create", name="Club"), await ann.get("race_create", variant="vineyard")
    good = good_requests(game["game"], club["club"], room["code"])
    good = [{name: value for name, value in each.items() if name != "password"} for each in good]
    good = [each for each in good if each["type"] not in SLOW | {"sign_out", "delete_account"}]
    codes = set()
    for frame in [*(mangled_frame(random, random.choice(good)) for _ in range(500)), *map(json.dumps, good)]:
        await ann.socket.send(frame)
        while "id" not in (reply := await ann.receive()):
            pass
        if reply["type"] == "welcome":
            await ann.get("login", token=ann.token)
        codes.add(reply.get("code") if reply["type"] == "error" else "granted")
        # With the database up, `unavailable` can only be a fault of the server's.
        assert "unavailable" not in codes, (frame, reply)
        assert reply["type"] != "error" or 0 < len(reply["message"]) < 300, frame
    assert {"granted", "bad_request", "not_found", "unauthorized"} <= codes
    assert (await bystander.lose(after=3))["moves"] == 3
