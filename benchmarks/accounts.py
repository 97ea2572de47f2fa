"""What each type of request costs a usual account, and one with ten times the games and ten times the moves.

    python -m benchmarks.accounts [--database PostgreSQL]

It fails if a request's cost grows by more than it is charged for, if one holds the event loop or the writer too long,
or if the protocol has a request that it doesn't try.
"""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, get_args

import msgspec
from sqlalchemy import Connection

from benchmarks.load.every_request import Asker, Try, granted, last_tries, tries
from benchmarks.load.measuring import print_head, print_row, run
from benchmarks.load.planting import VARIANTS, plant_day, plant_players
from benchmarks.load.servers import DATABASES, scratch_database
from benchmarks.load.veterans import DAYS, plant_past
from fairdeal_protocol import replies, requests
from fairdeal_protocol.console_requests import ConsoleRequest
from fairdeal_server.app import App
from fairdeal_server.clock import DAY, HOUR, monotonic_clock, system_clock
from fairdeal_server.db.database import Database
from fairdeal_server.features.accounts import erasure
from fairdeal_server.limits.allowances import REPLY_BYTES, Bill, current_bill
from fairdeal_server.node.server_clock import ServerClock
from fairdeal_server.settings import Settings

TIMES = 10
MOST_RATIO = 1.5
MOST_HELD_MS = 50


class Cost(NamedTuple):
    ms: float
    held_ms: float  # the longest stretch on the event loop or in the writer
    charged: int


class TimedDatabase(Database):
    """On SQLite all of the work is this process's, and counts as CPU time. PostgreSQL's can only be waited for."""

    longest_write = 0.0

    @contextmanager
    def writing(self, *, exclusive: bool = True) -> Iterator[Connection]:
        clock = time.thread_time if self.file else time.perf_counter
        began = clock()
        with super().writing(exclusive=exclusive) as connection:
            yield connection
        self.longest_write = max(self.longest_write, clock() - began)


class Stepped:
    """Awaits a coroutine, and times each stretch for which it has the event loop."""

    def __init__(self, work: Coroutine[Any, Any, int]) -> None:
        self._work = work
        self.longest = 0.0

    def __await__(self) -> Generator[Any, None, int]:
        while True:
            began = time.thread_time()
            try:
                waiting_for = self._work.send(None)
            except StopIteration as done:
                return int(done.value)
            finally:
                self.longest = max(self.longest, time.thread_time() - began)
            yield waiting_for


async def measured(asker: Asker, database: TimedDatabase, request: requests.BaseRequest) -> Cost:
    route = asker.app.routes[type(request)]

    async def answer() -> int:
        reply: replies.BaseReply = granted(request, await route.answer(asker, request))
        return len(msgspec.json.encode(reply))

    clock: Callable[[], float] = time.process_time if database.file else time.perf_counter
    current_bill.set(bill := Bill())
    database.longest_write, stepped, began = 0, Stepped(answer()), clock()
    size = await stepped
    took, held = clock() - began, max(stepped.longest, database.longest_write)
    return Cost(1000 * took, 1000 * held, route.cost + int(bill.requests + size / REPLY_BYTES))


async def compare(database: TimedDatabase, rounds: int) -> list[str]:
    """Gives what is wrong."""
    days = [plant_day(database, ago, ends_in_ms=-ago * DAY + 12 * HOUR) for ago in range(TIMES * DAYS, 0, -1)]
    plant_day(database)
    *accounts, friends_account = plant_players(database, 3)
    pasts = [plant_past(database, account, days, times) for account, times in zip(accounts, (1, TIMES), strict=True)]
    if not database.file:
        with database.writing() as connection:
            connection.exec_driver_sql("ANALYZE")
            connection.exec_driver_sql("SELECT setval(pg_get_serial_sequence('players', 'id'), 3)")
    settings = Settings(rate_limits=False, days_ahead=0, solver_workers=1)
    app = App(settings, database, ServerClock(system_clock, monotonic_clock), page_version="")
    costs: dict[tuple[str, str], tuple[list[Cost], list[Cost]]] = defaultdict(lambda: ([], []))
    *askers, friend = [Asker(app) for _ in range(3)]

    async def take(which: int, asked: AsyncIterator[Try]) -> None:
        async for request, how in asked:
            # A request is slower just after a long one, and the larger account's are longer. This evens that out.
            await friend.ask(requests.Board(VARIANTS[0]))
            costs[str(request.__struct_config__.tag), how][which].append(
                await measured(askers[which], database, request)
            )

    try:
        await app.start()
        await app.chores.stop()
        for asker, account in zip((*askers, friend), (*accounts, friends_account), strict=True):
            await asker.ask(requests.Login(account.token))
        for _ in range(rounds):
            for which, asker in enumerate(askers):
                await take(which, tries(asker, friend, accounts[which].token, pasts[which], days[-1].date))
        async for request, _ in last_tries(friend):  # so that neither account pays for the first use of these
            await friend.ask(request)
        for which, asker in enumerate(askers):
            await take(which, last_tries(asker))
        database.longest_write = 0
        await erasure.Eraser(app.context).erase_deleted()
    finally:
        await app.close()
    # The console's requests are about the whole server, and not about the asker's account.
    of_players = [kind for kind in get_args(requests.Request) if not issubclass(kind, ConsoleRequest)]
    untried = {kind.__struct_config__.tag for kind in of_players} - {kind for kind, _ in costs}
    return [*(f"{kind} isn't tried" for kind in sorted(untried)), *judged(costs, 1000 * database.longest_write)]


def judged(costs: dict[tuple[str, str], tuple[list[Cost], list[Cost]]], erasing_ms: float) -> Iterator[str]:
    """Other work on the machine only ever adds time, so each figure is the least of its rounds."""
    least = {key: [Cost(*map(min, zip(*each, strict=True))) for each in pair] for key, pair in sorted(costs.items())}
    ordinary_ms = least["board", ""][0].ms
    print_head("The cost of a request", "request", "usual, ms", "ten times, ms", "ratio", "charged as", "held, ms")
    for (kind, how), (usual, large) in least.items():
        name = f"`{kind}`{', ' * bool(how)}{how}"
        charged = usual.charged if usual.charged == large.charged else f"{usual.charged} → {large.charged}"
        print_row(name, usual.ms, large.ms, large.ms / usual.ms, charged, large.held_ms)
        if large.ms > MOST_RATIO * (usual.ms + ordinary_ms * max(0, large.charged - usual.charged)):
            yield f"{name} grows by more than it is charged for"
        if large.held_ms > MOST_HELD_MS:
            yield f"{name} holds the loop or the writer too long"
    print(f"\nErasing both accounts held the writer for at most {erasing_ms:.0f} ms at a time")
    if erasing_ms > MOST_HELD_MS:
        yield "erasing holds the writer too long"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--database", choices=DATABASES, default="SQLite")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with scratch_database(options.database) as database:
        problems = run(compare(TimedDatabase(database.url), options.rounds))
    if problems:
        sys.exit("\n".join(f"FAILED: {problem}" for problem in problems))


if __name__ == "__main__":
    main()
