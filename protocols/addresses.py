"""Where a client really is. Limits, bans and logs all use this one answer."""

from collections.abc import Callable
from ipaddress import ip_address

from twisted.internet.interfaces import IAddress

LOCAL = "local"  # The peer of a Unix socket.


def address_of(peer: IAddress | None) -> str:
    host: str = getattr(peer, "host", LOCAL)
    return host.removeprefix("::ffff:")


def forwarded_address(peer: str, forwarded_for: str, trusts: Callable[[str], bool]) -> str:
    """Each proxy adds its own peer on the right, and a client can write anything on the left."""
    address = peer
    for hop in reversed(forwarded_for.split(",")):
        if not trusts(address):
            break
        try:
            address = _spelling(hop.strip())
        except ValueError:
            break
    return address


def _spelling(text: str) -> str:
    address = ip_address(text.partition("%")[0])  # An IPv6 zone may be any text.
    return str(getattr(address, "ipv4_mapped", None) or address)
