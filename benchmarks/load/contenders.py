"""Each server under test, started and filled with players."""

import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from pathlib import Path

from benchmarks.load import planting
from benchmarks.load.peer_players import BoardgameIoPlayer, ColyseusPlayer
from benchmarks.load.players import EchoPlayer, FairdealPlayer, Player, in_waves
from benchmarks.load.servers import DATABASES, Running, fairdeal, install_peers, launched, scratch_database
from fairdeal_server.db.database import Database
from tests.support.postgres import free_port

Table = tuple[Running, list[Player]]
Contender = Callable[[int], AbstractAsyncContextManager[Table]]

ECHO = "websockets echo"
FLOOR = "a bare durable server"


def contenders(peers_folder: Path | None) -> dict[str, Contender]:
    module = [sys.executable, "-m"]
    found: dict[str, Contender] = {
        ECHO: partial(_other, [*module, "benchmarks.load.echo"], EchoPlayer.join),
        FLOOR: partial(_other, [*module, "benchmarks.load.bare"], FairdealPlayer.join_bare_server, with_folder=True),
    }
    found |= {f"Fairdeal, {kind}": partial(_fresh_fairdeal, kind) for kind in DATABASES}
    if peers_folder:
        install_peers(peers_folder)
        boardgame_io = partial(_other, ["node", peers_folder / "boardgame-io.cjs"], BoardgameIoPlayer.join)
        found["boardgame.io, in memory"] = boardgame_io
        found["boardgame.io, flat files"] = partial(boardgame_io, with_folder=True)
        found["Colyseus, in memory"] = partial(_other, ["node", peers_folder / "colyseus.mjs"], ColyseusPlayer.join)
    return found


@asynccontextmanager
async def seated(database: Database, accounts: Sequence[planting.Account]) -> AsyncIterator[Table]:
    async with fairdeal(database) as server:
        players = await in_waves(partial(FairdealPlayer.join, server.port), accounts)
        yield server, players
        leave(players)


def leave(players: Sequence[Player]) -> None:
    for player in players:
        player.wire.close()


@asynccontextmanager
async def _fresh_fairdeal(kind: str, count: int) -> AsyncIterator[Table]:
    with scratch_database(kind) as database:
        accounts = planting.plant_games(database, planting.plant_day(database), planting.plant_players(database, count))
        async with seated(database, accounts) as table:
            yield table


@asynccontextmanager
async def _other(
    command: Sequence[object], join: Callable[[int, int], Awaitable[Player]], count: int, with_folder: bool = False
) -> AsyncIterator[Table]:
    with tempfile.TemporaryDirectory() as folder:
        port = free_port()
        arguments = [port, folder] if with_folder else [port]
        async with launched([*command, *arguments], port) as server:
            players = await in_waves(partial(join, port), range(count))
            yield server, players
            leave(players)
