async def test_each_offered_lesson_is_won_without_an_account(server):
    visitor = await server.visitor()
    offered = [info["variant"] for info in (await visitor.get("about"))["variants"] if info["lesson"]]
    assert offered == ["vineyard", "grandfather", "freecell", "klondike"]
    for variant in offered:
        lesson = await visitor.get("lesson", variant=variant)
        while lesson["move"]:
            lesson = await visitor.get("lesson", variant=variant, step=lesson["step"], move=lesson["move"])
            assert lesson["objection"] is None
        assert (lesson["game"]["status"], lesson["step"]) == ("won", lesson["steps"])
        assert await visitor.refused("lesson", variant=variant, step=lesson["step"], move="undo") == "game_over"


async def test_a_lesson_answers_other_moves_and_leaves_no_game(ann):
    vineyard = {"variant": "vineyard", "step": 4}
    held = await ann.get("lesson", **vineyard, move="t5-t2")
    assert (held["step"], held["objection"]) == (4, "The king would stay there, and the game would be lost.")
    assert "marked move" in (await ann.get("lesson", **vineyard, move="undo"))["objection"]
    assert (await ann.get("lesson", **vineyard, move="t4-t2"))["step"] == 5
    assert "needs a black 10" in (await ann.ask("lesson", **vineyard, move="t4-t1"))["message"]
    assert await ann.refused("lesson", **vineyard, move="") == "bad_request"
    assert await ann.refused("lesson", variant="vineyard", step=99) == "bad_request"
    assert await ann.refused("lesson", variant="grandfather-strict") == "not_found"
    assert (await ann.get("games"))["total"] == 0
