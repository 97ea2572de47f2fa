"""What the installer writes into the settings file. It changes single lines, and leaves the organiser's own alone."""

import json
import re
import socket
from urllib.parse import urlsplit

from msgspec import structs

from fairdeal_server.installer.machine import DATA
from fairdeal_server.net.peers import own_address
from fairdeal_server.settings import CHANGEABLE, Limits, Settings, is_loopback

NEW = f"""\
# docs/settings.md has every setting. What is set here can't be changed in the console.
# After a change: sudo systemctl restart fairdeal
data_dir = "{DATA}"
trusted_proxies = ["127.0.0.1", "::1"]
"""
# The changeable ones come along in the database, where 0.2.0 didn't note `variants`. The others belong to the club's
# old place.
_LEFT_BEHIND = {
    *(key for key in CHANGEABLE if key != "variants"),
    "host",
    "port",
    "data_dir",
    "database",
    "tls_certificate",
    "tls_key",
    "trusted_proxies",
    "backup_dir",
    "backup_command",
}
_LOWEST_PORT_OF_A_USER = 1024
_NOT_SETTINGS = {"limits", "fixed_by", "undecided"}


def with_setting(text: str, key: str, value: object) -> str:
    """Returns the file's text with this value, in place of the key's line or else above the first table."""
    line = f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
    top, *tables = re.split(r"(?m)^(?=[ \t]*\[\s*\w+\s*\])", text.rstrip() + "\n", maxsplit=1)
    top, count = re.subn(rf"(?im)^[ \t]*[\"']?{key.replace('_', '[_-]')}[\"']?[ \t]*=.*\n", lambda _: line, top)
    return "".join([top, "" if count else line, *tables])


def with_domain(text: str, public_url: str, domain: str | None) -> str:
    """Makes the domain the public address, unless that is there already, perhaps under a path."""
    if not domain or (urlsplit(public_url).scheme, urlsplit(public_url).hostname) == ("https", domain):
        return text
    return with_setting(text, "public_url", f"https://{domain}")


def with_settings_of_club(text: str, club: Settings) -> str:
    usual = structs.asdict(Settings())
    for key, value in structs.asdict(club).items():
        if key not in _LEFT_BEHIND | _NOT_SETTINGS and value != usual[key]:
            text = with_setting(text, key, value)
    for key, value in structs.asdict(club.limits).items():
        if value != getattr(Limits(), key):
            text = with_setting(text, f"limits.{key}", value)
    return text


def with_old_address(text: str, address: str | None) -> str:
    """Keeps the server at the address where a club's players have their sign-ins, so that it can send them on.

    A club that listened on one chosen interface, such as a VPN's, isn't opened to all of them for that.
    """
    old = urlsplit(address or "")
    if not old.hostname or not old.port or not _may_listen_on(old.port):
        return text
    if old.hostname == own_address():
        text = with_setting(text, "host", "0.0.0.0")
    elif not is_loopback(old.hostname):
        return text
    return text if old.port == Settings().port else with_setting(text, "port", old.port)


def _may_listen_on(port: int) -> bool:
    try:
        socket.create_server(("", port)).close()
    except OSError:
        return False
    return port >= _LOWEST_PORT_OF_A_USER
