import asyncio

from fairdeal_server.features.games import cache, stored_games
from fairdeal_server.features.games.feature import Games


async def test_no_node_replays_a_game_to_time_it_out(server, ann, monkeypatch):
    game = (await ann.play(await ann.daily(), server.line("vineyard")[:9]))["game"]
    await server.app.stop_chores()
    games, store, replayed = server.app.features[Games].cache, server.app.context.store, []
    games.forget()
    monkeypatch.setattr(cache, "replay_in_slices", lambda stored, game: replayed.append(stored) or [])

    async def stored():
        return (await store.read(stored_games.load, [game]))[game]

    still_open = await stored()
    await asyncio.gather(games.time_out(still_open), games.time_out(still_open))
    await games.time_out(await stored())
    assert (replayed, (await stored()).entries[9:]) == ([], ["timeout"])


async def test_overdue_dailies_are_listed_apart_from_other_games(server, ann):
    daily, store = (await ann.daily())["game"], server.app.context.store
    listed = [await store.read(stored_games.overdue, 2**60, of_dailies=each) for each in (True, False)]
    assert listed == [[daily], []]
