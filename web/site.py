"""The HTTP server under the routes: its limits, and the hand-over of a socket to WebSockets."""

import json
from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote_to_bytes

from autobahn.twisted.resource import WebSocketResource
from twisted.internet.defer import Deferred
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure
from twisted.web import http, server

from protocols.foreign import ITranslator
from protocols.limits.address_limits import AddressLimit
from protocols.limits.addresses import address_of
from protocols.limits.budget import SECONDS_PER_BYTE_SENT, Payer
from protocols.refusal import Refusal
from protocols.transport.connection import LINGER_SECONDS, Gateway, stop_writing
from protocols.transport.dialects import DialectWebSocketFactory
from protocols.transport.websocket import WebSocketFactory
from web import policy
from web.headers import bearer_token
from web.interfaces import IApi
from web.routes.base import status_of
from web.routes.table import Routes

# Parsing costs by the piece rather than by the byte, so the pieces of a request are counted.
HEAD_LINES = 100
HEAD_SEPARATORS = 400
URL_ESCAPES = 1000
FREE_CHUNKS = 256
BYTES_PER_CHUNK = 128  # On average, after the free ones.
TRAILER_BYTES = 1024

PARSING_SECONDS = 0.000_2  # What a request is taken to have cost before it is known whose it is.

_SEPARATORS = b",;&/\\"
_REFUSAL = (
    b"HTTP/1.1 %d %s\r\nConnection: close\r\n%s"
    b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"
)


class Channel(http.HTTPChannel):
    """
    One HTTP connection, with limits on its requests' heads and on its time.

    Each address has a share of these, apart from the players' share. Twisted's timeout lets a
    request trickle in, and a response go unread, for ever. So a connection is also dropped after
    `silence_seconds` with no whole request and nothing taken.
    """

    site: "Site"
    transport: Any
    for_console = False  # Of the request being read, whose path Twisted gives only after its body.
    _refused = _answering = _congested = False
    _lines = _separators = 0
    _unread_answer: http.Request | None = None

    def connectionMade(self) -> None:
        self.timeOut = self.site.limits.hello_seconds
        super().connectionMade()
        self._address = address_of(self.transport.getPeer())
        self._deadline = self.site.reactor.callLater(
            self.site.limits.silence_seconds, self.transport.abortConnection
        )
        try:
            if not self.site.gateway.access.trusts(self._address):  # A proxy speaks for many.
                self.site.address_limit.admit(self._address, self)
        except Refusal as refusal:
            self.refuse(refusal)

    def dataReceived(self, data: bytes) -> None:
        try:
            if not self._refused:
                super().dataReceived(data)
        except Refusal as refusal:
            self.refuse(refusal)

    def lineReceived(self, line: bytes) -> None:
        if self._refused:  # What was sent behind a refused request.
            return
        self._lines += 1
        self._separators += sum(map(line.count, _SEPARATORS))
        if self._lines > HEAD_LINES or self._separators > HEAD_SEPARATORS:
            raise Refusal("malformed", "The request has too many headers, or too much in them.")
        if not self.requests and line.count(b"%") > URL_ESCAPES:
            raise Refusal("malformed", "The URL has too many escapes.")
        if not self.requests:
            self.for_console = line.startswith(b"POST /api/admin/")
        super().lineReceived(line)

    def allHeadersReceived(self) -> None:
        self._lines = self._separators = 0
        # The only private names of Twisted in gamed. Without them, its own bound of 64 KiB holds.
        decoder: Any = getattr(self, "_transferDecoder", None)
        if hasattr(decoder, "_maxTrailerHeadersSize"):
            decoder._maxTrailerHeadersSize = TRAILER_BYTES
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        # Twisted would read on, without end, while an answer is unread.
        if self._answering and self.transport:  # It has none once a WebSocket has taken it.
            self.transport.pauseProducing()
        super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        self._answering = True
        self._allow(self.site.limits.silence_seconds)
        super().allContentReceived()

    def headerReceived(self, line: bytes) -> bool:
        try:
            return bool(super().headerReceived(line))
        except ValueError:  # A Content-Length with more digits than `int` takes.
            raise Refusal("malformed", "A header cannot be read.") from None

    def requestDone(self, request: http.Request) -> None:
        """Goes on to the next request, but only once the client has taken this answer."""
        if self._congested:
            self._unread_answer = request
        else:
            self._answering = not self.persistent
            super().requestDone(request)

    def pauseProducing(self) -> None:
        self._congested = True
        super().pauseProducing()

    def resumeProducing(self) -> None:
        self._congested = False
        if not self._refused:
            self._allow(self.site.limits.silence_seconds)
        super().resumeProducing()
        if request := self._unread_answer:
            self._unread_answer = None
            self.requestDone(request)

    def timeoutConnection(self) -> None:
        """Twisted would log it, though every browser leaves some idle. The deadline holds."""
        self.loseConnection()

    def refuse(self, refusal: Refusal) -> None:
        if not self._refused:
            self._refused = True
            self.site.gateway.traffic.refusals[refusal.reason] += 1
            status, body = status_of(refusal), json.dumps(vars(refusal)).encode()
            phrase = HTTPStatus(status).phrase.encode()
            self.transport.unregisterProducer()
            self.transport.write(_REFUSAL % (status, phrase, self._cors(), len(body), body))
            stop_writing(self.transport)
            self._allow(LINGER_SECONDS)

    def hand_over(self) -> None:
        """Lets go of a socket that is becoming a WebSocket, whose end we shall not hear of."""
        self.transport.unregisterProducer()
        self._release()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._release()
        super().connectionLost(reason)

    def _cors(self) -> bytes:
        """The header that lets an allowed origin's page read why its upload was refused."""
        access = self.site.gateway.access
        origin = policy.allowed_origin(self.requests[-1], access) if self.requests else ""
        return f"Access-Control-Allow-Origin: {origin}\r\n".encode("latin-1") if origin else b""

    def _allow(self, seconds: float) -> None:
        if self._deadline.active():
            self._deadline.reset(seconds)

    def _release(self) -> None:
        self.site.address_limit.release(self._address, self)
        if self._deadline.active():
            self._deadline.cancel()


class Request(server.Request):
    """
    One HTTP request, with a bounded body, answered in its turn and at its sender's cost.

    Klein sees a request only when its body is whole, so the bound must be here. A `Refusal` that is
    raised here stops the parsing, and the channel sends it.
    """

    channel: Channel
    _payer: Payer | None = None
    _received = _chunks = 0

    def gotLength(self, length: int | None) -> None:
        site = self.channel.site
        self._limit = "message_bytes", site.limits.message_bytes
        if length != 0 and not self.channel.for_console and (token := bearer_token(self)):
            self._limit = "upload_bytes", site.api.admit_upload(token)
        self._check(length or 0)
        # Twisted keeps a long body in a temporary file.
        super().gotLength(self._limit[1] if length is None else min(length, self._limit[1]))

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        self._chunks += self.channel.length is None
        if self._chunks > FREE_CHUNKS + self._received // BYTES_PER_CHUNK:
            raise Refusal("malformed", "The body comes in too many small chunks.")
        super().handleContentChunk(data)

    def process(self) -> None:
        gateway = self.channel.site.gateway
        address = policy.client_address(self, gateway.access)
        self._payer = payer = gateway.budget.payer_at(address)
        gateway.budget.charge(payer, PARSING_SECONDS + self._received * SECONDS_PER_BYTE_SENT)
        Deferred.fromCoroutine(self._answer_in_turn(self.channel, payer))

    def write(self, data: bytes) -> None:
        if self._payer and self.channel:
            self.channel.site.gateway.budget.charge(self._payer, len(data) * SECONDS_PER_BYTE_SENT)
        super().write(data)

    async def _answer_in_turn(self, channel: Channel, payer: Payer) -> None:
        budget = channel.site.gateway.budget
        await budget.turn(payer)
        try:
            if self.channel:  # Unless the client has hung up meanwhile.
                budget.check(payer)
                budget.call(payer, self._answer)
        except Refusal as refusal:
            channel.refuse(refusal)

    def _answer(self) -> None:
        try:  # Klein would log each of these as a fault of ours.
            unquote_to_bytes(self.path).decode()
            self.getRequestHostname().decode("ascii").encode("idna")
        except UnicodeError:
            raise Refusal("malformed", "The path or the host cannot be read.") from None
        policy.add_headers(self, access := self.channel.site.gateway.access)
        if policy.is_preflight(self):
            policy.answer_preflight(self, access)
        else:
            super().process()

    def _check(self, length: int) -> None:
        name, most = self._limit
        if length > most:
            raise Refusal(name, f"That is too large: the limit is {most} bytes.")


class Upgrade(WebSocketResource):
    def render(self, request: Request) -> Any:
        request.channel.hand_over()
        return super().render(request)


class Site(server.Site):
    protocol = Channel  # type: ignore[assignment]
    noisy = False

    def __init__(
        self, gateway: Gateway, api: IApi, translators: Mapping[str, Callable[[], ITranslator]]
    ) -> None:
        self.api = api
        self.gateway = gateway
        self.limits = gateway.limits
        self.address_limit = AddressLimit(gateway.limits)
        websockets = {
            name: Upgrade(DialectWebSocketFactory(gateway, name, translator))
            for name, translator in translators.items()
        }
        routes = Routes(api, gateway, {"": Upgrade(WebSocketFactory(gateway)), **websockets})
        super().__init__(
            routes.app.resource(),
            Request,
            parsePOSTFormSubmission=False,  # A body is a file, whatever its client calls it.
            reactor=gateway.clock,
        )

    def acceptableProtocols(self) -> list[bytes]:
        return [b"http/1.1"]

    def log(self, request: http.Request) -> None:
        """Logs nothing: an access log would hold private rooms' keys."""
