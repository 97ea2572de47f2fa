import csv

from sqlalchemy import delete, insert, select

from fairdeal_server.db.tables import career_checkpoints
from fairdeal_server.features.leaderboards import annulment, careers, recounts
from tests.support.http import fetch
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
        annulment.annul(server.app.context.hooks, connection, "2026-12-25")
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


async def test_an_annulled_win_has_no_points_in_a_csv_and_a_reason_in_the_profile(server, organiser, shared_clock):
    (ann,) = await winners(server, "Ann")
    await organiser.does("days", "annul", "today")
    await server.advance()
    (row,) = csv.DictReader((await fetch(server, "/api/board/vineyard?format=csv")).body.decode().splitlines())
    assert (row["name"], row["points"]) == ("Ann", "")
    record = (await ann.get("profile"))["records"][0]
    assert (record["wins"], record["best_streak"], record["annulled"]) == (0, 1, 1)


async def test_a_profile_from_a_checkpoint_equals_one_from_all_the_games(
    server, organiser, shared_clock, ann, monkeypatch
):
    async def both():
        monkeypatch.setattr(careers, "CHECKPOINT_DAYS", 0)
        carried_on = await ann.get("profile")
        with server.database.reading() as connection:
            assert connection.execute(select(career_checkpoints)).all()
        saved = carried_on.pop("id")
        monkeypatch.setattr(careers, "CHECKPOINT_DAYS", 1000)
        with server.database.writing() as connection:
            rows = connection.execute(delete(career_checkpoints).returning(career_checkpoints)).mappings().all()
        assert await ann.get("profile") == carried_on | {"id": saved + 1}
        with server.database.writing() as connection:
            connection.execute(insert(career_checkpoints), rows)
        return carried_on["records"][0]

    games = []
    for wasted in (0, 1, None, 2, 2):
        games.append((await (ann.lose() if wasted is None else ann.win(wasted=wasted)))["game"])
        await server.advance(days=1)
        record = await both()
    assert [record[name] for name in ("played", "wins", "streak", "best_streak", "mean_over_par")] == [5, 4, 2, 2, 2.5]
    await organiser.does("days", "annul", "2026-12-27")
    assert (await both())["best_streak"] == 4
    await organiser.does("results", "void", games[0])
    assert (await both())["wins"] == 3
