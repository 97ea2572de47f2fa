"""Tables over plain HTTP."""

import csv
import io
import json
import logging

import pytest
from msgspec import structs

from fairdeal_server.features.clubs import read_keys
from fairdeal_server.net import api
from fairdeal_server.settings import Limits
from tests.support.http import fetch, request
from tests.support.keys import make_key

TABLES = ("board/vineyard", "board/vineyard/2026-12-25", "season/vineyard/week", "season/overall/all")


async def get(server, address, status=200, **options):
    response = await fetch(server, f"/api/{address}", **options)
    assert response.status == status, (address, response.body)
    return response


async def rows(server, address):
    return list(csv.DictReader(io.StringIO((await get(server, address)).body.decode())))


async def test_it_gives_the_sockets_replies_as_json_and_csv(server, ann):
    await ann.win()
    await (await server.player('=1+1,"Zoë"')).lose(after=3)
    await (await server.player("Robo", bot=True)).lose(after=3)
    visitor = await server.visitor()
    for address, kind, fields in (
        ("today", "today", {}),
        ("board/Vineyard?club=&key=&refresh=7", "board", {"variant": "vineyard"}),
        ("board/vineyard/2026-12-25?limit=1&offset=1", "board", {"variant": "vineyard", "limit": 1, "offset": 1}),
        ("board/vineyard?bots=1", "board", {"variant": "vineyard", "bots": True}),
        ("season/overall/month?date=2026-12-01", "season", {"variant": "overall", "period": "month"}),
    ):
        response = await get(server, address)
        assert response.headers["Content-Type"] == "application/json"
        assert json.loads(response.body) | {"id": 0} == await visitor.get(kind, **fields) | {"id": 0}
    for table in TABLES:
        assert [row["name"] for row in await rows(server, f"{table}?format=csv")] == ["Ann", '\'=1+1,"Zoë"']
    assert (await get(server, f"{TABLES[0]}?format=csv&bom=1")).body.startswith(b"\xef\xbb\xbfrank,")

    whole, head = [await get(server, TABLES[0], method=method) for method in ("GET", "HEAD")]
    assert (head.body, int(head.headers["Content-Length"])) == (b"", len(whole.body))
    assert whole.headers["Cache-Control"] == "no-cache"
    known = {"If-None-Match": whole.headers["ETag"]}
    await get(server, TABLES[0], 304, headers=known)
    await (await server.player("Cy")).lose(after=1)
    await get(server, TABLES[0], 200, headers=known)


async def test_csv_is_the_whole_table_up_to_its_limit(server, monkeypatch):
    monkeypatch.setattr("fairdeal_server.core.user_input.LARGEST_PAGE", 2)
    monkeypatch.setattr(api, "LARGEST_PAGE", 2)
    for number in range(7):
        await (await server.player(f"P{number}")).lose(after=number)
    for table in TABLES[::2]:
        whole = await rows(server, f"{table}?format=csv")
        assert sorted(row["name"] for row in whole) == [f"P{number}" for number in range(7)]
        assert await rows(server, f"{table}?format=csv&offset=1&limit=3") == whole[1:4]
        assert await rows(server, f"{table}?format=csv&offset=9") == []
    monkeypatch.setattr(api, "MOST_CSV_ROWS", 5)
    assert await rows(server, f"{table}?format=csv&limit=99") == whole[:5]
    assert (await get(server, f"{table}?format=csv")).headers["X-Total-Count"] == "7"


async def test_bad_input_gets_a_clear_error_in_json(server):
    for address, status, words in (
        ("board/poker", 400, "poker"),
        ("board/%00%ff", 400, ""),
        ("board/vineyard/soon", 400, "isn't a date"),
        ("board/vineyard/2027-01-01", 404, "hasn't come yet"),
        ("board/vineyard?limit=-1", 400, "limit"),
        (f"board/vineyard?offset={'9' * 5000}", 400, "offset"),
        ("board/vineyard?bots=perhaps", 400, "bots"),
        ("board/vineyard?format=xml", 400, "json or csv"),
        ("today?format=csv", 400, "is json"),
        ("season/vineyard/decade", 400, "week, month, year, all"),
        ("replay/1", 404, "/api/today"),
    ):
        error = json.loads((await get(server, address, status)).body)
        assert (error["type"], words in error["message"]) == ("error", True), (address, error)
    response = await get(server, "today", 405, method="POST")
    assert (response.headers["Allow"], json.loads(response.body)["code"]) == ("GET, HEAD, OPTIONS", "bad_request")


@pytest.mark.parametrize("is_public", [True, False])
async def test_a_key_opens_its_own_tables_and_every_refusal_looks_alike(server, ann, bob, is_public, caplog):
    caplog.set_level(logging.DEBUG)
    ours, theirs = [(await player.get("club_create", name="Café 7"))["club"] for player in (ann, bob)]
    await ann.win()
    await bob.lose(after=2)
    everyone, club, revoked = make_key(server), make_key(server, ours), make_key(server)
    await server.app.context.store.write(read_keys.revoke, revoked.id)
    server.app.context.live_settings.current = structs.replace(server.app.context.settings, public_boards=is_public)

    refusals = set()
    for table in TABLES:
        assert len(await rows(server, f"{table}?format=csv&key={everyone.secret}")) == 2
        for named in (ours, "CAF%C3%89+7"):
            found = await rows(server, f"{table}?format=csv&club={named}&key={club.secret}")
            assert [row["name"] for row in found] == ["Ann"]
        for query in (
            *(f"club={named}" for named in (ours, 0, 999, "Caf%C3%A9+7", "Nobody", "%00")),
            *(f"club={named}&key={club.secret}" for named in (theirs, 999, "Nobody")),
            *(f"key={wrong}" for wrong in (revoked.secret, "A" * 26, "%00", "x" * 50, ann.token)),
            f"club={ours}&key={everyone.secret}",
            *([] if is_public else ["", f"key={club.secret}"]),
        ):
            refusals.add((await get(server, f"{table}?{query}", 401)).body)
    assert len(refusals) == 1
    await get(server, "today", 200 if is_public else 401)
    await get(server, f"today?key={revoked.secret}", 401)
    response = await get(server, f"today?club={ours}", headers={"Authorization": f"Bearer {club.secret}"})
    assert response.headers["Cache-Control"] == "private, no-store"
    assert [key.id for key in (everyone, club, revoked) if key.secret in caplog.text] == []

    await ann.get("club_leave", club=ours)
    await get(server, f"today?key={club.secret}", 401)
    assert await server.app.context.store.read(read_keys.every_key) == [everyone]


async def test_the_cookie_opens_nothing_and_only_listed_origins_may_read(start_server, dial):
    server = await start_server(public_boards=False, origins=("https://listed.example",))
    body = json.dumps({"token": (await server.player("Ann")).token, "path": "/"}).encode()
    browser, own = await dial(server.settings.port), "http://127.0.0.1"
    assert (
        await browser.ask(request("PUT /sign-in", f"Origin: {own}", f"Content-Length: {len(body)}", body=body)) == 204
    )
    cookie = browser.headers["Set-Cookie"].partition(";")[0]
    assert await browser.ask(request("GET /api/today", f"Origin: {own}", f"Cookie: {cookie}")) == 401
    for origin, allowed in ("https://listed.example", "https://listed.example"), ("https://other.example", None):
        response = await get(server, f"today?key={make_key(server).secret}", headers={"Origin": origin})
        assert response.headers["Access-Control-Allow-Origin"] == allowed


async def test_each_address_has_the_sockets_allowance_also_behind_a_proxy(start_server):
    limits = Limits(request_burst=5, requests_per_second=1)
    server = await start_server(rate_limits=True, limits=limits, trusted_proxies=("127.0.0.1",))
    first, second = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in (1, 2))
    for address, status in ("today", 200), (TABLES[0], 200), ("today?key=x", 401), (f"{TABLES[0]}?club=x", 401):
        await get(server, address, status, headers=first)
    await get(server, f"{TABLES[2]}?format=csv", headers=first)
    response = await get(server, "today", 429, headers=first)
    assert (response.headers["Retry-After"], json.loads(response.body)["retry_ms"]) == ("1", 1000)
    await get(server, "today", headers=second)
    server.clock.advance(seconds=1)
    await get(server, "today", headers=first)
