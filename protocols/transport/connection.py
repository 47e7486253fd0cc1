"""A client's connection and its limits, the same whatever framing carries it."""

from collections.abc import Callable
from math import inf
from typing import Any

from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.interfaces import IPushProducer, IReactorTime, ISSLTransport
from twisted.logger import Logger
from zope.interface import implementer

from protocols.inputs import Shortcut
from protocols.limits.address_limits import AddressLimit
from protocols.limits.budget import Budget
from protocols.limits.interfaces import IConnectionLimits
from protocols.limits.rates import TokenBucket
from protocols.messages import AskPing, Goodbye, Ping, Refused
from protocols.refusal import Refusal
from protocols.transport.direct_writer import direct_lane
from protocols.transport.interfaces import IAccess, IFraming, IReceiver
from protocols.transport.lane import Lane
from protocols.transport.stalls import Stalls
from protocols.vocabulary import TYPE_BYTES, Packet, encode

PINGS_PER_SILENCE = 3
LINGER_SECONDS = 1

_PING, _ASK_PING = Packet(Ping()), encode(AskPing())
_log = Logger()


def stop_writing(transport: Any) -> None:
    """Ends our side of a stream. A full close with unread input would lose our last words."""
    if ISSLTransport.providedBy(transport):
        transport.loseConnection()  # It reads on until the peer has closed too.
    else:
        transport.loseWriteConnection()


@implementer(IPushProducer)
class Connection:
    """
    One client's connection, which enforces the limits on rate, size, silence and unsent bytes.

    It is its transport's producer only to learn when the client has fallen behind. While it is
    `congested`, rooms skip their frames, and anything else sent counts towards the cut-off.
    """

    def __init__(self, gateway: "Gateway", framing: IFraming, transport: Any, address: str) -> None:
        self.address = address
        self.device = ""  # The hash of a browser's cookie.
        self.payer = gateway.budget.payer_at(address)
        self.framing = framing
        self.open = True
        self.congested = False
        self.lost: Deferred[None] = Deferred()
        self.receiver: IReceiver | None = None
        self.lane: Lane | None = None
        self._shortcut: Shortcut | None = None
        self._transport = transport
        self._clock = clock = gateway.clock
        self._limits = limits = gateway.limits
        self._bucket = TokenBucket(limits.messages_per_second, limits.message_burst)
        self._traffic = gateway.traffic
        self._stalls = gateway.stalls
        self._excused: object = None
        self._unsent = 0
        self._greeted = False
        self._pinged_at = -inf
        self._timer = clock.callLater(limits.hello_seconds, self._no_hello)
        transport.registerProducer(self, True)

    @property
    def transport_name(self) -> str:
        return self.framing.name

    @property
    def _heard_at(self) -> float:
        return self._bucket.asked_at

    def open_lane(self) -> Lane | None:
        """For a WebSocket. Under TLS or a wrapper there is none."""
        self.lane = direct_lane(self._transport, self._clock.seconds, self._bucket, self._traffic)
        if self.lane and not self.open:
            self.lane.close()
        return self.lane

    def use_shortcut(self, shortcut: Shortcut | None) -> None:
        """Inputs that it takes no longer reach the receiver."""
        self._shortcut = shortcut
        if self.lane:
            self.lane.shortcut = shortcut

    def send(self, packet: Packet) -> None:
        if self.open and (not self.congested or self.has_room_for(len(packet.payload))):
            self._traffic.sent_bytes += len(payload := packet.payload)
            self.framing.send_payload(payload)

    def has_room_for(self, length: int) -> bool:
        """Counts bytes about to be written, and cuts off a client that is too far behind."""
        if self.open and self.congested:
            self._unsent += length
            if self._unsent > self._limits.unsent_bytes:
                self.abort("unsent_bytes")  # No goodbye could reach a client that does not read.
        return self.open

    def abort(self, reason: str) -> None:
        """
        Drops the connection. The receiver hears later, so a room that is sending may call this.
        """
        self._stop(reason)
        self._transport.abortConnection()

    def refuse(self, command: int, refusal: Refusal) -> None:
        self._traffic.refusals[refusal.reason] += 1
        self.send(Packet(Refused(command, refusal.reason, refusal.detail)))

    def close(self, reason: str, detail: str) -> None:
        """Closes the connection. Tells the client why, and the receiver at once."""
        if not self.open:
            return
        self._stop(reason)
        self.framing.send_payload(Packet(Goodbye(reason, detail)).payload)
        self.framing.send_farewell(reason)
        stop_writing(self._transport)  # The framing discards what still comes.
        self._timer = self._clock.callLater(LINGER_SECONDS, self._transport.abortConnection)
        self._tell_receiver()

    def message_received(self, payload: bytes) -> bool:
        """Takes a whole message, as the next three methods would. Says whether we are open."""
        if self.open:
            self.frame_began()
        if not self.open:
            return False
        length = len(payload)
        if self._shortcut and self._shortcut.takes(payload):
            self._shortcut.carry(payload)
            self._traffic.received_bytes += length
        elif self.receiver and self._greeted and TYPE_BYTES < length <= self._limits.message_bytes:
            self._traffic.received_bytes += length
            self.receiver.payload_received(payload)
        else:
            self.length_announced(length)
            self.payload_received(payload)
        return self.open

    def frame_began(self) -> None:
        """Counts a frame, whatever it holds, as a sign of life and towards the rate."""
        if not self._bucket.take(self._clock.seconds()):
            self._too_fast()

    def _too_fast(self) -> None:
        if not self._excuse_stall():
            rate, burst = self._limits.messages_per_second, self._limits.message_burst
            self.close("messages_per_second", f"Send {rate} messages a second, {burst} at once.")

    def length_announced(self, length: int) -> None:
        if length > (most := self._limits.message_bytes):
            self.close("message_bytes", f"A message has at most {most} bytes, not {length}.")

    def payload_received(self, payload: bytes) -> None:
        self._traffic.received_bytes += len(payload)
        if len(payload) < TYPE_BYTES:
            self.close("malformed", "A message starts with a two-byte type.")
        if not (self.open and self.receiver):
            return
        if not self._greeted:
            self._greeted = True
            self._timer.cancel()
            self._watch()
        elif payload == _ASK_PING:
            self.send(_PING)
            return
        self.receiver.payload_received(payload)

    def connection_lost(self) -> None:
        self._shut()
        if self._timer.active():
            self._timer.cancel()
        self._tell_receiver()
        self.lost.callback(None)

    def pauseProducing(self) -> None:
        self.congested = True

    def resumeProducing(self) -> None:
        self.congested = False
        self._unsent = 0

    def stopProducing(self) -> None:
        pass

    def _excuse_stall(self) -> bool:
        """Allows for a stall of the server, since what was sent during it arrives all at once."""
        if (stall := self._stalls.recent()) is None or stall == self._excused:
            return False
        began, ended = self._excused = stall
        self._bucket.grant(ended - began)
        return True

    def _no_hello(self) -> None:
        self.close("hello_seconds", f"Say hello within {self._limits.hello_seconds} seconds.")

    def _watch(self) -> None:
        silence = self._limits.silence_seconds
        left = self._heard_at + silence - self._clock.seconds()
        self._timer = self._clock.callLater(min(left, silence / PINGS_PER_SILENCE), self._ping)

    def _ping(self) -> None:
        silence = self._limits.silence_seconds
        if self._clock.seconds() >= self._heard_at + silence:
            self.close("silence_seconds", f"Nothing was heard from you for {silence} seconds.")
            return
        self._watch()
        if self._heard_at <= self._pinged_at:  # A probe costs several times what a `Ping` does.
            self.framing.send_probe()
        self._pinged_at = self._clock.seconds()
        self.send(_PING)

    def _stop(self, reason: str) -> None:
        _log.info("Closing {address}: {reason}", address=self.address, reason=reason)
        self._traffic.refusals[reason] += 1
        self._shut()
        self._transport.unregisterProducer()
        if self._timer.active():
            self._timer.cancel()

    def _shut(self) -> None:
        self.open = False
        self.use_shortcut(None)
        if self.lane:
            self.lane.close()

    def _tell_receiver(self) -> None:
        receiver, self.receiver = self.receiver, None
        if receiver:
            receiver.connection_closed()


class Gateway:
    """Where every listener's connections come in, and are each given a receiver."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: IConnectionLimits,
        access: IAccess,
        budget: Budget,
        receiver_for: Callable[[Connection], IReceiver],
    ) -> None:
        self.clock = clock
        self.limits = limits
        self.access = access
        self.budget = budget
        self.traffic = budget.traffic
        self.stalls = Stalls(clock)
        self.connections: set[Connection] = set()
        self._receiver_for = receiver_for
        self._address_limit = AddressLimit(limits)
        self._farewell: Refusal | None = None

    def accept(self, framing: IFraming, transport: Any, address: str) -> Connection:
        connection = Connection(self, framing, transport, address)
        self.connections.add(connection)
        connection.lost.addCallback(lambda _: self._forget(connection))
        try:
            if self._farewell:
                raise self._farewell
            self._address_limit.admit(connection.address, connection)
        except Refusal as refusal:
            connection.close(refusal.reason, refusal.detail)
        else:
            connection.receiver = self._receiver_for(connection)
        return connection

    def close(self, reason: str, detail: str) -> Deferred[Any]:
        """Says goodbye to everyone, latecomers too. Fires when those here now have gone."""
        self._farewell = Refusal(reason, detail)
        leaving = list(self.connections)
        for connection in leaving:
            connection.close(reason, detail)
        return DeferredList([connection.lost for connection in leaving])

    def open(self) -> None:
        """Takes connections again, if it has been closed."""
        self._farewell = None

    def _forget(self, connection: Connection) -> None:
        self.connections.remove(connection)
        self._address_limit.release(connection.address, connection)
