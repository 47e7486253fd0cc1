"""
A lean epoll loop that watches the reactor's sockets for it.

Twisted's own sets up a log context for each event, which costs more than a game spends on a small
message. This one meets the reactor and its sockets only through their public interfaces.
"""

import select
from select import POLLIN, POLLOUT  # epoll's have the same values, but only Linux has those.
from typing import Any

from twisted.internet import tcp
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import IHalfCloseableDescriptor, IReactorFDSet
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from protocols.limits.outbox import Outbox
from protocols.limits.turns import Turns
from protocols.transport.read_batching import ReadBatching

_TAKEN_OVER = (*IReactorFDSet.names(), "doIteration")
_log = Logger()


def hasten(reactor: Any, turns: Turns, outbox: Outbox, batching: ReadBatching | None) -> None:
    """Gives an epoll reactor the lean loop. Any other reactor is left as it is."""
    if type(reactor).__name__ == "EPollReactor":
        Poller(reactor, turns, outbox, batching).take_over()


@implementer(IReactorFDSet)
class Poller:
    """
    The reactor's readers and writers, and the wait for them. They may be sockets or pipes.

    It takes over from a reactor that exists, because twistd installs one before it loads a plugin.
    """

    def __init__(
        self, reactor: Any, turns: Turns, outbox: Outbox, batching: ReadBatching | None
    ) -> None:
        self._reactor, self._turns, self._outbox, self._batching = reactor, turns, outbox, batching
        self._epoll = select.epoll()
        self._readers: dict[int, Any] = {}
        self._writers: dict[int, Any] = {}
        self._numbers: dict[Any, int] = {}  # A descriptor that has closed no longer knows its own.

    def take_over(self) -> None:
        _move(self._reactor, self)
        for name in _TAKEN_OVER:
            setattr(self._reactor, name, getattr(self, name))

    def hand_back(self) -> None:
        for name in _TAKEN_OVER:
            delattr(self._reactor, name)
        _move(self, self._reactor)

    def addReader(self, reader: Any) -> None:
        self._add(reader, self._readers)

    def addWriter(self, writer: Any) -> None:
        self._add(writer, self._writers)

    def removeReader(self, reader: Any) -> None:
        self._remove(reader, self._readers)

    def removeWriter(self, writer: Any) -> None:
        self._remove(writer, self._writers)

    def getReaders(self) -> list[Any]:
        return list(self._readers.values())

    def getWriters(self) -> list[Any]:
        return list(self._writers.values())

    def removeAll(self) -> Any:
        """Leaves this last step of a stop to the reactor, which knows which readers are its own."""
        self.hand_back()
        return self._reactor.removeAll()

    def doIteration(self, timeout: float | None) -> None:
        self._turns.timers_ran()
        if batching := self._batching:
            timeout = batching.wait(timeout, self._writers.keys())
        events = self._epoll.poll(timeout, len(self._numbers))
        with self._outbox:
            only_reads = self._handle(events)
            self._turns.sockets_read()
        if batching:
            batching.note(events, only_reads)

    def _handle(self, events: list[tuple[int, int]]) -> bool:
        """Says whether it only read from clients."""
        readers, writers, only_reads = self._readers, self._writers, True
        # An error or a hang-up goes to both sides, which meet it when they read or write.
        for number, event in events:
            if event != POLLOUT and (reader := readers.get(number)) is not None:
                try:
                    why = reader.doRead()
                except BaseException as error:
                    why = _logged(error)
                if why:
                    self._disconnect(reader, why, half=isinstance(why, ConnectionDone))
                if why or not isinstance(reader, tcp.Server):
                    only_reads = False
            if event != POLLIN and (writer := writers.get(number)) is not None:
                only_reads = False
                try:
                    why = writer.doWrite()
                except BaseException as error:
                    why = _logged(error)
                if why:
                    self._disconnect(writer, why, half=False)
        return only_reads

    def _add(self, descriptor: Any, side: dict[int, Any]) -> None:
        if (number := self._numbers.get(descriptor)) is None:
            number = descriptor.fileno()
            self._epoll.register(number, POLLIN if side is self._readers else POLLOUT)
            self._numbers[descriptor] = number
        elif number not in side:
            self._epoll.modify(number, POLLIN | POLLOUT)
        side[number] = descriptor

    def _remove(self, descriptor: Any, side: dict[int, Any]) -> None:
        if (number := self._numbers.get(descriptor)) is None or side.pop(number, None) is None:
            return
        try:
            if number in self._readers:
                self._epoll.modify(number, POLLIN)
            elif number in self._writers:
                self._epoll.modify(number, POLLOUT)
            else:
                del self._numbers[descriptor]
                self._epoll.unregister(number)
        except OSError:  # It was closed first, and epoll has forgotten it.
            pass

    def _disconnect(self, descriptor: Any, why: BaseException, half: bool) -> None:
        """Tells a descriptor of its end. With `half`, the peer has only finished sending."""
        with _log.failuresHandled("A connection could not be closed"):
            self.removeReader(descriptor)
            if half and IHalfCloseableDescriptor.providedBy(descriptor):
                descriptor.readConnectionLost(Failure(why))
            else:
                self.removeWriter(descriptor)
                descriptor.connectionLost(Failure(why))


def _move(source: Any, target: Any) -> None:
    for reader in source.getReaders():
        source.removeReader(reader)
        target.addReader(reader)
    for writer in source.getWriters():
        source.removeWriter(writer)
        target.addWriter(writer)


def _logged(error: BaseException) -> BaseException:
    _log.failure("A connection has failed")
    return error
