"""The server as a process: its event loop, its signals, and what it prints."""

import asyncio
import shlex
import shutil
import signal
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress

from fairdeal_server.cli.garbage import collect_garbage
from fairdeal_server.cli.options import fail
from fairdeal_server.core.tasks import cancel
from fairdeal_server.db.database import StoreError
from fairdeal_server.features.accounts import organisers
from fairdeal_server.net.server import Server, StartError, running
from fairdeal_server.settings import Settings
from fairdeal_server.text import without_passwords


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
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            loop.add_signal_handler(number, stop.set)
    async with running(settings) as server:
        collecting = asyncio.create_task(collect_garbage(server.listener))
        greeting = asyncio.create_task(_greet(server, place_flags))
        await stop.wait()
        await cancel(greeting, collecting)
        damage = server.app.context.store.outage.damage
    _say(f"Stopped. The database can't be used. {damage}" if damage else "Stopped. Every move is saved.")


async def _greet(server: Server, place_flags: Sequence[str]) -> None:
    settings = server.app.context.settings
    _say(f"{settings.name} keeps its games in {server.app.context.store.database}")
    waits = 0
    outage = server.app.context.store.outage
    while outage.damage or not (day := server.app.dailies.calendar.open_day):
        if outage.damage:
            _say(f"Nobody can play, as the database can't be used. {outage.damage}")
            return
        if (waits := waits + 1) == 10:
            _say("Finding today's deals. A first start also compiles the solver, and takes up to half a minute...")
        await asyncio.sleep(0.05)
    is_private = settings.host in ("127.0.0.1", "::1", "localhost") and not settings.public_url
    url = settings.public_url or server.address
    has_organiser = True  # if the database can't say, its trouble is reported elsewhere
    with suppress(StoreError):
        has_organiser = bool(await server.app.context.store.read(organisers.names))
    _say(f"Ready, with the deals of {day.date} ({settings.time_zone}).")
    _say(f"  In a browser:   {url}/")
    _say(f"  In a terminal:  fairdeal --server {url}   (from a checkout, scripts/play --server ...)")
    if is_private:
        _say("Only this machine can connect. To let friends in, add --host 0.0.0.0")
    if not has_organiser:
        _say("This server has no organiser. For a link that makes you one, run this in the same folder:")
        _say(f"  {_link_command(place_flags)}")


def _link_command(flags: Sequence[str]) -> str:
    # From a checkout, the command lies in a virtual environment that isn't on the PATH.
    beside_python = shutil.which("fairdeal-server", path=sysconfig.get_path("scripts"))
    is_on_path = shutil.which("fairdeal-server") == beside_python
    program = beside_python if beside_python and not is_on_path else "fairdeal-server"
    return shlex.join([program, "organisers", "link", *map(without_passwords, flags)])


def _say(line: str) -> None:
    encoding = sys.stdout.encoding if sys.stdout else "ascii"
    with suppress(OSError):  # nobody may be reading
        print(line.encode(encoding, "replace").decode(encoding), flush=True)
