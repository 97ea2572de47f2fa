"""Which proxy the environment names for an address.

httpx can read these variables itself, but then one entry that it doesn't understand stops every message.
"""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies

_HTTPS_PORT = 443


class Proxy(NamedTuple):
    variable: str
    url: str  # it may have a password, so only the variable is ever shown


def for_address(scheme: str, host: str, port: int | None) -> Proxy | None:
    """Returns None for a direct connection. Plain HTTP always is, as a proxy would read its secret address."""
    proxies = getproxies()
    exceptions = re.findall(r"[^\s,;\"']+", proxies.get("no", "").lower())
    if scheme != "https" or any(_covers(exception, host, port or _HTTPS_PORT) for exception in exceptions):
        return None
    for name in ("https", "all"):
        if url := proxies.get(name):
            return Proxy(f"{name.upper()}_PROXY", url if "://" in url else f"http://{url}")
    return None


def _covers(exception: str, host: str, port: int) -> bool:
    """Returns whether one entry of NO_PROXY applies.

    It is `*`, a network, or a domain or an address with an optional port.
    """
    if exception == "*":
        return True
    with suppress(ValueError):
        return ip_address(host) in ip_network(exception, strict=False)
    try:
        parts = urlsplit(exception if "://" in exception else f"//{exception}")
        domain, wanted_port = (parts.hostname or "").lstrip("*."), parts.port
    except ValueError:
        return False
    return bool(domain) and f".{host}".endswith(f".{domain}") and wanted_port in (None, port)
