import sys
from typing import Annotated

import typer

from fairdeal_server.cli.options import fail
from fairdeal_server.cli.output import harmless

Force = Annotated[bool, typer.Option("--force", help="Don't ask first.")]


def confirm(deed: str, question: str) -> None:
    """Before what can't be undone. Off a terminal there is nobody to ask, so it refuses."""
    if not sys.stdin.isatty():
        fail(harmless(f"{deed} can't be undone. To do it, add --force"))
    typer.confirm(harmless(question), abort=True)
