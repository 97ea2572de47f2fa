"""A start is never of the other kind than the player was told."""

import asyncio

DEAL = {"variant": "vineyard", "deal": "2026-12-25"}


async def test_practice_never_spends_or_opens_the_ranked_attempt(server, ann):
    assert await ann.refused("start", ranked=False, **DEAL) == "stale"
    game = await ann.get("start", ranked=True, **DEAL)
    await server.advance(hours=12, minutes=10)
    assert await ann.refused("start", ranked=False, **DEAL) == "stale"
    assert (await ann.get("start", ranked=True, **DEAL))["game"] == game["game"]
    await ann.get("resign", game=game["game"])
    assert not (await ann.get("start", ranked=False, **DEAL))["ranked"]


async def test_a_ranked_start_never_becomes_practice(server, ann, bob):
    game, elsewhere = await ann.daily(), await server.again(ann)
    await asyncio.gather(elsewhere.get("resign", game=game["game"]), ann.ask("start", ranked=True, **DEAL))
    assert await ann.refused("start", ranked=True, **DEAL) == "stale"
    assert await ann.refused("start", ranked=True, variant="vineyard", deal=1) == "bad_request"
    await server.advance(hours=13)
    assert await bob.refused("start", ranked=True, **DEAL) == "stale"
    assert [(await player.get("games"))["total"] for player in (ann, bob)] == [1, 0]
