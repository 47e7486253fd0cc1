"""
Another protocol, on raw TCP or inside WebSocket messages.

Its translator stands where a framing would, so the daemon sees one more `Connection` that speaks
gamed's own messages, under the same limits.
"""

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IAddress, ITCPTransport
from twisted.internet.protocol import Protocol, ServerFactory, connectionDone
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import Interface, implementer

from protocols.limits.addresses import address_of
from protocols.transport.connection import Connection, Gateway
from protocols.transport.interfaces import IFraming
from protocols.transport.translation_queue import TranslationQueue
from protocols.transport.websocket import WebSocketFactory, WebSocketFraming
from protocols.vocabulary import Command, encode

_log = Logger()


class Line:
    """A connection, as its translator uses it. `port` is the one that the client called."""

    def __init__(self, gateway: Gateway, connection: Connection, write: Any, host: object) -> None:
        self.limits = gateway.limits
        self.connection = connection
        self.port: int | None = getattr(host, "port", None)
        self.paid_for = False  # The WebSocket frame around the next message has been counted.
        self._write = write
        self._traffic = gateway.traffic

    def message_began(self) -> bool:
        """Counts one of the client's messages towards its rate. Says whether we are still open."""
        if self.connection.open and not self.paid_for:
            self.connection.frame_began()
        self.paid_for = False
        return self.connection.open

    def command(self, command: Command) -> None:
        """Gives it to the daemon, as if the client had sent it."""
        self.connection.payload_received(encode(command))

    def reply(self, data: bytes) -> None:
        """For what the translator answers by itself."""
        if self.connection.has_room_for(len(data)):
            self._traffic.sent_bytes += len(data)
            self._write(data)


class ITranslator(Interface):
    def connected(line: Line) -> None:
        """Called before any data arrives, but perhaps after a `Goodbye`."""

    def data_received(data: bytes) -> None:
        """The client's next bytes, split anywhere."""

    def translate(payload: bytes) -> bytes:
        """What to tell the client of one of gamed's events, if anything."""


def _translated(translator: ITranslator, payload: bytes, transport: Any) -> bytes:
    """It is a room that sends, and one client's fault must not close it."""
    with _log.failuresHandled("A translator failed"):
        return translator.translate(payload)
    transport.abortConnection()
    return b""


@implementer(IFraming)
class _Stream(Protocol):
    transport: Any
    _queue: TranslationQueue | None = None  # Not yet, for a goodbye at the door.

    def __init__(self, gateway: Gateway, name: str, translator: ITranslator) -> None:
        self.name = name
        self._gateway = gateway
        self._translator = translator

    def connectionMade(self) -> None:
        gateway, transport = self._gateway, self.transport
        if tcp := ITCPTransport(transport, None):
            tcp.setTcpNoDelay(True)
        self._connection = gateway.accept(self, transport, address_of(transport.getPeer()))
        self._queue = TranslationQueue(
            gateway.budget, self._connection, gateway.limits.unsent_bytes
        )
        line = Line(gateway, self._connection, transport.write, transport.getHost())
        self._translator.connected(line)

    def dataReceived(self, data: bytes) -> None:
        if self._queue and self._connection.open:
            self._queue.add(self._translator.data_received, data)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._connection.connection_lost()

    def send_payload(self, payload: bytes) -> None:
        if self._queue:
            self._queue.add(self._tell, payload)
        else:
            self._tell(payload)

    def _tell(self, payload: bytes) -> None:
        self.transport.write(_translated(self._translator, payload, self.transport))

    def send_probe(self) -> None:
        """TCP has none."""

    def send_farewell(self, reason: str) -> None:
        """The end of the stream says it."""


class _Tunnel(WebSocketFraming):
    """Its binary messages are pieces of the stream."""

    factory: "ForeignWebSocketFactory"
    _queue: TranslationQueue | None = None

    def onOpen(self) -> None:
        self.name, self._translator = f"{self.factory.name}-websocket", self.factory.translator()
        super().onOpen()
        write, host = super().send_payload, self.transport.getHost()
        gateway = self.factory.gateway
        self._queue = TranslationQueue(
            gateway.budget, self._connection, gateway.limits.unsent_bytes
        )
        self._line = Line(gateway, self._connection, write, host)
        self._translator.connected(self._line)

    def _choose_path(self) -> None:
        """The short one is for gamed's own messages."""

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._queue and self._connection.open:
            self._queue.add(self._hear, payload)

    def send_payload(self, payload: bytes) -> None:
        if self._queue:
            self._queue.add(self._tell, payload)
        else:
            self._tell(payload)

    def _hear(self, data: bytes) -> None:
        self._line.paid_for = True
        self._translator.data_received(data)

    def _tell(self, payload: bytes) -> None:
        if data := _translated(self._translator, payload, self.transport):
            super().send_payload(data)


class ForeignTCPFactory(ServerFactory):
    noisy = False

    def __init__(self, gateway: Gateway, name: str, translator: Callable[[], ITranslator]) -> None:
        self._gateway = gateway
        self._name = name
        self._translator = translator

    def buildProtocol(self, addr: IAddress | None) -> Protocol:
        return _Stream(self._gateway, self._name, self._translator())


class ForeignWebSocketFactory(WebSocketFactory):
    protocol = _Tunnel

    def __init__(self, gateway: Gateway, name: str, translator: Callable[[], ITranslator]) -> None:
        super().__init__(gateway)
        self.name = name
        self.translator = translator
