"""`fairdeal-server days`."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.wiring import group, organising
from fairdeal_server.cli.output import progress, say

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Annuls a day after an outage, and takes that back.")

Date = Annotated[str, typer.Argument(help="Such as 2026-12-25, today or yesterday.")]


@app.command()
@organising
def annul(installation: "Installation", date: Date) -> None:
    """Leaves a day out of the seasons. It breaks nobody's streak."""
    say(f"{_set_annulled(installation, date, True)} is annulled: the seasons leave it out, and it breaks no streak.")


@app.command()
@organising
def restore(installation: "Installation", date: Date) -> None:
    """Makes an annulled day count again."""
    say(f"{_set_annulled(installation, date, False)} counts for the seasons and for streaks.")


def _set_annulled(installation: "Installation", typed_date: str, annulled: bool) -> str:
    from fairdeal_server.db.database import DatabaseDown
    from fairdeal_server.features.leaderboards import annulment

    with installation.database.writing() as connection:
        day, recounts = annulment.set_annulled(connection, typed_date, annulled)
    try:
        with progress() as report:
            for done, recount in enumerate(recounts, 1):
                with installation.database.writing() as connection:
                    began = time.monotonic()
                    recount.run(connection)
                report("Recounting the seasons", done, len(recounts))
                # SQLite has no queue for its lock: a writer that waits only looks again now and then.
                time.sleep(time.monotonic() - began)
    except (KeyboardInterrupt, DatabaseDown):
        typer.echo("The seasons may be only partly recounted. Run the command again to finish", err=True)
        raise
    return day.date
