"""A webhook's address lets anyone post to its chat, so no message or log may quote it."""

from urllib.parse import urlsplit

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.refusal import Refusal
from fairdeal_server.text import plain

LONGEST_ADDRESS = 2000


def read_address(typed: str) -> str:
    """Returns the address without what a paste adds to it. Raises `Refusal` unless it is a whole web address."""
    if len(typed) > LONGEST_ADDRESS:
        raise Refusal(ErrorCode.BAD_REQUEST, f"An address has at most {LONGEST_ADDRESS:,} characters")
    address = plain(typed).removeprefix("<").removesuffix(">")
    if not address.lower().startswith(("https://", "http://")):
        raise Refusal(ErrorCode.BAD_REQUEST, "The address must begin with https:// or http://")
    if " " in address or not address.isprintable():
        raise Refusal(ErrorCode.BAD_REQUEST, "The address has a space or a line break in it. Copy it again")
    try:
        parts = urlsplit(address)
        is_whole = bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_whole = False
    if not is_whole:
        raise Refusal(ErrorCode.BAD_REQUEST, "The address has no valid host and port. Copy it again")
    return address


def shown(address: str) -> str:
    """Returns as much of an address as may be shown: `hooks.slack.com/…`.

    With no path, the secret is in the host's first label.
    """
    parts = urlsplit(address)
    host = parts.netloc.rpartition("@")[2]
    if parts.path.strip("/") or parts.query:
        return f"{host}/…"
    return f"….{host.partition('.')[2]}".rstrip(".")
