"""`fairdeal-server keys`."""

from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.cli.organiser.wiring import group, local_time, organising
from fairdeal_server.cli.output import say

if TYPE_CHECKING:
    from fairdeal_server.cli.organiser.installation import Installation
    from fairdeal_server.features.clubs.read_keys import ReadKey

app = group("Read-only keys, which open boards and seasons to spreadsheets and to people who aren't signed in.")


@app.command()
@organising
def add(
    installation: "Installation",
    club: Annotated[
        str | None, typer.Option(metavar="NAME", help="The club whose tables it opens. Default: the server's.")
    ] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="What it is for. Only organisers see this.")] = "",
) -> None:
    """Makes a key, and prints it with its links."""
    from fairdeal_server.features.clubs import club_choice
    from fairdeal_server.features.links import keys

    with installation.database.writing() as connection:
        club_id = None if club is None else club_choice.find(connection, club)
        key = keys.add(connection, installation.actor, club_id, note)
    say(*_lines(installation, key))
    if not installation.settings.public_url:
        say("ADDRESS stands for the server's address. Set public_url to get the links whole.")


@app.command("list")
@organising
def list_keys(installation: "Installation") -> None:
    """Lists the keys with their links, those of webhooks included."""
    from fairdeal_server.features.clubs import read_keys

    with installation.database.reading() as connection:
        found = read_keys.every_key(connection)
    lines = [line for key in found for line in ("", *_lines(installation, key))]
    say(*lines[1:] or ["There is no key."])


@app.command()
@organising
def remove(
    installation: "Installation", key: Annotated[str, typer.Argument(help="Its number, itself or one of its links.")]
) -> None:
    """Revokes a key. Whoever is reading with it is cut off at once."""
    from fairdeal_server.features.links import keys

    with installation.database.writing() as connection:
        removed = keys.remove(connection, installation.actor, keys.number_of(connection, key.strip()))
    say(f"Revoked key {keys.describe(removed)}.")


def _lines(installation: "Installation", key: "ReadKey") -> list[str]:
    from fairdeal_server.features.links import keys

    home, paths = installation.settings.public_url or "ADDRESS", keys.paths_of(key)
    note = f": {key.note}" if key.note else ""
    return [
        f"Key: {key.secret}",
        f"It is {keys.describe(key)}, made {local_time(installation, key.created_ms)}{note}",
        f"Page: {home}/{paths.page}",
        f"Spreadsheet: {home}/{paths.spreadsheet}",
    ]
