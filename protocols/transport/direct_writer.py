"""Writes to an idle TCP socket at once, without waiting for a turn of the reactor."""

from collections.abc import Callable
from typing import Any

from twisted.internet import main, tcp
from twisted.logger import Logger

from protocols.limits.outbox import Outbox, Writer
from protocols.limits.rates import TokenBucket
from protocols.limits.traffic import Traffic
from protocols.transport.lane import Lane

_log = Logger()


class _Direct(tcp.Connection):
    """A transport that tells its `writer` whether its buffer is empty, and never overtakes it."""

    aborted = False
    writer: Writer
    lane: Lane | None = None

    def startWriting(self) -> None:
        self.writer.flush()
        self.writer.buffering = True
        super().startWriting()  # type: ignore[no-untyped-call]

    def stopWriting(self) -> None:
        self.writer.buffering = self.aborted
        super().stopWriting()  # type: ignore[no-untyped-call]

    def abortConnection(self) -> None:
        self.writer.flush()
        self.aborted = self.writer.buffering = True
        if self.lane:
            self.lane.close()
        super().abortConnection()  # type: ignore[no-untyped-call]

    def doRead(self) -> Exception | None:  # type: ignore[override]
        """What Twisted does, in one call for its two."""
        try:
            data = self.socket.recv(self.bufferSize)
        except OSError as error:
            return None if isinstance(error, BlockingIOError) else main.CONNECTION_LOST
        if not data:
            return main.CONNECTION_DONE
        self.protocol.dataReceived(data)
        return None

    def write(self, data: bytes) -> None:
        self.writer.flush()
        super().write(data)  # type: ignore[no-untyped-call]

    def receive(self, data: bytes) -> None:
        """Hands on what its lane has read. A failure ends the connection, as in the reactor."""
        with _log.failuresHandled("A connection has failed") as outcome:
            self.protocol.dataReceived(data)
        if outcome.failed:
            self.abortConnection()

    def let_reactor_read(self, reading: bool) -> None:
        if self.connected and not (self.disconnecting or self.aborted):
            (self.startReading if reading else self.stopReading)()  # type: ignore[no-untyped-call]


class _DirectServer(_Direct, tcp.Server):
    pass


class _DirectClient(_Direct, tcp.Client):
    pass


_SUBCLASSES = {tcp.Server: _DirectServer, tcp.Client: _DirectClient}


def direct_writer(transport: Any, outbox: Outbox) -> Callable[[bytes], object]:
    """
    A `write` that sends at once when nothing is waiting to go first. Twisted would ask epoll to
    say when the socket is writable, and then ask it to stop: two more system calls each time.

    Under TLS or a wrapper these are not the bytes to send, so it is the transport's own `write`.
    """
    write: Callable[[bytes], object] = transport.write
    if subclass := _SUBCLASSES.get(type(transport)):
        transport.__class__ = subclass  # An endpoint cannot be told which class to make.
        transport.writer = Writer(transport.socket.send, transport.write, outbox)
        transport.writer.buffering = transport in transport.reactor.getWriters()
        transport.setTcpNoDelay(True)  # Or the second of two writes would wait for the first's ACK.
        write = transport.writer.write
    return write


def direct_lane(
    transport: Any, seconds: Callable[[], float], bucket: TokenBucket, traffic: Traffic
) -> Lane | None:
    """Gives a lane to a transport that has a direct writer."""
    if not isinstance(transport, _Direct):
        return None
    transport.lane = Lane(transport.socket, transport.writer, transport, seconds, bucket, traffic)
    return transport.lane
