"""A webhook's address, and the kind of service that it shows. It lets anyone post, so nothing may quote it."""

import re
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


TITLES = {"slack": "Slack or Mattermost", "discord": "Discord", "ntfy": "ntfy", "json": "JSON"}

_SLACK_HOST = re.compile(r"hooks\.slack(-gov)?\.com")
_DISCORD_HOST = re.compile(r"(\w+\.)?discord(app)?\.com")
_MATTERMOST_PATH = re.compile(r".*/hooks/[a-z0-9]{26}")


def choose_kind(address: str, given: str | None) -> str:
    """Returns the kind that was given, or else the one that the address shows. Raises `Refusal`."""
    parts = urlsplit(address)
    host, path = parts.hostname or "", parts.path.rstrip("/")
    certain = _only_kind_taken(host, path)
    if certain and given and given != certain:
        message = f"That address is for {TITLES[certain]}, and not for {TITLES[given]}. Choose {TITLES[certain]}"
        raise Refusal(ErrorCode.BAD_REQUEST, message)
    if not (kind := certain or given or _likely_kind(host, path)):
        message = "The address doesn't show which kind of service it is. Choose slack, discord, ntfy or json"
        raise Refusal(ErrorCode.BAD_REQUEST, message)
    return kind


def _only_kind_taken(host: str, path: str) -> str | None:
    if _DISCORD_HOST.fullmatch(host):
        return "slack" if path.endswith("/slack") else "discord"  # with that ending, Discord takes Slack's format
    return "slack" if _SLACK_HOST.fullmatch(host) else None


def _likely_kind(host: str, path: str) -> str | None:
    if host.startswith("ntfy."):
        return "ntfy"
    return "slack" if host.startswith("mattermost.") or _MATTERMOST_PATH.fullmatch(path) else None
