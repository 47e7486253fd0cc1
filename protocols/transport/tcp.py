"""The framing for raw TCP: each message goes behind a big-endian u32 length."""

from twisted.internet.interfaces import IAddress, ITCPTransport
from twisted.internet.protocol import ServerFactory, connectionDone
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from protocols.limits.addresses import address_of
from protocols.transport.connection import Gateway
from protocols.transport.direct_writer import direct_writer
from protocols.transport.interfaces import IFraming


@implementer(IFraming)
class TCPFraming(Int32StringReceiver):
    name = "tcp"

    def __init__(self, gateway: Gateway) -> None:
        self.MAX_LENGTH = gateway.limits.message_bytes
        self._gateway = gateway

    def connectionMade(self) -> None:
        if tcp := ITCPTransport(self.transport, None):
            tcp.setTcpNoDelay(True)
        assert self.transport
        self._write = direct_writer(self.transport, self._gateway.budget.outbox)
        address = address_of(self.transport.getPeer())
        self._connection = self._gateway.accept(self, self.transport, address)

    def dataReceived(self, data: bytes) -> None:
        if self._connection.open:
            super().dataReceived(data)

    def stringReceived(self, string: bytes) -> None:
        # The rest of a flood is not even split up.
        self.paused = not self._connection.message_received(string)

    def lengthLimitExceeded(self, length: int) -> None:
        self._connection.length_announced(length)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._connection.connection_lost()

    def send_payload(self, payload: bytes) -> None:
        self._write(len(payload).to_bytes(self.prefixLength) + payload)

    def send_probe(self) -> None:
        """Does nothing: TCP has no probe, so its clients must answer `Ping`."""

    def send_farewell(self, reason: str) -> None:
        """Does nothing: the end of the stream is the farewell."""


class TCPFactory(ServerFactory):
    noisy = False

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    def buildProtocol(self, addr: IAddress | None) -> TCPFraming:
        return TCPFraming(self._gateway)
