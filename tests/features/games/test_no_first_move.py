"""Some Vineyard deals can't be begun."""

from fairdeal_server.features.games import new_games
from fairdeal_server.features.games.new_games import numbered_game

DEALS = (46, 86, 147, 194)


async def test_such_a_game_is_lost_as_it_is_dealt(ann):
    for deal in DEALS:
        game = await ann.get("start", variant="vineyard", deal=deal)
        assert (game["status"], game["ending"]) == ("lost", "no_first_move")
        replay = await ann.get("replay", game=game["game"])
        assert (replay["log"], len(replay["layouts"]), replay["ending"]) == ([], 1, "no_first_move")
        assert "no first move" in (await ann.ask("resign", game=game["game"]))["message"]
    assert "0 of 52" in (await ann.get("share", game=game["game"]))["text"]
    assert (await ann.get("review", game=game["game"]))["verdict"] == "unwinnable"


async def test_one_that_was_stored_unfinished_ends_wherever_it_is_met(server, ann):
    with server.database.writing() as connection:
        ids = [new_games.add(connection, numbered_game(1, "Ann", "vineyard", deal, server.clock())) for deal in DEALS]
    await server.advance(minutes=5)
    assert (await ann.get("resume", game=ids[0]))["ending"] == "no_first_move"
    assert (await ann.get("replay", game=ids[1]))["ending"] == "no_first_move"
    assert {(row["status"], row["time_ms"]) for row in (await ann.get("games"))["rows"]} == {("lost", 0)}
    with server.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM games WHERE status = 'lost'").scalar() == 4
