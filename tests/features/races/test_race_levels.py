import pytest

from fairdeal_rules.shuffles import numbered_deal
from fairdeal_server.solver.pool import SolverPool


@pytest.mark.parametrize(
    ("setting", "asked", "dealt"), [("weekly", None, None), ("easy", None, "easy"), ("easy", "hard", "hard")]
)
async def test_a_room_keeps_its_level_and_without_one_takes_the_servers(
    start_server, monkeypatch, setting, asked, dealt
):
    levels = []

    async def note_the_level(pool, variant, seed, level):
        levels.append(level)
        return numbered_deal(3), ()

    monkeypatch.setattr(SolverPool, "find_winnable", note_the_level)
    server = await start_server(level=setting)
    ann, bob = await server.player("Ann"), await server.player("Bob")
    code = (await ann.get("race_create", variant="vineyard", difficulty=asked))["code"]
    assert (await bob.get("race_join", code=code))["difficulty"] == asked
    await ann.get("race_start", code=code, round=0)
    assert levels == [dealt]


async def test_an_unknown_level_makes_no_room(ann):
    assert await ann.refused("race_create", variant="vineyard", difficulty="fierce") == "bad_request"
    assert (await ann.get("races"))["rows"] == []
