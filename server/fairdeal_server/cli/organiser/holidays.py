"""`fairdeal-server holidays`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.wiring import group, organising
from fairdeal_server.cli.output import say

if TYPE_CHECKING:
    from fairdeal_protocol.rows import DateRange
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Names days to come as holidays, which give no points and break no streak.")

First = Annotated[str, typer.Argument(help="Such as 2027-12-24.")]
Last = Annotated[str | None, typer.Argument(help="The last day, if there are several.")]


@app.command("list")
@organising
def list_holidays(installation: "Installation") -> None:
    """Lists the holidays from today on."""
    from fairdeal_server.features.dailies import days
    from fairdeal_server.features.league import days_off

    with installation.database.reading() as connection:
        today = days.date_at(connection, installation.settings, installation.now())
        ranges = days_off.holidays_from(connection, today)
    say(*(list(map(_in_words, ranges)) or ["There are no holidays to come."]))


@app.command()
@organising
def add(installation: "Installation", first: First, last: Last = None) -> None:
    """Makes each day from the first to the last a holiday."""
    say(f"Now a holiday: {_set(installation, first, last, are_holidays=True)}.")


@app.command()
@organising
def remove(installation: "Installation", first: First, last: Last = None) -> None:
    """Makes each day from the first to the last an ordinary day again."""
    say(f"Not a holiday: {_set(installation, first, last, are_holidays=False)}.")


def _set(installation: "Installation", first: str, last: str | None, *, are_holidays: bool) -> str:
    from fairdeal_protocol.rows import DateRange
    from fairdeal_server.features.dailies import days
    from fairdeal_server.features.league import days_off

    with installation.database.writing() as connection:
        today = days.date_at(connection, installation.settings, installation.now())
        typed = DateRange(first, last or first)
        return _in_words(days_off.set_holidays(connection, installation.actor, typed, today, are_holidays=are_holidays))


def _in_words(days: "DateRange") -> str:
    return days.first if days.first == days.last else f"{days.first} to {days.last}"
