"""
Two short cuts past Twisted, which spends more on a small message than a game does.

Both use its private names, so setup.cfg bounds its version, and a test
holds them equal to the ordinary path. Anything unusual is left to that path.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from twisted.internet import tcp
from twisted.logger import Logger

from protocols.transport.read_batching import Naps

_READABLE = 1  # EPOLLIN, and nothing else.
_log = Logger()


def direct_writer(transport: Any) -> Callable[[bytes], object]:
    """
    A `write` that sends at once when nothing is waiting to go first. Twisted would ask epoll to
    say when the socket is writable, and then ask it to stop: two more system calls each time.
    """
    write: Callable[[bytes], object] = transport.write
    if type(transport) not in (tcp.Server, tcp.Client):
        return write  # Under TLS or a wrapper, these may not be the bytes to send.
    plain: Any = transport
    plain.setTcpNoDelay(True)  # Or the second of two writes would wait for the first's ACK.

    def write_directly(data: bytes) -> None:
        waiting = plain._tempDataLen or plain.dataBuffer
        if plain.connected and not (waiting or plain._writeDisconnected or plain._aborting):
            try:
                if (sent := plain.socket.send(data)) == len(data):
                    return
                data = data[sent:]
            except OSError:  # It is full or broken, and Twisted knows what to do about either.
                pass
        write(data)

    return write_directly


def hasten(reactor: Any, naps: Naps | None = None, begun: Callable[[], object] = object) -> None:
    """
    Takes the place of the epoll reactor's `doIteration`, and calls `begun` at the start of each.
    Any other reactor is left as it is.
    """
    if type(reactor).__name__ == "EPollReactor":
        reactor.doIteration = partial(iterate, reactor, naps, begun=begun)


def iterate(
    reactor: Any, naps: Naps | None, timeout: float | None, begun: Callable[[], object] = object
) -> None:
    """As Twisted's, without the log context and the four calls around each read."""
    begun()
    selectables = reactor._selectables
    if naps:
        timeout = naps.take(timeout, reactor._writes)
    events = reactor._poller.poll(timeout, len(selectables))
    only_reads = True
    for descriptor, event in events:
        if (selectable := selectables.get(descriptor)) is None:
            continue
        try:
            if not (event == _READABLE and type(selectable) is tcp.Server and _read(selectable)):
                only_reads = False
                reactor._doReadOrWrite(selectable, descriptor, event)
        except Exception as error:
            _log.failure("A connection has failed")
            if selectables.get(descriptor) is selectable:
                reactor._disconnectSelectable(selectable, error, False)
    if naps:
        naps.note(events, only_reads)


def _read(connection: Any) -> bool:
    """Says whether it read. The end of the stream, or an error, is met again when Twisted reads."""
    if connection._aborting:  # Since the poll, by the handling of another connection.
        return False
    try:
        data = connection.socket.recv(connection.bufferSize)
    except OSError:
        return False
    if data:
        connection.protocol.dataReceived(data)
    return bool(data)
