"""`fairdeal-server check`, beside a running server."""

import pytest

from tests.support.damage import alter


@pytest.fixture
async def games(server, ann, bob, organiser, shared_clock):
    """Ann's and Bob's results of the first day, on a server that has a little of everything."""
    first = await ann.win(seconds=300), await bob.lose(after=9)
    await organiser.does("results", "void", (await bob.lose("grandfather", after=3))["game"])
    await (await server.player("Robo", bot=True)).lose(after=2)
    await (await server.player("Gone")).lose(after=4)
    await (await server.player("Mallory")).lose(after=1)
    await organiser.does("players", "ban", "Mallory")
    await organiser.does("players", "delete", "Gone", "--force")
    await ann.play(await ann.get("start", variant="grandfather", deal=1), ["draw", "undo"])
    await server.advance(days=3)
    await ann.lose(after=20)
    return [game["game"] for game in first]


async def test_it_names_each_difference_and_changes_nothing(server, organiser, games):
    sound = await organiser.run("check")
    assert (sound.exit_code, sound.stdout) == (0, "Nothing differs.\n")
    assert "Replaying games: 7 of 7" in sound.stderr

    anns, bobs = games
    alter(
        server,
        f"UPDATE moves SET entry = 'draw' WHERE game_id = {anns} AND version = 4",
        f"UPDATE results SET score = score + 1 WHERE game_id = {bobs}",
        f"UPDATE games SET time_ms = 7 WHERE id = {bobs}",
        "UPDATE standings SET wins = 5 WHERE player_id = 1 AND period = 'all'",
        "DELETE FROM standings WHERE player_id = 2 AND period LIKE 'week%'",
        "DELETE FROM results WHERE category = 'bots'",
        "UPDATE players SET games_started = 9 WHERE id = 2",
    )
    outcome = await organiser.run("check")
    assert outcome.exit_code == 1
    for expected in (
        f"game {anns} (Ann) can't be replayed: its cards or its log, up to entry 4, have changed",
        f"game {bobs} (Bob) has the score",
        f"game {bobs} (Bob) has the time 7 ms",
        "(Robo) is missing from its board",
        "and 5 won in the vineyard table 'all'",
        "Bob has 0 points from 0 played and 0 won in the vineyard table 'week 2026-12-21'",
        "Bob has 2 games, but they are counted as 9",
        "the vineyard table '2026-12-25' (bots) are off: it has 0 rows, and its tallies count 1",
    ):
        assert expected in outcome.stdout
    assert (await organiser.run("check")).stdout == outcome.stdout


async def test_it_sets_damaged_games_aside_if_asked(server, ann, organiser, games):
    alter(server, "DELETE FROM moves WHERE game_id = :game AND version = 4", game=games[0])
    assert "has no entry 4. It is now set aside" in await organiser.does("check", "--set-aside")
    assert "Nothing differs, apart from 1 game set aside" in await organiser.does("check")
    await server.app.catch_up()
    assert [row["name"] for row in (await ann.get("board", variant="vineyard", date="2026-12-25"))["rows"]] == ["Bob"]
    status = await organiser.does("status")
    assert "1 set aside" in status
    assert f"Set aside as damaged: game {games[0]} (Ann)" in status
    await server.advance(days=8)
    await server.restart()
    assert "set_aside" not in server.app.context.troubles.current
