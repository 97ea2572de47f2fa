"""`fairdeal-server tournaments`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.options import Force, confirm
from fairdeal_server.cli.organiser.wiring import group, local_time, organising
from fairdeal_server.cli.output import say, say_table

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Lists, renames and deletes tournaments.")

Tournament = Annotated[int, typer.Argument(min=1, max=2**53, help="Its number, from `tournaments list`.")]

_HEADINGS = ("tournament", "starts", "state", "players", "name (maker)")


@app.command("list")
@organising
def list_tournaments(installation: "Installation") -> None:
    """Lists the tournaments, oldest first."""
    from fairdeal_server.features.tournaments import moderation

    with installation.database.reading() as connection:
        found, _ = moderation.page(connection)
    rows = [
        (
            each.id,
            local_time(installation, each.starts_ms) if each.starts_ms else "-",
            each.state,
            each.players,
            f"{each.name} ({each.maker or '-'})",
        )
        for each in reversed(found)
    ]
    say_table([_HEADINGS, *rows] if rows else [("There is no tournament.",)])


@app.command()
@organising
def rename(installation: "Installation", tournament: Tournament, new_name: str) -> None:
    """Gives a tournament another name."""
    from fairdeal_server.features.tournaments import moderation

    with installation.database.writing() as connection:
        old, new = moderation.rename(connection, installation.actor, tournament, new_name)
    say(f"{old} is now called {new}.")


@app.command()
@organising
def delete(installation: "Installation", tournament: Tournament, force: Force = False) -> None:
    """Deletes a tournament's name, table and winners, and ends its games."""
    from fairdeal_server.features.tournaments import moderation

    with installation.database.reading() as connection:
        name = moderation.find(connection, tournament).name
    if not force:
        confirm(f"Deleting {name}", f"Delete {name} for good, and end any game in it?")
    with installation.database.writing() as connection:
        moderation.delete(connection, installation.actor, tournament)
    say(f"{name} is deleted.")
