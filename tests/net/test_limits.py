import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fairdeal_server.net import connection
from fairdeal_server.settings import Limits
from tests.support.http import fetch
from tests.support.waiting import until, waiting_for


@pytest.fixture
def limited(start_server):
    return lambda **limits: start_server(rate_limits=True, limits=Limits(**limits))


async def test_requests_over_the_rate_are_told_how_long_to_wait(limited):
    server = await limited(request_burst=2, requests_per_second=4)
    hasty, other = await server.player("Hasty"), await server.player("Other")
    replies = [await hasty.ask("about") for _ in range(3)]
    assert [(reply.get("code"), reply.get("retry_ms")) for reply in replies[1:]] == [
        (None, None),
        ("rate_limited", 250),
    ]
    await other.get("about")
    server.clock.advance(milliseconds=250)
    await hasty.get("about")


@pytest.mark.parametrize("with_pings", [False, True])
async def test_a_flood_is_closed_and_others_play_on(limited, with_pings):
    server = await limited()
    flooder, ann = await server.visitor(), await server.player("Ann")
    masked_empty_frame = bytes([0x89 if with_pings else 0x81, 0x80, 0, 0, 0, 0])
    flooder.socket.transport.write(masked_empty_frame * 20_000)
    async with waiting_for("the flooding socket to be closed"):
        await flooder.socket.wait_closed()
    assert (await ann.lose(after=5))["moves"] == 5


async def deaf_visitor(server):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.settings.port))
    visitor = await server.visitor(sock=narrow)
    (session,) = server.server.sessions
    session.connection.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    visitor.socket.transport.pause_reading()
    return visitor, session


async def test_a_client_that_never_reads_is_dropped_at_the_limit(start_server):
    server = await start_server(limits=Limits(unsent_bytes=65536))
    visitor, session = await deaf_visitor(server)
    for number in range(200):
        await visitor.socket.send(json.dumps({"id": number, "type": "about"}))
    await until(lambda: session.connection.is_lost)
    assert server.server.sessions <= {session}


async def test_a_client_that_stays_behind_is_dropped(server, monkeypatch):
    monkeypatch.setattr(connection, "STALLED_SECONDS", 0.01)
    _, session = await deaf_visitor(server)
    session.push("slot", b" " * 100_000)
    await until(lambda: session.connection.is_lost)


async def test_a_slow_viewer_is_kept_only_the_newest_push(server):
    visitor, session = await deaf_visitor(server)
    for number in range(500):
        session.push("slot", json.dumps({"type": "test", "number": number, "padding": "x" * 10_000}).encode())
    assert session.connection.transport.get_write_buffer_size() < 11_000
    visitor.socket.transport.resume_reading()
    await visitor.push("test", lambda push: push["number"] == 499)
    assert len(visitor.heard) < 20


async def test_a_silent_connection_is_closed_and_a_viewer_may_stay(limited):
    server = await limited()
    silent, viewer = await server.visitor(), await server.visitor()
    await viewer.get("subscribe", variant="vineyard")
    await server.advance(seconds=30)
    with pytest.raises(ConnectionClosed):
        await silent.receive()
    await viewer.get("today")


async def test_connections_and_registrations_per_address(limited):
    server = await limited(connections_per_address=2, registrations_per_hour=2)
    ann, _ = await server.player("Ann"), await server.player("Bob")
    with pytest.raises(InvalidStatus, match="429"):
        await server.visitor()
    assert await ann.refused("register", name="Cy") == "rate_limited"
    await server.advance(minutes=30)
    await ann.get("register", name="Cy")


async def test_only_wrong_guesses_count(limited):
    server = await limited(wrong_passwords_per_name=2, wrong_guesses_per_address=4)
    ann = await server.player("Ann", password="right")
    for _ in range(3):
        await ann.get("login", name="Ann", password="right")
    codes = [await ann.refused("login", name=name, password="wrong") for name in ("Ann", "ANN", "ann")]
    assert codes == ["unauthorized", "unauthorized", "rate_limited"]
    codes = [await ann.refused(kind, code="WRONG") for kind in ("club_join", "race_join") * 2 + ("login",)]
    assert codes == [*["not_found"] * 4, "rate_limited"]
    await ann.get("login", token=ann.token)
    await ann.get("set_password", password="right", old_password="right")
    await server.advance(minutes=10)
    await ann.get("login", name="Ann", password="right")


async def test_counts_per_player(limited):
    server = await limited(
        open_practice_games=1, moves_per_game=1, clubs_per_player=1, rooms_per_player=1, members_per_club=1
    )
    ann, bob = await server.player("Ann"), await server.player("Bob")
    game = await ann.play(await ann.get("start", variant="grandfather", deal=1), ["draw"])
    assert (
        (await ann.move(game, "draw"))["code"]
        == await ann.refused("start", variant="vineyard", deal=1)
        == "rate_limited"
    )
    assert (await ann.daily())["ranked"]
    await ann.get("resign", game=game["game"])
    await ann.get("start", variant="vineyard", deal=1)
    made = {}
    for kind in ("club_create", "race_create"):
        made[kind] = await ann.get(kind, name="Club", variant="vineyard")
        assert await ann.refused(kind, name="Club", variant="vineyard") == "rate_limited"
    assert await bob.refused("club_join", code=made["club_create"]["code"]) == "full"


async def test_subscriptions_per_connection(limited):
    ann = await (await limited(subscriptions_per_connection=1)).player("Ann")
    for _ in range(2):
        await ann.get("subscribe", variant="vineyard")
    assert (
        await ann.refused("subscribe", variant="grandfather")
        == await ann.refused("race_create", variant="vineyard")
        == "rate_limited"
    )
    assert (await ann.get("races"))["rows"] == []
    await ann.get("unsubscribe")
    await ann.get("subscribe", variant="grandfather")


async def test_solver_work_per_player(limited):
    ann = await (await limited(solver_requests_per_minute=1)).player("Ann")
    game = await ann.get("start", variant="grandfather", deal=1)
    await ann.get("hint", game=game["game"])
    assert await ann.refused("hint", game=game["game"]) == "rate_limited"


async def test_sign_ins_per_name(limited):
    ann = await (await limited(sign_ins_per_hour=1)).player("Ann", password="right")
    for kind in ("login", "link_code"):
        await ann.get(kind, name="Ann", password="right")
        assert await ann.refused(kind, name="Ann", password="right") == "rate_limited"


async def test_an_addresss_strangers_share_one_allowance_and_its_players_can_still_sign_in(limited):
    server = await limited(request_burst=10)
    ann = await server.player("Ann")
    strangers = [await server.visitor() for _ in range(12)]
    codes = [(await stranger.ask("days")).get("code") for stranger in strangers]
    assert codes == [None] * 10 + ["rate_limited"] * 2
    await (await server.again(ann)).get("days")


async def test_a_followed_request_is_small(server):
    stranger = await server.visitor()
    assert await stranger.refused("follow", key=1, request={"type": "honours", "name": "x" * 16_000}) == "bad_request"


async def test_previews_of_wrong_codes_lock_nobody_out_and_a_followed_one_counts_once(limited):
    server = await limited(wrong_guesses_per_address=3)
    ann = await server.player("Ann", password="right")
    for _ in range(5):
        await fetch(server, "/to/tournament/WRONGCODE")
    await ann.get("login", name="Ann", password="right")
    codes = [(await follow_or_refusal(ann, f"WRONG{number}")) for number in range(4)]
    assert codes == ["not_found"] * 3 + ["rate_limited"]


async def follow_or_refusal(player, code):
    reply = await player.ask("follow", key=1, request={"type": "tournament", "code": code})
    return reply.get("reply", reply)["code"]


async def test_the_rows_that_a_retry_writes_are_charged_as_moves_are(limited):
    server = await limited(request_burst=100)
    ann = await server.player("Ann")
    game = await ann.play(await ann.get("start", variant="grandfather", deal=1), ["draw", "undo"] * 20)
    await ann.get("resign", game=game["game"])
    server.clock.advance(seconds=10)
    codes = [(await ann.ask("retry", game=game["game"], index=40)).get("code") for _ in range(4)]
    assert (codes[0], codes[-1]) == (None, "rate_limited")
