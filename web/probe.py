"""How a request arrived, which tells `gamedctl doctor` what a proxy has done to it."""

from dataclasses import dataclass

from twisted.web.server import Request

from protocols.limits.addresses import address_of
from protocols.transport.interfaces import IAccess
from web import policy
from web.headers import header

SECRET_HEADER = "Gamed-Probe"


@dataclass(frozen=True)
class Arrival:
    """`peer` opened the connection, and `address` is where gamed takes the client to be."""

    peer: str
    peer_port: int
    trusted: bool
    address: str
    forwarded_for: str
    host: str
    origin: str


def arrival_of(request: Request, access: IAccess) -> Arrival:
    peer = request.getClientAddress()
    return Arrival(
        address_of(peer),
        getattr(peer, "port", 0),
        access.trusts(address_of(peer)),
        policy.client_address(request, access),
        *(header(request, name) for name in ("X-Forwarded-For", "Host", "Origin")),
    )
