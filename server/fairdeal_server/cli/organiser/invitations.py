"""`fairdeal-server invitations`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.links import Qr, draw_link, link_line
from fairdeal_server.cli.organiser.wiring import group, local_time, organising
from fairdeal_server.cli.output import say, say_table
from fairdeal_server.text import counted

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation

app = group("Lets new players into a private server.")


@app.command()
@organising
def create(
    installation: "Installation",
    uses: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="How many players it lets in.")] = 1,
    days: Annotated[
        int | None, typer.Option(min=1, max=3650, metavar="N", help="How long it lasts. For ever unless set.")
    ] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Whom it is for. Only you see this.")] = "",
    qr: Qr = None,
) -> None:
    """Makes an invitation, and prints its code and link."""
    from fairdeal_server.features.accounts import invitations

    with installation.database.writing() as connection:
        invitation = invitations.create(connection, installation.actor, uses, days, note)
    until = f", until {local_time(installation, invitation.expires_ms)}" if invitation.expires_ms else ""
    say(f"Code: {invitation.code}", link_line(installation.settings, invitations.ROUTE, invitation.code))
    say(f"It lets in {counted(uses, 'player')}{until}.")
    if installation.settings.registration != "invitation":
        say('The server asks for it only while it runs with registration = "invitation".')
    draw_link(installation.settings, invitations.ROUTE, invitation.code, qr)


@app.command("list")
@organising
def list_invitations(installation: "Installation") -> None:
    """Lists the invitations that can still be used."""
    from fairdeal_server.features.accounts import invitations

    with installation.database.reading() as connection:
        usable = invitations.usable(connection, installation.now())
    rows = [
        (code, uses, local_time(installation, made), local_time(installation, expires) if expires else "never", note)
        for code, note, uses, made, expires in usable
    ]
    say_table([("code", "uses left", "made", "expires", "note"), *rows] if rows else [("No invitation is open.",)])


@app.command()
@organising
def revoke(installation: "Installation", code: Annotated[str, typer.Argument(help="Its code or its link.")]) -> None:
    """Ends an invitation. Those who have used it stay."""
    from fairdeal_server.features.accounts import invitations

    with installation.database.writing() as connection:
        invitations.revoke(connection, installation.actor, code)
    say("Revoked. It lets nobody else in.")
