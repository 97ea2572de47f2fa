"""`fairdeal-server days`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.wiring import group, organising
from fairdeal_server.cli.output import progress, say

if TYPE_CHECKING:
    from fairdeal_server.core.office import Office

app = group("Annuls a day after an outage, and takes that back.")

Date = Annotated[str, typer.Argument(help="Such as 2026-12-25, today or yesterday.")]


@app.command()
@organising
def annul(office: "Office", date: Date) -> None:
    """Leaves a day out of the seasons. It breaks nobody's streak."""
    say(f"{_set_annulled(office, date, True)} is annulled: the seasons leave it out, and it breaks no streak.")


@app.command()
@organising
def restore(office: "Office", date: Date) -> None:
    """Makes an annulled day count again."""
    say(f"{_set_annulled(office, date, False)} counts for the seasons and for streaks.")


def _set_annulled(office: "Office", typed_date: str, annulled: bool) -> str:
    from fairdeal_server.db.database import DatabaseDown
    from fairdeal_server.features.leaderboards import annulment as days

    try:
        with progress() as report:
            return days.set_annulled(office, typed_date, annulled, report).date
    except (KeyboardInterrupt, DatabaseDown):
        typer.echo("The seasons may be only partly recounted. Run the command again to finish", err=True)
        raise
