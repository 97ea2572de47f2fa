"""Playing races over raw sockets."""

from fairdeal_server.features.accounts.feature import Accounts
from fairdeal_server.features.games.feature import Games
from tests.support.waiting import until


def row(race, name):
    return next(player for player in race["players"] if player["name"] == name)


async def begin(server, host, room):
    race = await host.get("race_start", code=room["code"], round=room["round"])
    await server.advance(seconds=5)
    return race


async def own_game(player, race):
    return await player.get("resume", game=row(race, player.name)["game"])


async def win(server, player, race):
    """Nobody knows a line for a fresh deal, so the test asks the solver directly."""
    game = await own_game(player, race)
    while game["status"] != "won":
        cache = server.app.features[Games].cache
        position = (await cache.caught_up(await cache.info(game["game"]))).game.position
        game = await player.play(game, [(await server.app.context.solver.hint("grandfather", position)).move])
    return game


async def send_home(player, race):
    """Plays until at least one card is home."""
    game = await own_game(player, race)
    while not game["can_auto"]:
        game = await player.move(game, "draw" if "draw" in game["legal"] else game["legal"][0])
    return await player.play(game, ["auto"])


async def resign(player, race):
    await player.get("resign", game=row(race, player.name)["game"])


async def gather(server, room, *names):
    players = [await server.player(name) for name in names]
    for player in players:
        await player.get("race_join", code=room["code"])
        await player.get("unsubscribe")
    return players


async def hang_up(server, player):
    """Closes the player's last connection, and waits until the server has noticed."""
    presence = server.app.features[Accounts].presence
    others = len(presence.player_ids()) - 1
    await player.socket.close()
    await until(lambda: len(presence.player_ids()) <= others)


def places(race):
    return [(racer["rank"], racer["name"], racer["points"]) for racer in race["players"]]
