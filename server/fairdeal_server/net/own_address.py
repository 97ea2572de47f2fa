"""The address by which other machines on the same network find this one."""

import socket
from ipaddress import ip_address

import psutil

_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale")


def own_address() -> str:
    """Returns an IPv4 address if the machine has one, as a phone seldom knows a machine by its name."""
    is_up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    interfaces = sorted(psutil.net_if_addrs().items(), key=lambda each: each[0].startswith(_VIRTUAL_INTERFACES))
    for name, addresses in interfaces:
        for found in addresses:
            if name in is_up and found.family == socket.AF_INET:
                address = ip_address(found.address)
                if not address.is_loopback and not address.is_link_local:
                    return str(address)
    return socket.gethostname()
