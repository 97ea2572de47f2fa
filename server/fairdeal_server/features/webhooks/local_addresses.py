"""The addresses that a webhook which was added in the console is never posted to.

What listens on loopback or on a link-local address, such as a proxy's admin port or a cloud's metadata service, trusts
whoever can reach it. An organiser needn't be someone who runs the machine.
"""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_LOCAL_NETWORKS = [
    ip_network(network)
    for network in (
        "127.0.0.0/8",
        "::1",  # loopback
        "0.0.0.0/8",
        "::",  # these reach this machine too
        "169.254.0.0/16",
        "fe80::/10",  # link-local
        "fd00:ec2::254",
        "100.100.100.200",  # the metadata services of two clouds, which aren't link-local
    )
]
_IPV4_IN_IPV6 = [ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96")]  # mapped, and translated by NAT64


class LocalAddress(Exception):
    """The host is, or resolves to, a local address."""


def is_local(address: IPv4Address | IPv6Address) -> bool:
    if any(address in network for network in _IPV4_IN_IPV6):
        address = IPv4Address(address.packed[-4:])
    return any(address in network for network in _LOCAL_NETWORKS)


async def resolve(host: str) -> list[str]:
    """Returns the host's IP addresses. Raises `LocalAddress` if any is local, and `socket.gaierror` if it has none."""
    if host.rstrip(".").rpartition(".")[2] == "localhost":  # a proxy may know such a name where this machine doesn't
        raise LocalAddress
    try:
        addresses = [ip_address(host)]
    except ValueError:
        found = await asyncio.to_thread(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
        addresses = [ip_address(socket_address[0]) for *_, socket_address in found]
    if any(map(is_local, addresses)):
        raise LocalAddress
    return list(dict.fromkeys(map(str, addresses)))
