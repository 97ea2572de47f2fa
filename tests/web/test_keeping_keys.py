"""The page forgets a key only when its player signs out."""

import pytest
from playwright.async_api import expect

from tests.support.commands import Organiser
from tests.support.keys import make_key
from tests.support.server import ScratchServer

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("joins_the_wrong_one", [False, True])
async def test_a_start_on_an_empty_folder_locks_nobody_out(server, ann, tmp_path, joins_the_wrong_one):
    await server.stop()
    wrong = await ScratchServer(data_dir=tmp_path / "wrong", port=server.settings.port).start()
    await ann.is_signed_in_as("Sign in")
    if joins_the_wrong_one:
        await ann.open("account")
        await ann.register("Confused")
    await wrong.close()
    await server.start()
    await ann.is_signed_in_as("Ann")


async def test_a_player_whose_ban_is_lifted_is_back(server, ann):
    organiser = Organiser(server.settings.data_dir)
    await organiser.does("players", "ban", "Ann")
    await ann.is_signed_in_as("Sign in")
    await organiser.does("players", "unban", "Ann")
    await ann.is_signed_in_as("Ann")


async def test_a_digests_key_outlasts_a_reload(server, visit):
    await server.restart(public_boards=False)
    reader = await visit(server.http_url, f"board/vineyard?key={make_key(server).secret}")
    await expect(reader.heading).to_contain_text("Vineyard")
    await reader.open("board")
    await reader.page.reload()
    await expect(reader.heading).to_contain_text("Vineyard")
