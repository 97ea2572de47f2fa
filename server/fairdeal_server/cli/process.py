"""The server as a process: its event loop and its signals."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from fairdeal_server.cli.garbage import collect_garbage
from fairdeal_server.cli.greeting import announce, greet
from fairdeal_server.cli.options import fail
from fairdeal_server.core.tasks import cancel
from fairdeal_server.db.database import StoreError
from fairdeal_server.net.server import StartError, running
from fairdeal_server.settings import Settings


def run_server(settings: Settings, place_flags: Sequence[str] = ()) -> None:
    _tune_interpreter()
    try:
        if sys.platform == "win32":  # psycopg can't listen on its default loop
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(_serve(settings, place_flags))
        else:
            import uvloop

            uvloop.run(_serve(settings, place_flags))
    except (StartError, StoreError) as error:
        fail(error)


def _tune_interpreter() -> None:
    # The writer's thread waits this long for the interpreter after each call into the database. The default is 5 ms.
    sys.setswitchinterval(0.0002)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # every connection is an open file
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if hard > 0 else max(soft, 10_240), hard))


async def _serve(settings: Settings, place_flags: Sequence[str]) -> None:
    stop = _stop_on_signals()
    async with running(settings) as server:
        collecting = asyncio.create_task(collect_garbage(server.listener))
        greeting = asyncio.create_task(greet(server, place_flags))
        await stop.wait()
        await cancel(greeting, collecting)
        damage = server.app.context.store.outage.damage
    announce(f"Stopped. The database can't be used. {damage}" if damage else "Stopped. Every move is saved.")


def _stop_on_signals() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        return stop
    loop.add_signal_handler(signal.SIGINT, stop.set)
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # under nohup, a terminal that closes means nothing
        loop.add_signal_handler(signal.SIGHUP, stop.set)
    return stop
