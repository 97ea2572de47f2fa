import asyncio
import random

from sqlalchemy import select

from fairdeal_server.db.tables import results
from fairdeal_server.scoring import plausibility


def names(table):
    return [(row["rank"], row["name"]) for row in table["rows"]]


async def test_only_finished_games_stand_on_a_board_and_equals_share_a_rank(server, ann, bob):
    cy, di, ed = [await server.player(name) for name in ("Cy", "Di", "Ed")]
    await asyncio.gather(ann.lose(after=2), bob.lose(after=2), cy.lose(after=4), di.win(wasted=3), ed.daily())
    board = await (await server.visitor()).get("board", variant="VINEYARD")
    assert names(board) == [(1, "Di"), (2, "Ann"), (2, "Bob"), (4, "Cy")]
    assert (board["total"], board["me"], board["playing"], board["live"][0]["name"]) == (4, None, 1, "Ed")
    assert [row["points"] for row in board["rows"]] == [94, 1, 1, 1]


async def test_every_page_and_own_row_agree_with_the_whole_board(server):
    players, chance = [await server.player(f"p{number}") for number in range(24)], random.Random(1)
    await asyncio.gather(*(player.lose(after=chance.choice([0, 1, 2, 3, 4, 7, 9, 13])) for player in players))
    for kind, order in (("board", lambda r: (-r["home"], r["moves"])), ("season", lambda r: -r["points"])):
        whole = (await players[0].get(kind, variant="vineyard"))["rows"]
        assert [row["rank"] for row in whole] == [1 + sum(order(o) < order(row) for o in whole) for row in whole]
        assert sorted(whole, key=order) == whole
        for offset, player in enumerate([*players, players[0]]):
            page = await player.get(kind, variant="vineyard", limit=5, offset=offset)
            assert (page["rows"], page["total"]) == (whole[offset : offset + 5], 24)
            assert [page["me"]] == [row for row in whole if row["name"] == player.name]


async def test_viewers_see_starts_results_and_the_new_day(server, ann):
    viewers = [await server.visitor() for _ in range(2)]
    for viewer in viewers:
        assert (await viewer.get("subscribe", variant="vineyard"))["total"] == 0
    await ann.daily()
    await viewers[0].push("board", lambda board: board["playing"] == 1)
    await ann.lose()
    for viewer in viewers:
        push = await viewer.push("board", lambda board: board["total"] == 1)
        assert (names(push), push["playing"], "id" in push) == ([(1, "Ann")], 0, False)
    await viewers[1].get("unsubscribe", variant="vineyard")
    await server.advance(days=1)
    await viewers[0].push("board", lambda board: board["date"] == "2026-12-26")
    await viewers[1].get("about")
    assert not [push for push in viewers[1].pushes if push["date"] == "2026-12-26"]


async def test_a_burst_of_results_makes_few_pushes(server):
    players = [await server.player(f"p{number}") for number in range(20)]
    games = [await player.daily() for player in players]
    viewer = await server.visitor()
    await viewer.get("subscribe", variant="vineyard")
    await asyncio.gather(
        *(player.get("resign", game=game["game"]) for player, game in zip(players, games, strict=True))
    )
    await viewer.push("board", lambda board: board["total"] == 20)
    assert len(viewer.heard) < 12


async def test_bots_are_labelled_and_have_boards_of_their_own(server, ann):
    bot = await server.player("Bot", bot=True)
    await asyncio.gather(bot.lose(after=9), ann.lose())
    for kind in ("board", "season"):
        humans, bots = [await bot.get(kind, variant="vineyard", bots=wanted) for wanted in (False, True)]
        assert (names(humans), humans["me"]) == ([(1, "Ann")], None)
        assert (names(bots), bots["me"]["bot"]) == ([(1, "Bot")], True)


async def test_a_private_server_shows_strangers_nothing(start_server):
    server = await start_server(public_boards=False)
    stranger = await server.visitor()
    for kind in ("today", "days", "board", "subscribe", "season", "profile", "replay", "solution", "archive"):
        assert await stranger.refused(kind, variant="vineyard", name="Ann", game=1, date="2026-12-25") == "unauthorized"
    assert not (await stranger.get("about"))["public_boards"]
    await (await server.player("Ann")).get("board", variant="vineyard")


async def test_implausible_results_are_flagged(server, ann, bob):
    cy, bot = await server.player("Cy"), await server.player("Bot", bot=True)
    await asyncio.gather(bob.win(wasted=2), bot.win())
    for _ in range(3):
        await asyncio.gather(ann.win(seconds=600), cy.win(seconds=600, wasted=1))
        await server.advance(days=1)
    with server.database.reading() as connection:
        flags = connection.execute(select(results.c.period, results.c.flag).where(results.c.flag.is_not(None))).all()
    assert sorted(flags) == [("2026-12-25", plausibility.TOO_FAST), ("2026-12-27", plausibility.TOO_PERFECT)]


async def test_a_shared_result_names_no_card(server, ann, bob):
    await bob.lose()
    game = await ann.daily()
    assert await ann.refused("share", game=game["game"]) == "locked"
    await ann.win(wasted=3, seconds=271)
    assert (await ann.get("share", game=game["game"]))["text"].splitlines() == [
        "Fairdeal · Vineyard · 2026-12-25",
        "Won in 99 moves (par +6) · 4:31 · #1 of 2",
        "🟩" * 7 + "🟧" * 3,
    ]
