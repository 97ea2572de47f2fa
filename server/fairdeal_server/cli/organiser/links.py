"""A code's link, and its QR code."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from fairdeal_server.core.qr_codes import qr_blocks

if TYPE_CHECKING:
    from fairdeal_server.settings import Settings

Qr = Annotated[
    bool | None, typer.Option("--qr/--no-qr", help="Draw the link as a QR code. On a terminal, it is drawn unasked.")
]


def link_line(settings: "Settings", route: str, code: str) -> str:
    if settings.public_url:
        return f"Link: {settings.public_url}/#/{route}/{code}"
    return f"Link: the server's address, followed by /#/{route}/{code} (set public_url to get it whole, and a QR code)"


def draw_link(settings: "Settings", route: str, code: str, is_wanted: bool | None) -> None:
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    if settings.public_url and has_blocks and (sys.stdout.isatty() if is_wanted is None else is_wanted):
        for line in qr_blocks(f"{settings.public_url}/#/{route}/{code}"):
            typer.secho(line, fg="bright_white", bg="black")
