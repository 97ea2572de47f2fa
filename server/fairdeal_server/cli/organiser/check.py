"""`fairdeal-server check`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.wiring import organising
from fairdeal_server.cli.output import counted, progress, say

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

SetAside = Annotated[bool, typer.Option("--set-aside", help="Also set aside the games that can't be replayed.")]


@organising
def check(installation: "Installation", set_aside: SetAside = False) -> None:
    """Replays every game, and recounts boards and seasons."""
    from fairdeal_server.core.organiser_log import record
    from fairdeal_server.features.games.set_aside import set_aside as put_aside
    from fairdeal_server.operations.checking import findings

    differences = damaged = aside = 0
    with progress(in_logs=True) as report:
        for finding in findings(installation.database, report):
            if set_aside and (info := finding.damaged):
                with installation.database.writing() as connection:
                    put_aside(connection, installation.hooks, info, str(info.damage), installation.now())
                    record(connection, installation.actor, "set a damaged game aside", f"game {info.id}")
                finding = finding._replace(text=f"{finding.text}. It is now set aside", damaged=None, is_known=True)
            say(finding.text)
            aside += finding.is_known
            differences += not finding.is_known
            damaged += bool(finding.damaged)
    if not differences:
        say(f"Nothing differs, apart from {counted(aside, 'game')} set aside." if aside else "Nothing differs.")
        return
    say(f"FAILED: {counted(differences, 'difference')}.")
    if damaged:
        say("`fairdeal-server check --set-aside` takes the games that can't be replayed off the boards.")
    raise typer.Exit(1)
