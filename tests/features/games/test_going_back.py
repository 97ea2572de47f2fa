from fairdeal_server.settings import Limits

TABLE = ("tableau", "foundations", "stock", "waste")


def table(game):
    return [game[field] for field in TABLE]


async def test_going_back_costs_its_undos_and_is_done_once(server, organiser, ann):
    games = [await ann.daily()]
    for move in server.line("vineyard")[:12]:
        games.append(await ann.play(games[-1], [move]))
    way_back = await ann.get("way_back", game=games[0]["game"])
    assert list(map(table, way_back["layouts"])) == list(map(table, games[-2::-1]))
    assert [layout["moves"] for layout in way_back["layouts"]] == list(range(13, 25))

    request = {"game": games[0]["game"], "version": 12, "undos": 10}
    back = await ann.get("go_back", **request)
    assert (table(back), back["moves"], back["version"]) == (table(games[2]), 22, 22)
    assert (await ann.get("go_back", **request))["version"] == 22
    assert await ann.refused("go_back", **request | {"version": 11}) == "stale"
    await server.restart()
    ann = await server.again(ann)
    won = await ann.play(back, server.line("vineyard")[2:])
    assert (won["status"], won["moves"]) == ("won", won["par"] + 20)
    assert (await ann.get("replay", game=won["game"]))["log"][12:22] == ["undo"] * 10
    assert (await ann.get("way_back", game=won["game"]))["layouts"] == []
    assert await ann.refused("go_back", **request | {"version": won["version"]}) == "game_over"
    assert await organiser.does("check") == "Nothing differs.\n"


async def test_it_never_passes_a_draw_and_a_refusal_changes_nothing(server, ann, bob):
    line = server.line("grandfather")
    end = next(
        index for index in range(len(line)) if line[index - 2] == "draw" and "draw" not in line[index - 1 : index + 1]
    )
    game = await ann.play(await ann.daily("grandfather"), line[: end + 1])
    assert len((await ann.get("way_back", game=game["game"]))["layouts"]) == 2
    request = {"game": game["game"], "version": game["version"]}
    assert await ann.refused("go_back", **request, undos=3) == "illegal_move"
    assert await ann.refused("go_back", **request, undos=0) == "bad_request"
    assert await bob.refused("go_back", **request, undos=1) == "not_found"
    assert await bob.refused("way_back", game=game["game"]) == "not_found"
    assert (await ann.get("resume", game=game["game"]))["version"] == game["version"]


async def test_it_keeps_to_the_limit_on_a_games_length(start_server):
    server = await start_server(rate_limits=True, limits=Limits(moves_per_game=10))
    ann = await server.player("Ann")
    game = await ann.play(await ann.daily(), server.line("vineyard")[:6])
    assert await ann.refused("go_back", game=game["game"], version=6, undos=5) == "rate_limited"
    assert (await ann.get("go_back", game=game["game"], version=6, undos=4))["version"] == 10


async def test_the_stakes_are_what_resigning_then_gives(server, ann):
    await ann.win()
    await server.advance(days=1)
    game = await ann.play(await ann.daily(), server.line("vineyard")[:-10])
    stakes = await ann.get("stakes", game=game["game"])
    await ann.get("resign", game=game["game"])
    points = (await ann.get("outcome", game=game["game"]))["points"]
    assert (stakes["if_resigned"], stakes["if_won"], stakes["win_streak"]) == (points, 50, 1)
    assert points > 0
    practice = await ann.get("start", variant="vineyard", deal=3)
    assert (await ann.get("stakes", game=practice["game"]))["if_resigned"] is None
