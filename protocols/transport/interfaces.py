"""What a connection needs from the framing below it and the daemon above it."""

from typing import Protocol

from zope.interface import Attribute, Interface

from protocols.limits.budget import Payer
from protocols.vocabulary import Packet


class Peer(Protocol):
    """A client's `Connection`, as the lobby reaches it. Its socket may be in another process."""

    address: str
    device: str
    payer: Payer
    open: bool

    @property
    def transport_name(self) -> str: ...

    @property
    def congested(self) -> bool: ...

    def send(self, packet: Packet) -> None: ...

    def close(self, reason: str, detail: str) -> None: ...


class IAccess(Interface):
    def trusts(address: str) -> bool:
        """Whether the address is a proxy's, whose word is taken on where a client is."""

    def allows_origin(origin: str) -> bool:
        """Whether another site's pages may connect."""

    def shows_metrics_to(address: str) -> bool:
        """Whether the address may read /metrics."""


class IFraming(Interface):
    """A protocol that carries whole payloads over a stream."""

    name: str = Attribute("What operators call it.")

    def send_payload(payload: bytes) -> None:
        """Writes one payload."""

    def send_probe() -> None:
        """Asks for a sign of life that the client's program need not be awake to give."""

    def send_farewell(reason: str) -> None:
        """Writes whatever ends the conversation, after a `Goodbye` with that reason."""


class IReceiver(Interface):
    """Whoever a connection talks to in the daemon."""

    def payload_received(payload: bytes) -> None:
        """Takes a message that is within the limits. It has a type, but may be anything else."""

    def connection_closed() -> None:
        """Says, once, that nothing more will arrive or be sent."""
