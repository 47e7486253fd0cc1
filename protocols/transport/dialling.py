"""A client's end of a socket, over either transport."""

import secrets
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.endpoints import HostnameEndpoint, connectProtocol, wrapClientTLS
from twisted.internet.error import ConnectError
from twisted.internet.protocol import connectionDone
from twisted.internet.ssl import optionsForClientTLS
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure

from protocols.limits.outbox import Outbox
from protocols.transport.direct_writer import direct_writer
from protocols.transport.frames import framed, is_between_messages, take_whole_messages


class Socket:
    """It calls `received` with each payload, and `ended` at the end. Either may be replaced."""

    transport: Any

    def __init__(self, received: Callable[[bytes], None]) -> None:
        super().__init__()
        self.received = received
        self.ended: Callable[[], None] = lambda: None
        self.up = False
        self.settled: Deferred[None] = Deferred()  # Once it is up, or has failed to open.

    def send_payload(self, payload: bytes) -> None:
        raise NotImplementedError

    def _changed(self, up: bool) -> None:
        self.up = up
        if self.settled.called:
            self.ended()
        else:
            self.settled.callback(None)


async def dial(
    reactor: Any, url: str, received: Callable[[bytes], None], endpoint: Any = None
) -> Socket:
    """Opens a socket to `url`. An `endpoint` replaces the one that the URL gives."""
    parts = urlsplit(url)
    port = parts.port or {"ws": 80, "wss": 443}.get(parts.scheme)
    if parts.scheme not in ("ws", "wss", "tcp", "tls") or not parts.hostname or not port:
        raise ValueError(f"{url!r} is neither ws://HOST:PORT/ws nor tcp://HOST:PORT")
    socket = _WebSocket(received, reactor, url) if "ws" in parts.scheme else _TCP(received)
    if endpoint is None:
        endpoint = HostnameEndpoint(reactor, parts.hostname, port)
        if parts.scheme in ("wss", "tls"):
            endpoint = wrapClientTLS(optionsForClientTLS(parts.hostname), endpoint)
    await connectProtocol(endpoint, socket)
    try:
        await socket.settled
    except CancelledError:
        socket.transport.abortConnection()
        raise
    if not socket.up:
        raise ConnectError(string=f"{url} does not take WebSockets")
    return socket


class _TCP(Socket, Int32StringReceiver):
    MAX_LENGTH = 2**24

    def connectionMade(self) -> None:
        self.transport.setTcpNoDelay(True)
        self._changed(up=True)

    def stringReceived(self, string: bytes) -> None:
        self.received(string)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._changed(up=False)

    def send_payload(self, payload: bytes) -> None:
        self.sendString(payload)


class _WebSocket(Socket, WebSocketClientProtocol):  # type: ignore[misc]
    def __init__(self, received: Callable[[bytes], None], reactor: Any, url: str) -> None:
        super().__init__(received)
        self.factory = WebSocketClientFactory(url, reactor=reactor)

    def onOpen(self) -> None:
        self._write = direct_writer(self.transport, Outbox())
        self._changed(up=True)

    def dataReceived(self, data: bytes) -> None:
        if is_between_messages(self):
            data = take_whole_messages(data, False, self._whole)
        if data:
            super().dataReceived(data)

    def _whole(self, payload: bytes) -> bool:
        self.received(payload)
        return True

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self.received(payload)

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        self._changed(up=False)

    def send_payload(self, payload: bytes) -> None:
        if self.state == self.STATE_OPEN:
            self._write(framed(payload, secrets.token_bytes(4)))
