import asyncio

from tests.support.tournaments import get_ready, lose_deal, use_known_deals


async def test_each_start_and_finish_runs_its_hook_once_between_two_nodes(server, start_server, database, ann, bob):
    # SQLite takes one server, which then looks twice at once.
    nodes, heard = [server, await start_server(clock=server.clock) if database else server], []
    use_known_deals(nodes[1])
    for node in set(nodes):
        hooks = node.app.context.hooks
        hooks.tournament_started.subscribe(lambda connection, its_id: heard.append(("started", its_id)))
        hooks.tournament_finished.subscribe(lambda connection, its_id: heard.append(("finished", its_id)))

    fields = {"deals": ["vineyard"], "minutes": 10, "starts_at": "2026-12-25T12:05Z"}
    await ann.get("tournament_create", name="Held", **fields)
    await ann.get("tournament_cancel", code=(await ann.get("tournament_create", name="Called off", **fields))["code"])
    challenge = (await ann.get("challenge", name="Bob", deals=["vineyard"]))["code"]
    await bob.get("tournament_join", code=challenge)
    await get_ready(server)
    for player in (ann, bob):
        await lose_deal(player, challenge, 0)
    for minutes in (5, 10, 1):
        server.clock.advance(minutes=minutes)
        await asyncio.gather(*(node.advance() for node in nodes))
    assert heard == [("started", 3), ("finished", 3), ("started", 1), ("finished", 1)]
