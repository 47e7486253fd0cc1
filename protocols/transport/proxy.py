"""The PROXY protocol, by which a proxy says whose connection this is before passing it on."""

from typing import Any

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect
from proxyprotocol.result import is_ipv4, is_ipv6
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IAddress, IProtocolFactory, IReactorTime
from twisted.internet.protocol import Protocol, connectionDone
from twisted.logger import Logger
from twisted.protocols.policies import ProtocolWrapper
from twisted.python.failure import Failure
from zope.interface import directlyProvides, providedBy

from protocols.limits.addresses import address_of

HEADER_BYTES = 4096

_PARSER = ProxyProtocolDetect()
_log = Logger()


class Proxied(ProtocolWrapper):
    """
    A wrapper that reads the PROXY header, and only then connects the protocol inside.

    Twisted's own connects it before the header has come, so that it sees the proxy's address.
    """

    transport: Any

    def __init__(self, inner: IProtocolFactory, clock: IReactorTime, seconds: float) -> None:
        self.wrappedProtocol: Any = None
        self._inner = inner
        self._received = b""
        self._peer: IAddress | None = None
        self._deadline = clock.callLater(seconds, self._refuse, "none came")

    def makeConnection(self, transport: Any) -> None:
        directlyProvides(self, providedBy(transport))
        Protocol.makeConnection(self, transport)

    def getPeer(self) -> Any:
        return self._peer or self.transport.getPeer()

    def logPrefix(self) -> str:
        return "Proxied"

    def dataReceived(self, data: bytes) -> None:
        if self.wrappedProtocol:
            self.wrappedProtocol.dataReceived(data)
        elif self._deadline.active():
            self._received += data
            self._read_header()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._deadline.active():
            self._deadline.cancel()
        if self.wrappedProtocol:
            self.wrappedProtocol.connectionLost(reason)

    def _read_header(self) -> None:
        received, end = self._received, 0
        while end <= min(len(received), HEADER_BYTES):
            try:
                header = _PARSER.unpack(received[:end])
            except ProxyProtocolIncompleteError as more:
                wanted = more.want_read.want_bytes
                end = end + wanted if wanted else received.find(b"\n", end) + 1 or len(received) + 1
            except Exception as error:  # The parser has several ways to fail.
                self._refuse(repr(error))
                return
            else:
                if is_ipv4(header):
                    self._peer = IPv4Address("TCP", *header.peername)
                elif is_ipv6(header):
                    self._peer = IPv6Address("TCP", *header.peername)
                self._connect(received[end:])
                return
        if end > HEADER_BYTES:
            self._refuse("it is too long")

    def _connect(self, data: bytes) -> None:
        self._deadline.cancel()
        self._received = b""
        self.wrappedProtocol = self._inner.buildProtocol(self.getPeer())
        self.wrappedProtocol.makeConnection(self)
        if data:
            self.wrappedProtocol.dataReceived(data)

    def _refuse(self, why: str) -> None:
        if self._deadline.active():
            self._deadline.cancel()
        address = address_of(self.getPeer())
        _log.warn("No PROXY header from {address}: {why}", address=address, why=why)
        self.transport.abortConnection()
