"""A tournament with deals from the real solver, saved by the client and checked by `verify`."""

import json

import msgspec

from fairdeal_client import Client
from fairdeal_client.saved.downloads import fetch_tournament_archive
from fairdeal_server.features.deals import stored_deals
from tests.support.commands import run_command
from tests.support.tournaments import running_tournament
from tests.support.waiting import waiting_for


async def test_an_archive_verifies_and_a_changed_one_does_not(server, ann, bob, tmp_path):
    code = await running_tournament(server, ann, bob, deals=["grandfather-strict"] * 2, difficulty="easy")
    async with waiting_for("the tournament to start"):
        while (shown := await ann.get("tournament", code=code))["state"] != "running":
            await server.advance()
    with server.database.reading() as connection:
        deals = stored_deals.of_code(connection, code)
    assert deals[0].cards != deals[1].cards
    assert (await ann.play(await ann.get("tournament_play", code=code, index=0), deals[0].line))["status"] == "won"
    await bob.play(await bob.get("tournament_play", code=code, index=0), deals[0].line[:30])
    await server.advance(minutes=60)
    async with Client(server.url) as client:
        archive = await fetch_tournament_archive(client, code, {f"{code}/2": shown["deals"][1]["commitment"]})

    def verify(change):
        content = json.loads(msgspec.json.encode(archive))
        change(content)
        (tmp_path / "archive.json").write_text(json.dumps(content))
        return run_command("verify", tmp_path / "archive.json").output

    assert "is sound" in verify(lambda content: None)
    assert "Bob: points is 101" in verify(lambda content: content["tournament"]["rows"][1].update(points=101))
    assert "isn't on the table" in verify(lambda content: content["tournament"]["rows"].pop())
    assert "aren't those that" in verify(lambda content: content["deals"].pop(0))
    assert "isn't the one that was published" in verify(
        lambda content: content["commitments_seen"].update({f"{code}/1": "0"})
    )
