from fairdeal_server.features.leaderboards import annulment, recounts
from tests.support.tables import board, season, winners


async def streak(player):
    records = (await player.get("profile"))["records"]
    return next(record["streak"] for record in records if record["variant"] == "vineyard")


async def test_an_annulled_day_gives_no_points_and_breaks_no_streak(server, organiser):
    ann, bob = await winners(server, "Ann", "Bob")
    await server.advance(days=1)
    await bob.win()
    await server.advance(days=1)
    await ann.win()
    assert (await season(ann), await streak(ann)) == ([("Ann", 200), ("Bob", 198)], 1)

    for _ in range(2):
        assert "2026-12-26 is annulled" in await organiser.does("days", "annul", "yesterday")
        assert (await season(ann), await streak(ann), await streak(bob)) == ([("Ann", 200), ("Bob", 98)], 2, 2)
    assert await board(ann, date="2026-12-26") == [(1, "Bob")]

    await organiser.does("days", "restore", "2026/12/26")
    assert (await season(ann), await streak(ann)) == ([("Ann", 200), ("Bob", 198)], 1)


async def test_today_can_be_annulled_during_play(server, organiser):
    (ann,) = await winners(server, "Ann")
    await ann.get("subscribe", variant="vineyard")
    await organiser.does("days", "annul", "Today")
    await ann.push("board", lambda push: push["annulled"])
    await (await server.player("Bob")).win(wasted=1)
    assert await season(ann) == []
    await organiser.does("days", "restore", "today")
    assert await season(ann) == [("Ann", 100), ("Bob", 98)]


async def test_a_recount_commits_in_parts_and_the_server_finishes_one_that_was_cut_off(server, organiser, monkeypatch):
    ann, _, _ = await winners(server, "Ann", "Bob", "Cy")
    monkeypatch.setattr(recounts, "PLAYERS_AT_ONCE", 1)
    await server.stop()
    with server.database.writing() as connection:
        annulment.annul(connection, "2026-12-25")
        assert recounts.players_left(connection) == 2
    await server.start()
    assert await season(await server.again(ann)) == []
    await server.stop()
    await organiser.does("days", "restore", "today")
    assert await organiser.does("check") == "Nothing differs.\n"


async def test_only_a_day_that_opened_can_be_annulled(server, organiser):
    assert "hasn't opened" in await organiser.is_refused("days", "annul", "2026-12-26")
    assert "had no daily" in await organiser.is_refused("days", "annul", "2026-12-24")
    assert "isn't a date" in await organiser.is_refused("days", "annul", "01/02/2026")
