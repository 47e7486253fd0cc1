"""The HTTP server under the routes: its limits, and the hand-over of a socket to WebSockets."""

from typing import Any

from autobahn.twisted.resource import WebSocketResource
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web import http, server

from protocols.census import Census, address_of
from protocols.connection import Gateway
from protocols.refusal import Refusal
from protocols.websocket import WebSocketFactory
from web.interfaces import IApi
from web.routes import Routes


class Channel(http.HTTPChannel):
    """Plain HTTP has a share of connections for each address, apart from the players' share."""

    site: "Site"
    transport: Any
    _refused = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self._address = address_of(self.transport.getPeer())
        try:
            self.site.census.admit(self._address, self)
        except Refusal as refusal:
            self.refuse(429, refusal)

    def dataReceived(self, data: bytes) -> None:
        if not self._refused:
            super().dataReceived(data)

    def allContentReceived(self) -> None:
        if not self._refused:
            super().allContentReceived()

    def refuse(self, status: int, refusal: Refusal) -> None:
        if not self._refused:
            self._refused = True
            head = b"HTTP/1.1 %d %s\r\nConnection: close\r\n\r\n" % (status, http.RESPONSES[status])
            self.transport.write(head + f"{refusal.reason}: {refusal.detail}\n".encode())
            self.loseConnection()

    def hand_over(self) -> None:
        """Lets go of a socket that is becoming a WebSocket, whose end we shall not hear of."""
        self.transport.unregisterProducer()
        self.site.census.release(self._address, self)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self.site.census.release(self._address, self)
        super().connectionLost(reason)


class Request(server.Request):
    """Klein sees a request only when its body is whole, so the body is bounded here."""

    channel: Channel
    _received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        super().handleContentChunk(data)

    def _check(self, length: int) -> None:
        if length > (most := self.channel.site.limits.message_bytes):
            self.channel.refuse(413, Refusal("message_bytes", f"A body has at most {most} bytes."))


class Upgrade(WebSocketResource):
    def render(self, request: Request) -> Any:
        request.channel.hand_over()
        return super().render(request)


class Site(server.Site):
    protocol = Channel  # type: ignore[assignment]
    noisy = False

    def __init__(self, gateway: Gateway, api: IApi) -> None:
        self.limits = gateway.limits
        self.census = Census(gateway.limits)
        routes = Routes(api, Upgrade(WebSocketFactory(gateway)))
        super().__init__(
            routes.app.resource(), Request, timeout=self.limits.hello_seconds, reactor=gateway.clock
        )

    def log(self, request: http.Request) -> None:
        """There is no access log: it would hold private rooms' keys."""
