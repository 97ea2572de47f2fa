"""`fairdeal-server organisers`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.links import Qr, draw_link, link_line
from fairdeal_server.cli.organiser.players import Name
from fairdeal_server.cli.organiser.wiring import group, organising
from fairdeal_server.cli.output import say

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Says who may use the console in the page.")

Url = Annotated[
    str | None,
    typer.Option(help="The server's address, for the link. Default: its public one, or else where it listens."),
]

NOBODY = "This server has no organiser. `fairdeal-server organisers link` makes a link that gives the role."


@app.command()
@organising
def link(installation: "Installation", url: Url = None, qr: Qr = None) -> None:
    """Prints a one-time link that makes whoever opens it an organiser."""
    from msgspec import structs

    from fairdeal_server.db import nodes
    from fairdeal_server.features.accounts import organisers

    with installation.database.writing() as connection:
        code = organisers.new_link(connection, installation.actor)
        address = url or installation.settings.public_url or nodes.last_address(connection) or ""
    settings = structs.replace(installation.settings, public_url=address.rstrip("/"))
    say(
        f"Code: {code}",
        link_line(settings, organisers.ROUTE, code),
        "It makes one person an organiser, within a day, with or without an account. Any earlier link has ended.",
        "The code works too, in any field of the page or the terminal that takes a code.",
    )
    draw_link(settings, organisers.ROUTE, code, qr)


@app.command()
@organising
def add(installation: "Installation", name: Name) -> None:
    """Gives a player the organiser's role."""
    from fairdeal_server.features.accounts import moderation, organisers

    with installation.database.writing() as connection:
        player = moderation.find(connection, name)
        organisers.set_role(connection, installation.actor, player, True)
    say(f"{player.name} {'was an organiser already' if player.organiser else 'is an organiser, and has the console'}.")


@app.command()
@organising
def remove(installation: "Installation", name: Name) -> None:
    """Takes the role away, at once. The account stays."""
    from fairdeal_server.features.accounts import moderation, organisers

    with installation.database.writing() as connection:
        player = moderation.find(connection, name)
        organisers.set_role(connection, installation.actor, player, False)
        remaining = organisers.names(connection)
    say(f"{player.name} {'is no longer' if player.organiser else 'was not'} an organiser.")
    if not remaining:
        say(NOBODY)


@app.command("list")
@organising
def list_organisers(installation: "Installation") -> None:
    """Lists the organisers."""
    from fairdeal_server.features.accounts import organisers

    with installation.database.reading() as connection:
        say(*organisers.names(connection) or [NOBODY])
