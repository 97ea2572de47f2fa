"""Read-only keys on the socket. tests/net/test_api.py has them over HTTP, and test_secrecy.py what they don't open."""

import re

from fairdeal_server.features.clubs import read_keys
from tests.support.http import fetch
from tests.support.keys import make_key


async def test_a_holder_follows_a_table_until_the_key_is_revoked_and_a_member_beyond(start_server):
    server = await start_server(public_boards=False)
    ann, bob, holder = await server.player("Ann"), await server.player("Bob"), await server.visitor()
    club = (await ann.get("club_create", name="Attic"))["club"]
    key = make_key(server, club)
    table = {"variant": "vineyard", "club": club, "read_key": key.secret}
    kinds = ("board", "season", "season_chart", "today", "key_info")
    for reader in (holder, ann, bob):
        for number, kind in enumerate(kinds if reader is holder else kinds[:1]):
            assert (await reader.get("follow", key=number, request=table | {"type": kind}))["reply"]["type"] == kind
    assert await holder.get("key_info", read_key=key.secret.lower()) | {"id": 0} == {
        "type": "key_info", "id": 0, "club": club, "name": "Attic"
    }  # fmt: skip
    assert await holder.refused("board", **table | {"club": None}) == "unauthorized"
    await ann.win()
    await holder.push("update", lambda push: push["key"] == 0 and push["reply"]["total"] == 1)

    await server.app.context.store.write(read_keys.revoke, key.id)
    cut_off = set()
    while len(cut_off) < len(kinds):
        cut_off.add((await holder.push("update", lambda push: push["reply"].get("code") == "forbidden"))["key"])
    await bob.push("update", lambda push: push["reply"].get("code") == "not_found")
    await ann.get("rename", name="Annie")
    await ann.push("update", lambda push: "Annie" in str(push["reply"].get("rows")))
    assert await holder.refused("board", **table) == "forbidden"
    assert "Annie" not in "".join(holder.heard)


async def test_a_club_that_ends_takes_its_key_from_those_who_follow(server, ann):
    club = (await ann.get("club_create", name="Attic"))["club"]
    holder, request = await server.visitor(), {"type": "season", "variant": "overall", "club": club}
    await holder.get("follow", key=1, request=request | {"read_key": make_key(server, club).secret})
    await ann.get("club_leave", club=club)
    await holder.push("update", lambda push: push["reply"].get("code") == "forbidden")


async def test_the_commands_and_the_console_give_working_links_and_log_no_key(server, ann, organiser):
    await ann.get("club_create", name="Attic")
    await ann.win()
    await organiser.does("organisers", "add", "Ann")
    assert "no club" in await organiser.is_refused("keys", "add", "--club", "Cellar")
    printed = await organiser.does("keys", "add", "--club", "attic", "--note", "Dee's sheet")
    secret, (page, sheet) = printed.split()[1], re.findall(r": ADDRESS(/\S+)", printed)
    assert (await fetch(server, page)).status == 200
    assert b"Ann" in (await fetch(server, sheet)).body
    for _ in range(2):
        await ann.get("console_add_key", key="sent twice " * 4)
    newest, oldest = (await ann.get("console_keys"))["rows"]
    assert (oldest["club"], oldest["note"], f"/{oldest['spreadsheet']}") == ("Attic", "Dee's sheet", sheet)
    assert (await fetch(server, f"/{newest['spreadsheet']}")).status == 200
    assert newest["page"] in await organiser.does("keys", "list")

    await organiser.does("keys", "remove", f"https://example.org{page}")
    await organiser.does("keys", "remove", newest["number"])
    assert "no such key" in await organiser.is_refused("keys", "remove", secret)
    assert ((await fetch(server, sheet)).status, await organiser.does("keys", "list")) == (401, "There is no key.\n")
    log = str(await ann.get("console_log"))
    assert (log.count("read-only key"), secret in log) == (4, False)
