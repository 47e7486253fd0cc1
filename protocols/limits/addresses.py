"""Works out a client's real address, which limits, bans and logs all use."""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from twisted.internet.interfaces import IAddress

LOCAL = "local"  # The peer of a Unix socket.
UNKNOWN = "unknown"  # A client whose proxy has not said where it is.
DEFAULT_PORTS = {"http": ":80", "https": ":443"}

_WITH_PORT = re.compile(r"\[(.*)\](?::\w+)?|([0-9.]+):\w+")
_MAPPED_PREFIX = 96  # The bits of IPv6 that come before a mapped IPv4 address.


def address_of(peer: IAddress | None) -> str:
    host: str | None = getattr(peer, "host", None)
    return _spelling(host) if host else LOCAL


def subnet_of(address: str) -> str:
    """What counts as one address in a limit: an IPv4 address, or the /64 of an IPv6 one."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def forwarded_address(peer: str, forwarded_for: str, trusts: Callable[[str], bool]) -> str:
    """
    The client's address, by `X-Forwarded-For` as far as trusted proxies wrote it.

    Each proxy adds its own peer on the right, and a client can write anything on the left.
    """
    address, hops = peer, forwarded_for.split(",") if forwarded_for else []
    while hops and trusts(address):
        address = _spelling(hops.pop())
    return address


def network_of(text: str) -> IPv4Network | IPv6Network:
    """An address or a range that an operator has typed, in the family that clients are known by."""
    host, slash, prefix = text.strip().partition("/")
    address = _read(host)
    mapped = address.version == 4 and host.count(":") > 1
    if mapped and prefix.isdecimal() and int(prefix) > address.max_prefixlen:
        prefix = str(int(prefix) - _MAPPED_PREFIX)
    return ip_network(f"{address}{slash}{prefix}", strict=False)


def _spelling(text: str) -> str:
    try:
        return str(_read(text.strip()))
    except ValueError:
        return UNKNOWN


def _read(text: str) -> IPv4Address | IPv6Address:
    if match := _WITH_PORT.fullmatch(text):
        text = match[1] or match[2] or ""
    address = ip_address(text.partition("%")[0])  # An IPv6 zone may be any text.
    return getattr(address, "ipv4_mapped", None) or address
