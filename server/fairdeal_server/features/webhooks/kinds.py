"""The kinds of service that a webhook can post to, and how an address shows which it is."""

import re
from urllib.parse import urlsplit

from fairdeal_protocol import ErrorCode
from fairdeal_server.core.refusal import Refusal

TITLES = {"slack": "Slack or Mattermost", "discord": "Discord", "ntfy": "ntfy", "json": "JSON"}

_SLACK_HOST = re.compile(r"hooks\.slack(-gov)?\.com")
_DISCORD_HOST = re.compile(r"(\w+\.)?discord(app)?\.com")
_MATTERMOST_PATH = re.compile(r".*/hooks/[a-z0-9]{26}")


def choose(address: str, given: str | None) -> str:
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
