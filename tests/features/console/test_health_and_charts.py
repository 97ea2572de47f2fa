import json

from sqlalchemy import update

from fairdeal_server.db.tables import deals


async def test_health_names_every_nodes_troubles_and_no_path(start_server, server, database, olga):
    health = await olga.get("console_health")
    assert (health["troubles"], health["last_backup_at"]) == ([], None)
    assert health["next_deals_at"] == "2026-12-26T00:00:00Z"

    node = await start_server(clock=server.clock) if database else server
    await node.app.chores.stop()  # or they would find that all is well
    for kind in ("listener", "deals", "from a later version"):
        node.app.context.troubles.note(kind, "postgresql://fairdeal@inner/games or /srv/inner")
    node.app.context.troubles.note("workers", "Solver workers that died in the last ten minutes: 3")
    node.app.context.troubles.note("backup", "No backup could be made")
    await node.app.context.heartbeat.beat()
    health = await olga.get("console_health")
    troubles = {trouble["kind"]: trouble for trouble in health["troubles"]}
    assert list(troubles) == ["deals", "workers", "listener", "backup", "from a later version"]
    assert troubles["workers"]["detail"].endswith(": 3")
    assert "No backup" in troubles["backup"]["detail"]
    assert (health["nodes"], len(troubles["workers"]["nodes"])) == ((2, 1) if database else (1, 0))
    assert "inner" not in json.dumps(health)

    await server.app.chores.stop()
    server.clock.advance(hours=12, minutes=1)
    assert (await olga.get("console_health"))["troubles"][0]["kind"] == "opening"


async def test_the_charts_count_people_on_closed_days(server, olga, ann, bob):
    with server.database.writing() as connection:
        connection.execute(update(deals).where(deals.c.variant == "vineyard").values(win_rate=41))
    await ann.win()
    await bob.lose(after=1)
    await (await server.player("Robot", bot=True)).win()
    await olga.get("console_set_voided", game=(await olga.win())["game"], voided=True)
    await server.advance(hours=12, minutes=59)
    charts = await olga.get("console_charts")
    assert (charts["dates"], charts["variants"]) == ([], {})

    await server.advance(minutes=1)
    await server.restart(variants=("vineyard", "grandfather-strict"))
    await server.advance(days=1)
    await server.advance(days=1)
    charts = await (await server.again(olga)).get("console_charts")
    assert charts["dates"] == ["2026-12-25", "2026-12-26", "2026-12-27"]
    nobody = {"results": 0, "wins": 0, "predicted": None}
    assert charts["variants"]["vineyard"][::2] == [{"results": 2, "wins": 1, "predicted": 41}, nobody]
    assert charts["variants"]["grandfather"] == [nobody, nobody, None]
