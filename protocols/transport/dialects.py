"""
The framings that carry a dialect, which is another protocol, on raw TCP or in WebSocket messages.

Its translator stands inside the framing, so the daemon sees one more `Connection` that speaks
gamed's own messages, under the same limits.
"""

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IAddress, ITCPTransport
from twisted.internet.protocol import Protocol, ServerFactory, connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from protocols.foreign import ITranslator, Line
from protocols.limits.addresses import address_of
from protocols.transport.connection import Connection, Gateway
from protocols.transport.interfaces import IFraming
from protocols.transport.translation_queue import TranslationQueue
from protocols.transport.websocket import WebSocketFactory, WebSocketFraming

_log = Logger()


class _Translation:
    """One client's translator, and the queue in which its work waits in both directions."""

    _queue: TranslationQueue | None = None  # Not yet, for a goodbye at the door.

    def __init__(
        self, translator: ITranslator, transport: Any, write: Callable[[bytes], None]
    ) -> None:
        self._translator = translator
        self._transport = transport
        self._write = write

    def begin(self, gateway: Gateway, connection: Connection) -> None:
        self._queue = TranslationQueue(gateway.budget, connection, gateway.limits.unsent_bytes)
        self._line = Line(gateway, connection, self._write, self._transport.getHost())
        self._translator.connected(self._line)

    def receive(self, data: bytes, paid_for: bool) -> None:
        """Translates the client's bytes. They are `paid_for` if their frame has been counted."""
        if self._queue and self._line.connection.open:
            self._queue.add(self._hear_paid if paid_for else self._translator.data_received, data)

    def send(self, payload: bytes) -> None:
        if self._queue:
            self._queue.add(self._tell, payload)
        else:
            self._tell(payload)

    def _hear_paid(self, data: bytes) -> None:
        self._line.paid_for = True
        self._translator.data_received(data)

    def _tell(self, payload: bytes) -> None:
        # It is a room that sends, and one client's fault must not close it.
        with _log.failuresHandled("A translator failed") as translating:
            data = self._translator.translate(payload)
        if translating.failed:
            self._transport.abortConnection()
        elif data:
            self._write(data)


@implementer(IFraming)
class _Stream(Protocol):
    """A dialect on raw TCP."""

    transport: Any

    def __init__(self, gateway: Gateway, name: str, translator: ITranslator) -> None:
        self.name = name
        self._gateway = gateway
        self._translator = translator

    def connectionMade(self) -> None:
        gateway, transport = self._gateway, self.transport
        if tcp := ITCPTransport(transport, None):
            tcp.setTcpNoDelay(True)
        self._translation = _Translation(self._translator, transport, transport.write)
        self._connection = gateway.accept(self, transport, address_of(transport.getPeer()))
        self._translation.begin(gateway, self._connection)

    def dataReceived(self, data: bytes) -> None:
        self._translation.receive(data, paid_for=False)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._connection.connection_lost()

    def send_payload(self, payload: bytes) -> None:
        self._translation.send(payload)

    def send_probe(self) -> None:
        """Does nothing: TCP has no probe."""

    def send_farewell(self, reason: str) -> None:
        """Does nothing: the end of the stream is the farewell."""


class _Tunnel(WebSocketFraming):
    """A dialect in a WebSocket, whose binary messages are pieces of the stream."""

    factory: "DialectWebSocketFactory"

    def onOpen(self) -> None:
        factory = self.factory
        self.name = f"{factory.name}-websocket"
        self._translation = _Translation(factory.translator(), self.transport, super().send_payload)
        super().onOpen()
        self._translation.begin(factory.gateway, self._connection)

    def _choose_path(self) -> None:
        """Stays on autobahn's path: the short one is for gamed's own messages."""

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._translation.receive(payload, paid_for=True)

    def send_payload(self, payload: bytes) -> None:
        self._translation.send(payload)


class DialectTCPFactory(ServerFactory):
    noisy = False

    def __init__(self, gateway: Gateway, name: str, translator: Callable[[], ITranslator]) -> None:
        self._gateway = gateway
        self._name = name
        self._translator = translator

    def buildProtocol(self, addr: IAddress | None) -> Protocol:
        return _Stream(self._gateway, self._name, self._translator())


class DialectWebSocketFactory(WebSocketFactory):
    protocol = _Tunnel

    def __init__(self, gateway: Gateway, name: str, translator: Callable[[], ITranslator]) -> None:
        super().__init__(gateway)
        self.name = name
        self.translator = translator
