"""A followed reply changes with what happens on another node."""

import pytest

from tests.features.test_following import follow, update


@pytest.fixture
def database(postgres):
    return postgres.new_migrated_database()


async def test_a_game_that_ends_on_another_node_reaches_today_and_the_board(start_server, server, ann):
    elsewhere = await (await start_server(clock=server.clock)).again(ann)
    watcher = await server.again(ann)
    await follow(ann, "today")
    await follow(watcher, "board", variant="vineyard")
    await elsewhere.lose()
    await update(ann, lambda today: (today["deals"][0]["mine"] or {}).get("status") == "lost")
    await update(watcher, lambda board: board["me"])
