"""Runs a server with players planted, prints how to reach them as a line of JSON, and stops when its input ends.

`benchmarks.revisions` runs this file with another revision on the path, which then plants its own schema. So it uses
only what the benchmarks have had since the first release.
"""

import asyncio
import json
import sys

import fairdeal_server
from benchmarks.load import planting
from benchmarks.load.servers import fairdeal, scratch_database


async def host(kind: str, count: int) -> None:
    with scratch_database(kind) as database:
        accounts = planting.plant_games(database, planting.plant_day(database), planting.plant_players(database, count))
        async with fairdeal(database) as server:
            print(json.dumps([fairdeal_server.__file__, server.port, server.process.pid, accounts]), flush=True)
            await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    asyncio.run(host(sys.argv[1], int(sys.argv[2])))
