"""The framing for WebSockets: each message is one binary WebSocket message."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionRequest
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from protocols.limits.addresses import address_of, forwarded_address
from protocols.transport import devices
from protocols.transport.connection import Connection, Gateway
from protocols.transport.direct_writer import direct_writer
from protocols.transport.frames import framed, is_between_messages, take_whole_messages
from protocols.transport.interfaces import IFraming
from protocols.transport.lane import Lane

_framed_once = lru_cache(maxsize=1)(framed)  # A whole room is sent the same payload in turn.


@implementer(IFraming)
class WebSocketFraming(WebSocketServerProtocol):
    """One client's WebSocket. autobahn's limits and pings stay off, for `Connection` has those."""

    name = "websocket"
    factory: "WebSocketFactory"
    transport: Any
    _connection: Connection
    _lane: Lane | None = None
    _accepted = False
    _device = ""
    _close_code = WebSocketServerProtocol.CLOSE_STATUS_CODE_NORMAL
    _receive_whole: Callable[[bytes], bool] | None = None

    def onConnect(self, request: ConnectionRequest) -> Any:
        """Gives a browser its device's id. A dialect's URL would set it for the wrong folder."""
        self._device = devices.device_in(request.headers.get("cookie", ""))
        if not ((origin := request.headers.get("origin")) and request.path.endswith("/ws")):
            return None
        self._device = self._device or devices.new_device()
        return None, {"Set-Cookie": devices.cookie_for(self._device, origin)}

    def onOpen(self) -> None:
        gateway, peer = self.factory.gateway, address_of(self.transport.getPeer())
        forwarded_for = self.http_headers.get("x-forwarded-for", "")
        address = forwarded_address(peer, forwarded_for, gateway.access.trusts)
        self._write = direct_writer(self.transport, gateway.budget.outbox)
        self._connection = gateway.accept(self, self.transport, address)
        self._connection.device = devices.hashed(self._device)
        self._lane = self._connection.open_lane()
        self._accepted = True

    def dataReceived(self, data: bytes) -> None:
        if self._receive_whole and not (
            data := take_whole_messages(data, True, self._receive_whole)
        ):
            return
        if not self._accepted or self._connection.open:
            super().dataReceived(data)
            self._choose_path()

    def _choose_path(self) -> None:
        short = self._accepted and is_between_messages(self)
        self._receive_whole = self._connection.message_received if short else None
        if self._lane:
            self._lane.between_messages = short
            if self.state != self.STATE_OPEN:
                self._lane.close()

    def processData(self) -> bool:
        # Once the connection is closed, the rest of a flood is not even split up.
        return self._connection.open and bool(super().processData())

    def onFrameBegin(self) -> None:
        self._connection.frame_began()
        super().onFrameBegin()

    def onMessageBegin(self, isBinary: bool) -> None:
        super().onMessageBegin(isBinary)
        if not isBinary:  # At once, for autobahn would drop bad UTF-8 without a word.
            self._fail(self.CLOSE_STATUS_CODE_UNSUPPORTED_DATA, "Messages are binary, not text.")

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        self._connection.length_announced(self.message_data_total_length)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._connection.payload_received(payload)

    def onPing(self, payload: bytes) -> None:
        if not self._connection.congested:  # Pongs must not pile up for a client that never reads.
            super().onPing(payload)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        super().connectionLost(reason)
        if self._accepted:
            self._connection.connection_lost()

    def send_payload(self, payload: bytes) -> None:
        if self.state == self.STATE_OPEN:  # The client may have begun to close.
            self._write(_framed_once(payload))

    def send_probe(self) -> None:
        """Sends a WebSocket ping, which a browser answers even for a tab that is asleep."""
        self.sendPing()

    def send_farewell(self, reason: str) -> None:
        too_big = reason == "message_bytes"
        self.sendCloseFrame(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG if too_big else self._close_code)

    def _fail_connection(self, code: int = 1001, reason: str = "going away") -> None:
        """Answers a frame that breaks RFC 6455 with a `Goodbye`, which autobahn's own would not."""
        self._fail(code, f"That breaks the WebSocket protocol: {reason}.")

    def _fail(self, code: int, detail: str) -> None:
        self._close_code = code
        self._connection.close("malformed", detail)


class WebSocketFactory(WebSocketServerFactory):
    protocol = WebSocketFraming  # type: ignore[assignment]
    noisy = False

    def __init__(self, gateway: Gateway) -> None:
        super().__init__(server="gamed", reactor=gateway.clock)
        self.gateway = gateway
        self.setProtocolOptions(webStatus=False, closeHandshakeTimeout=0, allowNullOrigin=True)
