async def shared(player, game, **fields):
    return (await player.get("share", game=game["game"], **fields))["text"].splitlines()


async def test_an_outcome_says_how_the_field_did(server, ann, bob):
    assert await ann.refused("outcome", game=(await ann.daily())["game"]) == "locked"
    await (await server.player("Cy")).lose()
    await (await server.player("Di")).win(wasted=6)
    await (await server.player("Robot", bot=True)).win()
    await bob.win(wasted=1)
    game = (await ann.win(wasted=3))["game"]
    found = await ann.get("outcome", game=game)
    bars = found["field"].pop("distribution")
    assert found["field"] == {"finished": 4, "won": 3, "best_moves": 95, "median_moves": 99}
    assert [bar["count"] for bar in bars] == [0, 1, 1, 1, 0, 0, 1]
    assert (found["rank"], found["points"], bars[found["bar"]]["label"]) == (2, 94, "+6-10")
    assert found["days_played"] == found["wins"] == {"days": 1, "has_today": True}
    assert await bob.refused("outcome", game=game) == "not_found"
    assert (await ann.get("outcome", game=(await ann.lose())["game"]))["field"] is None  # practice

    await server.advance(days=1)
    found = await ann.get("outcome", game=game)
    assert (found["closed"], found["rank"], found["days_played"]) == (True, 2, None)


async def test_one_share_covers_the_days_finished_games(server, ann):
    await ann.lose()
    await server.advance(days=1)
    lost = await ann.lose("grandfather")
    await ann.daily()
    grandfather = ["Tvete's Grandfather: 0 of 52 cards home · 0:00 · #1 of 1", "⬜" * 10, "🔥 2 days played in a row"]
    assert await shared(ann, lost, whole_day=True) == ["Fairdeal · 2026-12-26", *grandfather]
    won = await ann.win(seconds=61)
    vineyard = [f"Vineyard: Won in {won['moves']} moves (par) · 1:01 · #1 of 1", "🟩" * 10]
    assert await shared(ann, lost, whole_day=True) == ["Fairdeal · 2026-12-26", *vineyard, *grandfather]
    practice = await ann.lose()
    assert await shared(ann, practice, whole_day=True) == await shared(ann, practice)


async def test_a_result_that_does_not_count_is_marked_and_not_shared_as_a_win(ann, organiser):
    won = await ann.win()
    for mark, subject, verb, which, streak in (
        ("voided", "results", "void", won["game"], 0),
        ("annulled", "days", "annul", "today", 1),
    ):
        await organiser.does(subject, verb, str(which))
        outcome = await ann.get("outcome", game=won["game"])
        assert (outcome[mark], outcome["rank"], outcome["points"], outcome["wins"]["days"]) == (
            True,
            None,
            None,
            streak,
        )
        assert (await ann.get("resume", game=won["game"]))[mark]
        assert (await ann.get("games"))["rows"][0][mark]
        for whole_day in (False, True):
            _, line = await shared(ann, won, whole_day=whole_day)
            assert mark in line.lower()
            assert "Won" not in line
        await organiser.does(subject, "restore", str(which))
        assert "Won in" in (await shared(ann, won))[1]
