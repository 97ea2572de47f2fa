"""`fairdeal-server log`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.wiring import local_time, organising
from fairdeal_server.cli.output import say_table

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation
    from fairdeal_server.core.organiser_log import LoggedAction

Last = Annotated[int, typer.Option(min=1, max=10**4, metavar="N", help="How many entries to show.")]


@organising
def log(installation: "Installation", last: Last = 50) -> None:
    """Shows who did what, in the console and by command."""
    from fairdeal_server.core import organiser_log

    with installation.database.reading() as connection:
        entries, _ = organiser_log.page(connection, last, 0)
    rows = [(local_time(installation, entry.at_ms), _sentence(entry)) for entry in reversed(entries)]
    say_table(rows or [("Nothing has been done yet.",)])


def _sentence(entry: "LoggedAction") -> str:
    actor = "A command" if entry.actor is None else entry.actor or "A deleted player"
    player = "" if entry.player is None else f" {entry.player or 'a deleted player'}"
    return f"{actor} {entry.action}{player}{': ' if entry.detail else ''}{entry.detail}"
