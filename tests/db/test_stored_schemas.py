"""Every database that a released version wrote must open, with every game intact."""

import pytest

from fairdeal_server.db import schema
from tests.support import stored_schemas
from tests.support.server import Clock


def cut_to(old, new):
    """`new` without the fields that later versions have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def test_the_first_and_the_newest_schema_have_a_fixture():
    """The newest may be the next release. One that is replaced before it is released needs none."""
    assert {"0001", schema.head()} <= set(stored_schemas.revisions()), "Run: python -m scripts.make_schema_fixture"


@pytest.mark.parametrize("revision", stored_schemas.revisions())
async def test_a_stored_database_answers_as_it_did_and_plays_on(revision, start_server, tmp_path, database, organiser):
    stored_schemas.install(revision, tmp_path / "data", database)
    facts, answers = stored_schemas.expectations(revision)
    clock = Clock()
    clock.ms = facts["now_ms"]
    variants = tuple(facts.get("variants", ("vineyard", "grandfather", "grandfather-strict")))
    server = await start_server(clock=clock, variants=variants, registration="invitation")
    assert "Nothing differs" in await organiser.does("check")
    player = await server.visitor()
    for answer in answers:
        await player.get("login", token=answer["token"])
        reply = await player.get(**answer["request"]) | {"id": None}
        assert cut_to(answer["reply"], reply) == answer["reply"], answer["request"]

    await player.get("login", name="Ann", password=stored_schemas.PASSWORD)
    unfinished = [row for row in (await player.get("games"))["rows"] if row["status"] == "playing"]
    assert {(row["ranked"], bool(row["race"])) for row in unfinished} == {(True, False), (False, True), (False, False)}
    for row in unfinished:
        game = await player.get("resume", game=row["game"])
        assert (await player.play(game, game["legal"][:1]))["version"] == game["version"] + 1
    assert (await (await server.player("New", invite=facts["invitation"])).win())["status"] == "won"
