from tests.support.tables import board, season, winners


async def test_ranks_seasons_and_archives_follow_a_void_and_its_restoring(server, organiser):
    ann, bob = await winners(server, "Ann", "Bob")
    await bob.get("subscribe", variant="vineyard")
    assert "(Ann, vineyard, 2026-12-25) is void" in await organiser.does("results", "void", ann.won)
    assert "already" in await organiser.does("results", "void", ann.won)
    await bob.push("board", lambda push: push["total"] == 1)
    assert (await board(bob), await season(bob)) == ([(1, "Bob")], [("Bob", 98)])
    assert not (await ann.daily())["ranked"]

    async def archived():
        games = (await bob.get("archive", variant="vineyard", date="2026-12-25"))["games"]
        return [(game["rank"], game["name"]) for game in games]

    await server.advance(hours=14)
    assert await archived() == [(1, "Bob"), (None, "Ann")]
    await organiser.does("results", "restore", ann.won)
    assert await archived() == await board(bob, date="2026-12-25") == [(1, "Ann"), (2, "Bob")]
    assert await season(bob) == [("Ann", 100), ("Bob", 98)]


async def test_a_banned_players_restored_result_waits_for_the_ban_to_end(server, organiser):
    ann, bob = await winners(server, "Ann", "Bob")
    await organiser.does("results", "void", ann.won)
    await organiser.does("players", "ban", "Ann")
    assert "once the ban is lifted" in await organiser.does("results", "restore", ann.won)
    assert (await board(bob), await season(bob)) == ([(1, "Bob")], [("Bob", 98)])
    await organiser.does("players", "unban", "Ann")
    assert await season(bob) == [("Ann", 100), ("Bob", 98)]


async def test_the_list_has_what_is_flagged_or_void(server, organiser):
    assert "No result" in await organiser.does("results", "list")
    quick = await (await server.player("Quick")).win()
    slow = await (await server.player("Slow")).win(wasted=1, seconds=200)
    _, row = (await organiser.does("results", "list")).splitlines()
    assert row.split()[:4] == [str(quick["game"]), "2026-12-25", "vineyard", "won"]
    assert row.endswith("stands  faster than hands can move  Quick")
    assert "0:03:20  stands  -     Slow" in await organiser.does("results", "list", "slow")
    for game in (quick, slow):
        await organiser.does("results", "void", game["game"])
    assert [row.split()[7] for row in (await organiser.does("results", "list")).splitlines()[1:]] == ["voided"] * 2


async def test_only_a_finished_ranked_game_can_be_voided(server, organiser):
    ann = await server.player("Ann")
    unfinished, practice = await ann.daily(), await ann.get("start", variant="vineyard", deal=3)
    assert "isn't finished" in await organiser.is_refused("results", "void", unfinished["game"])
    assert "isn't a ranked game" in await organiser.is_refused("results", "void", practice["game"])
    assert "no game 99" in await organiser.is_refused("results", "restore", 99)
    assert "Invalid value" in await organiser.is_refused("results", "void", 2**70)


async def test_a_vineyard_win_that_repeats_an_earlier_one_over_par_is_flagged_at_once(server, organiser):
    for name, wasted in (("Ann", 1), ("Copier", 1), ("Cy", 2), ("At par", 0), ("Also at par", 0)):
        await (await server.player(name)).win(wasted=wasted, seconds=600)
    flagged = [line for line in (await organiser.does("results", "list")).splitlines() if "same moves as" in line]
    assert ["Copier" in line for line in flagged] == [True]
