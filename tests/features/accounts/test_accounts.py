import asyncio
import logging

from sqlalchemy import insert, select

from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db import tables
from fairdeal_server.features.accounts import invitations


async def test_a_name_gives_a_token_that_signs_in_after_a_restart(server, ann):
    await server.restart()
    assert (await server.again(ann)).name == "Ann"
    assert await (await server.visitor()).refused("login", token=ann.token + "x") == "unauthorized"


async def test_names_in_any_script_are_trimmed_and_kept(server):
    kept = ["日本語", "x" * 24, "<b>x", "=1+1", "'; DROP TABLE players;--", "می\u200cخواهم", "👩\u200d🌾"]
    for typed, name in {"  Zoe\u0308 ": "Zoë", "a \u3000b": "a b", **{name: name for name in kept}}.items():
        assert (await server.player(typed)).name == name


async def test_other_names_are_refused(server):
    visitor = await server.visitor()
    for name in [
        "",
        "  ",
        "x" * 25,
        "a\nb",
        "a\0",
        "\x1b[2J",
        "a\u202eb",
        "\u3164",
        "\u200d",
        "\u0301",
        "\u2800",
        "a" + " " * 300,
    ]:
        assert await visitor.refused("register", name=name) == "bad_request", repr(name)


async def test_a_name_is_taken_in_every_case_and_form(server):
    visitor, _ = await server.visitor(), await server.player("Straße é")
    for name in ["STRASSE É", "straße e\u0301", "Ｓtraße é", " Straße  é", "Stra\u200dße é\ufe0f"]:
        assert await visitor.refused("register", name=name) == "name_taken", repr(name)


async def test_of_many_who_want_a_name_at_once_one_gets_it(server):
    visitors = [await server.visitor() for _ in range(8)]
    replies = await asyncio.gather(*(visitor.ask("register", name="Ann") for visitor in visitors))
    assert sorted(reply.get("code", "") for reply in replies) == [""] + ["name_taken"] * 7


async def test_a_resent_registration_gives_the_same_account_for_ten_minutes(server):
    first = await server.player("Ann", key="k" * 32)
    game = await first.daily()
    assert (await (await server.player("Ann", key="k" * 32)).daily())["game"] == game["game"]
    assert await first.refused("register", name="Ann", key="other") == "name_taken"
    await server.advance(minutes=10)
    assert await first.refused("register", name="Ann", key="k" * 32) == "name_taken"


async def test_a_password_signs_in_another_device(server, bob):
    await server.player("Ann", password="café au lait")
    phone = await server.visitor()
    for name, password in [("Ann", "cafe au lait"), ("Nobody", "x"), ("Bob", ""), ("A\0", "x")]:
        assert await phone.refused("login", name=name, password=password) == "unauthorized"
    assert await phone.refused("login", name="Ann") == "bad_request"
    assert (await phone.get("login", name=" ANN", password="cafe\u0301 au lait"))["name"] == "Ann"


async def test_no_secret_is_stored_or_logged_in_the_clear(server, caplog):
    caplog.set_level(logging.INFO, "fairdeal_server")
    ann = await server.player("Ann", password="hunter2-hunter2", key="the-key-of-ann")
    code = (await ann.get("link_code"))["code"]
    with server.database.reading() as connection:
        stored = repr([connection.execute(select(table)).all() for table in tables.metadata.sorted_tables])
    logged = repr([vars(record) for record in caplog.records])
    assert "$argon2id$" in stored
    assert "Ann" in logged
    assert [text for text in (ann.token, "hunter2", "the-key", code) if text in stored + logged] == []


async def test_a_link_code_works_once_and_not_for_long(server, ann):
    phone, code = await server.visitor(), (await ann.get("link_code"))["code"]
    assert (await phone.get("login", code=f"{code[:4]}-{code[4:]}".lower()))["name"] == "Ann"
    assert await phone.refused("login", code=code) == "unauthorized"
    code = (await ann.get("link_code"))["code"]
    await server.advance(minutes=5)
    assert await phone.refused("login", code=code) == "unauthorized"


async def test_changing_a_password_takes_the_old_one(ann):
    await ann.get("set_password", password="first")
    assert await ann.refused("set_password", password="second") == "unauthorized"
    assert await ann.refused("set_password", password="second", old_password="wrong") == "unauthorized"
    await ann.get("set_password", password="second", old_password="first")
    assert await ann.refused("login", name="Ann", password="first") == "unauthorized"
    assert (await ann.get("login", name="Ann", password="second"))["has_password"]


async def test_signing_out_other_devices_reaches_their_open_connections(server, ann):
    phone = await server.visitor()
    token = (await phone.get("login", code=(await ann.get("link_code"))["code"]))["token"]
    await ann.get("sign_out", others=True)
    await phone.push("signed_out")
    assert await phone.refused("games") == await phone.refused("login", token=token) == "unauthorized"
    await ann.get("games")
    await ann.get("sign_out")
    assert await ann.refused("games") == await ann.refused("login", token=ann.token) == "unauthorized"


async def test_an_export_has_every_game_with_its_log(server, ann):
    practice = await ann.play(await ann.get("start", variant="grandfather", deal=1), ["draw"])
    await ann.get("resign", game=practice["game"])
    await ann.lose(after=3)
    export = await ann.get("export")
    assert [game["log"] for game in export["games"]] == [["draw"], server.line("vineyard")[:3]]
    assert export["games"][0]["cards"][:2] == ["JD", "2D"]
    assert (await ann.get("export", limit=1, offset=1))["games"] == export["games"][1:]


async def test_deleting_an_account_frees_its_name_its_places_and_its_club(server, ann, bob):
    await ann.get("set_password", password="secret")
    club = await ann.get("club_create", name="Club")
    await bob.get("club_join", code=club["code"])
    await ann.lose(after=30)
    await bob.lose()
    assert await ann.refused("delete_account", name="Bob", password="secret") == "bad_request"
    assert await ann.refused("delete_account", name="Ann") == "unauthorized"
    await ann.get("delete_account", name="ann", password="secret")
    for table in (await bob.get("board", variant="vineyard"), await bob.get("season", variant="vineyard")):
        assert (table["total"], table["me"]["rank"], len(table["rows"])) == (1, 1, 1)
    assert (await bob.get("club", club=club["club"]))["owner"] == "Bob"
    assert await (await server.visitor()).refused("register", name="ANN") == "name_taken"  # while her deal is open
    await server.advance(hours=13)
    assert (await (await server.player("Ann")).get("games"))["rows"] == []


async def test_registration_by_invitation_or_not_at_all(server, ann):
    await server.restart(registration="invitation")
    with server.database.writing() as connection:
        connection.execute(insert(tables.invitations).values(code="ABCD2345", note="", uses_left=1, created_ms=0))
    visitor = await server.visitor()
    assert await visitor.refused("register", name="Bob") == "unauthorized"
    assert await visitor.refused("register", name="Ann", invite="WRONG") == "unauthorized"
    assert await visitor.refused("register", name="Ann", invite="ABCD2345") == "name_taken"
    for _ in range(2):
        await visitor.get("register", name="Bob", invite="http://host/#/invite/abcd2345", key="k")
    assert await visitor.refused("register", name="Cy", invite="ABCD2345") == "unauthorized"
    await server.restart(registration="closed")
    assert await (await server.again(ann)).refused("register", name="Cy") == "unauthorized"


async def test_a_resent_registration_is_one_device(server):
    for _ in range(2):
        ann = await server.player("Ann", key="k" * 20)
    assert (await ann.get("reminder"))["due"]


async def test_a_join_is_logged_with_its_invitation_and_so_is_a_deletion_with_open_deals(server, organiser):
    await server.restart(registration="invitation")
    with server.database.writing() as connection:
        code = invitations.create(connection, Actor(None, server.clock()), 5, None, "").code
    bob = await server.player("Bob", invite=code)
    assert f"Bob joined: by the invitation that begins with {code[:4]}" in " ".join(
        (await organiser.does("log")).split()
    )
    await bob.lose()
    await bob.get("delete_account", name="Bob")
    assert "it had played ranked deals that were still open" in await organiser.does("log")
