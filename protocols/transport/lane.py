"""
The quick way in and out of a plain WebSocket, for the inputs and frames of a room.

Most of what a message costs is in fetching the many objects that it passes through, the kernel's
too. A lane is a few compiled ones. And while a player sends inputs, their room's tick reads the
socket in place of the reactor, so it is fetched once for both the input and the frame.
"""

from collections.abc import Callable
from socket import socket
from typing import Final, Protocol, final

from protocols.inputs import Shortcut
from protocols.limits.outbox import Writer
from protocols.limits.rates import TokenBucket
from protocols.limits.traffic import Traffic
from protocols.transport.frames import SHORT_HEAD_BYTES, framed, short_message

_READ_BYTES: Final = 448  # Python's quick allocator has nothing much larger.


class Usual(Protocol):
    """The transport, to which a lane leaves all that needs a decision."""

    def receive(self, data: bytes) -> None: ...

    def let_reactor_read(self, reading: bool) -> None: ...


@final
class Lane:
    """
    One socket's lane. Its owners keep it told: it takes inputs only by a `shortcut` and while the
    stream is `between_messages`, writes only while nothing is buffered, and neither once closed.
    Only the room of its `visit` may use it.
    """

    def __init__(
        self,
        own: socket,
        writer: Writer,
        usual: Usual,
        seconds: Callable[[], float],
        bucket: TokenBucket,
        traffic: Traffic,
    ) -> None:
        self.between_messages = False
        self.shortcut: Shortcut | None = None
        self.visit = 0
        self._open = True
        self._reading = False
        self._receive = own.recv
        self._writer = writer
        self._usual = usual
        self._seconds = seconds
        self._bucket = bucket
        self._traffic = traffic

    def begin_visit(self, visit: int) -> None:
        self.release()
        self.visit = visit

    def end_visit(self, visit: int) -> None:
        if visit == self.visit:
            self.begin_visit(0)

    def read(self) -> None:
        """
        Takes all that has come, if it has a shortcut. The reactor then leaves the socket alone, so
        call this at every tick until `release`.
        """
        if self.shortcut is None or not self._open:
            self.release()
            return
        if not self._reading:
            self._reading = True
            self._usual.let_reactor_read(False)
        while self._reading and self._read_once() == _READ_BYTES:
            pass

    def release(self) -> None:
        """Gives the reading back to the reactor."""
        if self._reading:
            self._reading = False
            self._usual.let_reactor_read(True)

    def close(self) -> None:
        self._open = False
        self.release()

    def send(self, payload: bytes) -> bool:
        """Says whether it did. If not, send as usual."""
        if self._writer.buffering or not self._open:
            return False
        self._traffic.sent_bytes += len(payload)
        self._writer.write(framed(payload))
        return True

    def _read_once(self) -> int:
        try:
            data = self._receive(_READ_BYTES)
        except BlockingIOError:
            return 0
        except OSError:
            data = b""
        if not data:
            self.close()  # The reactor will meet the end too.
        elif (taken := self._take_inputs(data)) < len(data):
            self._usual.receive(data[taken:])
        return len(data)

    def _take_inputs(self, data: bytes) -> int:
        """From the start of it. Gives their length."""
        at, shortcut = 0, self.shortcut
        while shortcut is not None and self.between_messages:
            payload = short_message(data, at, shortcut.size)
            if not (payload and shortcut.takes(payload) and self._bucket.take(self._seconds())):
                break
            shortcut.carry(payload)
            self._traffic.received_bytes += shortcut.size
            at += SHORT_HEAD_BYTES + shortcut.size
        return at
