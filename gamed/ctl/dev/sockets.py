"""The WebSockets: the page's own, and each seat's, which is relayed to the daemon."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionRequest
from pydantic import ValidationError
from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.endpoints import UNIXClientEndpoint, connectProtocol
from twisted.internet.error import ConnectError
from twisted.internet.interfaces import IPushProducer, IReactorTime
from twisted.internet.protocol import connectionDone
from twisted.internet.task import deferLater
from twisted.protocols.basic import Int32StringReceiver
from twisted.python.failure import Failure
from zope.interface import implementer

from gamed.ctl.dev import pipes
from gamed.ctl.dev.supervisor import Supervisor
from gamed.host import Json

ORDER_BYTES = 8192
MESSAGE_BYTES = 16 * 1024 * 1024


class Factory(WebSocketServerFactory):
    noisy = False

    def __init__(self, protocol: Any, supervisor: Supervisor) -> None:
        super().__init__(server="gamed", reactor=supervisor.reactor)
        self.protocol = protocol
        self.supervisor = supervisor
        self.setProtocolOptions(webStatus=False, maxMessagePayloadSize=MESSAGE_BYTES)


@implementer(IPushProducer)
class PageSocket(WebSocketServerProtocol):
    """Brings the page's orders, and tells it the news. One that falls behind has to come again."""

    factory: Factory
    transport: Any
    _unsent: int | None = None  # It is counted only while the page is not reading.

    def onOpen(self) -> None:
        self.transport.registerProducer(self, True)
        self.factory.supervisor.add_page(self._tell)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        try:
            self.factory.supervisor.obey(pipes.read_order(payload[:ORDER_BYTES]))
        except ValidationError as error:
            self._tell({"type": "refused", "detail": error.errors()[0]["msg"]})

    def onClose(self, *why: object) -> None:
        self.factory.supervisor.remove_page(self._tell)

    def pauseProducing(self) -> None:
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:
        self._unsent = None

    def stopProducing(self) -> None:
        pass

    def _tell(self, news: Json) -> None:
        if self.state == self.STATE_OPEN:
            self.sendMessage(text := json.dumps(news).encode())
            if self._unsent is not None:
                self._unsent += len(text)
                if self._unsent > MESSAGE_BYTES:
                    self.dropConnection(abort=True)


class Delay:
    """One direction of a slow link. Calls keep their order, even when the delay is cut."""

    def __init__(self, clock: IReactorTime, seconds: Callable[[], float]) -> None:
        self._clock = clock
        self._seconds = seconds
        self._turn = DeferredLock()

    def call(self, work: Callable[..., object], *args: object) -> None:
        clock, due = self._clock, self._clock.seconds() + self._seconds()
        self._turn.run(lambda: deferLater(clock, max(0, due - clock.seconds()), work, *args))


class SeatSocket(WebSocketServerProtocol):
    """
    A seat's connection to the daemon. The pages are shown each message as the seat has it.

    During a restart it is accepted, and its messages wait. A browser whose handshakes are refused
    puts off the next.
    """

    factory: Factory
    _link: "_Link | None" = None

    def onConnect(self, request: ConnectionRequest) -> None:
        self._seat = request.path.split("/")[2]

    def onOpen(self) -> None:
        supervisor = self.factory.supervisor
        self._up, self._down = (
            Delay(supervisor.reactor, lambda: supervisor.round_trip_ms / 2000) for _ in range(2)
        )
        self._up.call(lambda: Deferred.fromCoroutine(self._connect(supervisor)))

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.factory.supervisor.phase != "halted":  # Or its tries would fill the list.
            self._show(payload, sent=True)
        self._up.call(lambda: self._link and self._link.sendString(payload))

    def onClose(self, *why: object) -> None:
        if self._link:
            self._up.call(self._link.transport.loseConnection)

    async def _connect(self, supervisor: Supervisor) -> None:
        await supervisor.settled()
        if self.state != self.STATE_OPEN:
            return
        daemon = UNIXClientEndpoint(supervisor.reactor, str(supervisor.folder / pipes.TCP_SOCKET))
        try:
            link = _Link(partial(self._down.call, self._pass_down))
            self._link = await connectProtocol(daemon, link)
        except ConnectError:
            self._pass_down(None)

    def _pass_down(self, payload: bytes | None) -> None:
        if self.state != self.STATE_OPEN:
            return
        if payload is None:
            self.sendClose()
        else:
            self._show(payload, sent=False)
            self.sendMessage(payload, isBinary=True)

    def _show(self, payload: bytes, sent: bool) -> None:
        message = {"type": "message", "seat": self._seat, "sent": sent, "payload": payload.hex()}
        self.factory.supervisor.tell(message)


class _Link(Int32StringReceiver):
    """The daemon's raw protocol. `heard` is given each payload, and then None."""

    MAX_LENGTH = MESSAGE_BYTES
    transport: Any

    def __init__(self, heard: Callable[[bytes | None], None]) -> None:
        self._heard = heard

    def stringReceived(self, string: bytes) -> None:
        self._heard(string)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._heard(None)
