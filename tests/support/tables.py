"""Boards and seasons as a player is shown them."""

from tests.support.waiting import waiting_for


async def board(viewer, **fields):
    reply = await viewer.get("board", variant="vineyard", **fields)
    assert reply["total"] == len(reply["rows"])
    return [(row["rank"], row["name"]) for row in reply["rows"]]


async def season(viewer, **fields):
    """The week, which the month and all time must equal: these tests stay within one."""
    tables = []
    for period in ("week", "month", "all"):
        reply = await viewer.get("season", variant="vineyard", period=period, **fields)
        assert reply["total"] == len(reply["rows"])
        tables.append([(row["name"], row["points"]) for row in reply["rows"]])
    assert tables[0] == tables[1] == tables[2]
    return tables[0]


async def winners(server, *names):
    """Players who have won today, each two moves worse than the one before. Each gets its game as `won`."""
    players = [await server.player(name) for name in names]
    for wasted, player in enumerate(players):
        player.won = (await player.win(wasted=wasted))["game"]
    return players


async def follow(player, /, kind, key=1, **fields):
    return (await player.get("follow", key=key, request={"type": kind, **fields}))["reply"]


async def update(player, wanted, key=1):
    """The next reply that is pushed for what they follow, and is as wanted. Those of other keys come in any order."""
    others = []
    async with waiting_for(lambda: f"an update of key {key} that is as wanted. The last frame was {player.heard[-1:]}"):
        while (push := await player.push("update"))["key"] != key or not wanted(push["reply"]):
            others += [push] * (push["key"] != key)
    player.pushes[:0] = others
    return push["reply"]
