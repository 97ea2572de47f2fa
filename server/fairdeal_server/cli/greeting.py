"""What a server says as it starts: where its data is, how to play, and how to become its organiser."""

import asyncio
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress

from msgspec import structs

from fairdeal_server.cli.organiser.links import draw_link
from fairdeal_server.core.organiser_log import Actor
from fairdeal_server.db.database import StoreError
from fairdeal_server.features.accounts import organisers
from fairdeal_server.features.dailies.feature import Dailies
from fairdeal_server.net.server import Server
from fairdeal_server.text import without_passwords


async def greet(server: Server, place_flags: Sequence[str]) -> None:
    """Prints the greeting. `place_flags` are those that a command needs to find this server's database."""
    context = server.app.context
    settings, database, outage = context.settings, context.store.database, context.store.outage
    place = f"the folder {database.file.parent}" if database.file else database
    announce(f"{settings.name} keeps its games in {place}")
    if server.app.has_new_database:
        announce("This is a NEW, EMPTY database. If you expected your players here, stop the server, and check")
        announce("--data-dir and --database. Nothing is lost, and their sign-ins will work again.")
    waits = 0
    while outage.damage or not (day := server.app.features[Dailies].calendar.open_day):
        if outage.damage:
            announce(f"Nobody can play, as the database can't be used. {outage.damage}")
            return
        if (waits := waits + 1) == 10:
            announce("Finding today's deals. A first start also compiles the solver, and takes up to half a minute...")
        await asyncio.sleep(0.05)
    url = settings.public_url or server.address
    announce(f"Ready, with the deals of {day.date} ({settings.time_zone}).")
    announce(f"  In a browser:   {url}/")
    announce(f"  In a terminal:  fairdeal --server {url}   (from a checkout, scripts/play --server ...)")
    if settings.is_local_only:
        announce("Only this machine can connect. To let friends in, add --host 0.0.0.0")
    elif settings.undecided:
        announce("The server is private until an organiser chooses otherwise: new players need an invitation.")
    with suppress(StoreError):  # the database's trouble is reported elsewhere
        if not await context.store.read(organisers.names):
            await _offer_role(server, url, place_flags)


async def _offer_role(server: Server, url: str, place_flags: Sequence[str]) -> None:
    """Prints the organiser's link on a terminal. Anywhere else it would end up in a log, so that gets the command."""
    context = server.app.context
    if not (sys.stdout and sys.stdout.isatty()):
        announce("This server has no organiser. For a link that makes you one, run this in the same folder:")
        announce(f"  {_link_command(place_flags)}")
        return
    code = await context.store.write(organisers.new_link, Actor(None, context.now()))
    announce("This server has no organiser. Open this link to become one. It works once, within a day:")
    announce(f"  {url}/#/{organisers.ROUTE}/{code}")
    if not context.settings.is_local_only:
        draw_link(structs.replace(context.settings, public_url=url), organisers.ROUTE, code, is_wanted=True)


def _link_command(flags: Sequence[str]) -> str:
    # From a checkout, the command lies in a virtual environment that isn't on the PATH.
    beside_python = shutil.which("fairdeal-server", path=sysconfig.get_path("scripts"))
    is_on_path = shutil.which("fairdeal-server") == beside_python
    program = beside_python if beside_python and not is_on_path else "fairdeal-server"
    return shlex.join([program, "organisers", "link", *map(without_passwords, flags)])


def announce(line: str) -> None:
    """Prints a line, and carries on if the terminal is gone or lacks one of its letters."""
    encoding = sys.stdout.encoding if sys.stdout else "ascii"
    with suppress(OSError):
        print(line.encode(encoding, "replace").decode(encoding), flush=True)
