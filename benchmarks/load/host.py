"""Runs servers with players planted, prints how to reach them as a line of JSON, and stops when its input ends.

`revision.py` runs this file with another revision on the path, which then plants its own schema. So it uses
only what the benchmarks have had since the first release.
"""

import asyncio
import json
import sys
from contextlib import AsyncExitStack

import fairdeal_server
from benchmarks.load import planting
from benchmarks.load.servers import fairdeal, scratch_database


async def host(kind: str, count: int, nodes: int) -> None:
    with scratch_database(kind) as database:
        accounts = planting.plant_games(database, planting.plant_day(database), planting.plant_players(database, count))
        async with AsyncExitStack() as stack:
            servers = [await stack.enter_async_context(fairdeal(database)) for _ in range(nodes)]
            addresses = [(server.port, server.process.pid) for server in servers]
            print(json.dumps([fairdeal_server.__file__, addresses, accounts]), flush=True)
            await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(host(sys.argv[1], *map(int, sys.argv[2:])))
