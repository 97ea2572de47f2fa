"""`python -m fairdeal_server.installer`, which only `scripts/install` calls."""

import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from fairdeal_server.installer.installing import FAILURES, Wanted, install


def main(
    deploy: Annotated[Path, typer.Option()],
    wait: Annotated[int, typer.Option()],
    domain: str | None = None,
    club: Path | None = None,
) -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):  # These undo an upgrade as Ctrl-C does.
        signal.signal(number, signal.default_int_handler)
    wanted = Wanted(deploy=deploy, domain=domain, club=club and club.resolve(), wait_seconds=wait)
    os.chdir("/")  # The server's user may not be allowed into the present folder.
    try:
        install(wanted)
    except FAILURES as failure:
        sys.exit(str(failure))


typer.run(main)
