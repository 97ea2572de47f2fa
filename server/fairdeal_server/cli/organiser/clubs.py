"""`fairdeal-server clubs`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import Force, confirm
from fairdeal_server.cli.organiser.wiring import group, organising
from fairdeal_server.cli.output import say, say_table
from fairdeal_server.text import counted

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Lists, renames and deletes clubs.")

Club = Annotated[int, typer.Argument(min=1, max=2**53, help="The club's number, from `clubs list`.")]


@app.command("list")
@organising
def list_clubs(installation: "Installation") -> None:
    """Lists the clubs, oldest first."""
    from fairdeal_server.features.clubs import moderation

    with installation.database.reading() as connection:
        found, _ = moderation.page(connection)
    rows = [(club.id, club.members, f"{club.name} ({club.owner or '-'})") for club in found]
    say_table([("club", "members", "name (owner)"), *rows] if rows else [("There is no club.",)])


@app.command()
@organising
def rename(installation: "Installation", club: Club, new_name: str) -> None:
    """Gives a club another name."""
    from fairdeal_server.features.clubs import moderation

    with installation.database.writing() as connection:
        old, new = moderation.rename(connection, installation.actor, club, new_name)
    say(f"{old} is now called {new}.")


@app.command()
@organising
def delete(installation: "Installation", club: Club, force: Force = False) -> None:
    """Deletes a club, with its keys and webhooks. Its members keep their results."""
    from fairdeal_server.features.clubs import moderation

    with installation.database.reading() as connection:
        found = moderation.find(connection, club)
    if not force:
        confirm(f"Deleting {found.name}", f"Delete {found.name}, which has {counted(found.members, 'member')}?")
    with installation.database.writing() as connection:
        moderation.delete(connection, installation.actor, club)
    say(f"{found.name} is deleted.")
