"""`fairdeal-server settings`, for whoever can't reach the console."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import assignments, fail
from fairdeal_server.cli.organiser.wiring import group, organising
from fairdeal_server.cli.output import say, say_table
from fairdeal_server.settings import CHANGEABLE, Settings
from fairdeal_server.settings.config import ConfigError, as_typed, read_changes
from fairdeal_server.text import harmless

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Shows and changes the settings that need no restart, and the announcement.")


@app.command("list")
@organising
def list_settings(installation: "Installation") -> None:
    """Shows each one, and what fixes it."""
    from fairdeal_server.settings import announcement

    with installation.database.reading() as connection:
        announced = announcement.current(connection)
    rows = [(key, _described(installation.settings, key)) for key in CHANGEABLE]
    say_table([*rows, ("announcement", announced.text if announced else "none")])


@app.command("set")
@organising
def set_settings(
    installation: "Installation", changes: Annotated[list[str], typer.Argument(metavar="KEY=VALUE...")]
) -> None:
    """Changes them at once, all or none: time_zone=Oslo public_boards=false."""
    from fairdeal_server.settings import stored_settings

    try:
        values = read_changes(assignments(changes, "settings set", "level=easy"), "the command line")
    except ConfigError as error:
        fail(harmless(str(error)))
    with installation.database.writing() as connection:
        stored_settings.change(connection, installation.actor, installation.settings, values)
        settings = stored_settings.in_force(connection, installation.settings)
    say_table([(key, _described(settings, key)) for key in values])
    if values.keys() & {"time_zone", "variants", "level", "rest_days"}:
        say("The open day stays as it is. The time zone, the games, the level and the rest days apply from the next.")
    if "divisions" in values:
        say("This week stays as it is. The change to divisions applies from the next.")


@app.command()
@organising
def announce(installation: "Installation", text: Annotated[str, typer.Argument(help='"" clears it.')]) -> None:
    """Shows a message to every player, in the page and in the terminal."""
    from fairdeal_server.settings import announcement

    with installation.database.writing() as connection:
        announcement.change(connection, installation.actor, text)
        announced = announcement.current(connection)
    say(f"Players see: {announced.text}" if announced else "There is no announcement now.")


def _described(settings: Settings, key: str) -> str:
    value = as_typed(getattr(settings, key)) or "none"
    return f"{value} (fixed by {settings.fixed_by[key]})" if key in settings.fixed_by else value
