"""What a room costs as it fills: python -m benchmarks.races [--postgresql]."""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from sqlalchemy import Connection, Engine, event

from benchmarks.load.measuring import print_head, print_row, run
from tests.support.postgres import Postgres
from tests.support.races import begin, gather, own_game, resign
from tests.support.server import ScratchServer

SIZES = (2, 16, 64)
ROUNDS = 5
MOVES = 12  # by each racer, at four a second
READS = 20


@contextmanager
def writes_into(table: str, spans_ms: list[float]) -> Iterator[None]:
    """Notes how long each transaction that inserts into the table takes, from its start to its commit."""

    def began(connection: Connection) -> None:
        connection.info.update({"began": time.perf_counter(), table: False})

    def ran(connection: Connection, cursor: object, statement: str, *rest: object) -> None:
        if statement.startswith(f"INSERT INTO {table} "):
            connection.info[table] = True

    def committing(connection: Connection) -> None:
        if connection.info.pop(table, False) and "began" in connection.info:
            spans_ms.append(1000 * (time.perf_counter() - connection.info["began"]))

    listeners: dict[str, Any] = {"begin": began, "before_cursor_execute": ran, "commit": committing}
    for name, listener in listeners.items():
        event.listen(Engine, name, listener)
    yield
    for name, listener in listeners.items():
        event.remove(Engine, name, listener)


async def _play(racer: Any, race: dict[str, Any]) -> None:
    game = await own_game(racer, race)
    for _ in range(MOVES):
        game = await racer.play(game, ["draw"])
        await asyncio.sleep(0.25)


async def _measure(server: Any, size: int) -> None:
    host = await server.player(f"Host of {size}")
    race = await host.get("race_create", variant="grandfather")
    racers = [host, *await gather(server, race, *(f"Racer {number} of {size}" for number in range(1, size)))]
    starts_ms: list[float] = []
    ends_ms: list[float] = []
    with writes_into("races", starts_ms), writes_into("race_places", ends_ms):
        for _ in range(ROUNDS):
            race = await begin(server, host, race)
            for racer in racers:
                await resign(racer, race)
    race = await begin(server, host, race)
    await host.get("race_join", code=race["code"])
    heard, began = len(host.heard), time.perf_counter()
    await asyncio.gather(*(_play(racer, race) for racer in racers))
    seconds, pushes = time.perf_counter() - began, [frame for frame in host.heard[heard:] if '"type":"race"' in frame]
    await host.get("unsubscribe")
    cpu = time.process_time()
    for _ in range(READS):
        await host.get("race", code=race["code"])
    read_ms = 1000 * (time.process_time() - cpu) / READS
    kib = sum(map(len, pushes)) / 1024
    print_row(size, median(starts_ms), median(ends_ms), read_ms, len(pushes) / seconds, kib / seconds)


async def main(database: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = await ScratchServer(data_dir=Path(folder), database=database).start()
        columns = ("racers", "start, ms in the writer", "end, ms in the writer", "read, ms of CPU", "pushes/s", "KiB/s")
        print_head("A room in which everyone moves four times a second", *columns)
        try:
            for size in SIZES:
                await _measure(server, size)
        finally:
            await server.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="start a PostgreSQL, and use that instead of SQLite")
    if parser.parse_args().postgresql:
        with closing(Postgres(durable=True)) as postgres:
            run(main(postgres.new_database()))
    else:
        run(main(""))
