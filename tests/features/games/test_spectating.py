from tests.support.lines import winning_line


async def test_a_finisher_watches_a_live_game_to_its_end(server, ann, bob):
    game, line = await ann.daily(), server.line("vineyard")
    await bob.lose()
    assert (await bob.get("watch", game=game["game"]))["name"] == "Ann"
    game = await ann.play(game, line[:3])
    assert (await bob.push("game", lambda seen: seen["version"] == 3))["tableau"] == game["tableau"]
    await ann.get("resign", game=game["game"])
    await bob.push("game", lambda seen: seen["status"] == "lost")


async def test_a_replay_has_the_moves_their_times_and_each_layout(server, ann):
    seen = [await ann.daily("grandfather")]
    for move in ("auto", "undo", "draw"):
        server.clock.advance(seconds=2)
        seen.append(await ann.move(seen[-1], move))
    await ann.get("resign", game=seen[0]["game"])
    await server.advance(days=1)
    replay = await (await server.visitor()).get("replay", game=seen[0]["game"])
    assert (replay["log"], replay["times_ms"]) == (["auto", "undo", "draw"], [2000, 4000, 6000])
    assert replay["layouts"] == [{field: game[field] for field in replay["layouts"][0]} for game in seen]
    assert (replay["ending"], replay["cards"][20]) == ("resigned", seen[-1]["waste"][0])


async def test_practice_games_are_their_players_own(server, ann, bob):
    game = await ann.get("resign", game=(await ann.get("start", variant="vineyard", deal=1))["game"])
    for kind in ("watch", "replay", "review", "hint", "share", "resume"):
        assert await bob.refused(kind, game=game["game"]) == "not_found"
    await ann.get("replay", game=game["game"])


async def test_a_closed_day_gives_its_par_line_and_its_archive(server, ann, bob):
    daily, commitment = server.daily("vineyard"), (await ann.get("today"))["deals"][0]["commitment"]
    for player, moves in ((ann, 0), (bob, 2), (await server.player("Bot", bot=True), 1)):
        await player.lose(after=moves)
    await server.advance(days=1)
    day = {"variant": "vineyard", "date": "2026-12-25"}
    assert (await ann.get("solution", **day))["log"] == list(daily.line)
    archive = await ann.get("archive", **day)
    assert (archive["seed"], archive["commitment"], archive["total"]) == (daily.seed.hex(), commitment, 3)
    assert [(game["name"], game["rank"], len(game["log"])) for game in archive["games"]] == [
        ("Bob", 1, 2),
        ("Ann", 2, 0),
        ("Bot", 1, 1),
    ]
    for offset in range(4):
        assert (await ann.get("archive", **day, limit=2, offset=offset))["games"] == archive["games"][
            offset : offset + 2
        ]


async def test_a_hint_is_a_legal_move_and_marks_the_game(ann):
    game = await ann.play(await ann.get("start", variant="vineyard", deal=3), winning_line("vineyard", 3)[:60])
    hint = await ann.get("hint", game=game["game"])
    assert (hint["verdict"], hint["version"]) == ("winnable", 60)
    assert (await ann.move(game, hint["move"]))["assisted"]
    assert (await ann.get("games"))["rows"][0]["assisted"]


async def test_a_review_is_kept_and_says_what_was_better_only_once_the_day_has_closed(server, ann):
    game = await ann.win("grandfather", wasted=1)
    early = await ann.get("review", game=game["game"])
    assert (early["withheld"], early["par"], early["losing_move"]) == (True, 93, None)
    assert {note["better"] for note in early["notes"]} == {None}
    await server.advance(days=1)
    await server.app.context.solver.close()
    late = await ann.get("review", game=game["game"])
    assert [note["index"] for note in late["notes"]] == [note["index"] for note in early["notes"]]
    assert any(note["better"] for note in late["notes"])
