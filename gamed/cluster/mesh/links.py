"""
Ordered streams of records between nodes, over a bus that may lose any message.

Nothing is sent twice. A gap or a silence breaks the link at both its ends, and when it is made
again each end tells the other all that it needs to know.
"""

from collections.abc import Callable
from math import inf
from typing import Any, Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.link import Link
from protocols.cluster import VERSION, Head
from protocols.records import records
from protocols.schema import layout
from storage.nodes import Roster

FLUSH_SECONDS = 0.01  # Between two flushes, at the least: a batch costs more than what it holds.
BEAT_SECONDS, SILENT_BEATS = 0.5, 6  # Beats are counted, so that our own stall is no silence.

_HEAD: Any = layout(Head)
_log = Logger()


class Bus(Protocol):
    """Publish and subscribe, in order and at most once."""

    @property
    def connected(self) -> bool: ...

    async def start(self) -> None: ...

    def listen(self, channel: str, receive: Callable[[bytes], None]) -> None: ...

    def publish(self, messages: list[tuple[str, bytes]]) -> None: ...

    def stop(self) -> None: ...


class Links:
    """
    This run's links. `receivers` take the records, by kind. `found` and `lost` hear a run when its
    link comes up and goes down, and `ended` when it has left the roster.

    The link to itself is always up, and passes the bus by. All links are flushed together, so what
    a node does on hearing of one record cannot overtake another that was put before it.
    """

    def __init__(self, clock: IReactorTime, bus: Bus, lease: Lease) -> None:
        self.receivers: dict[int, Callable[[int, int, bytes], None]] = {}
        self.found: list[Callable[[int], None]] = []
        self.lost: list[Callable[[int], None]] = []
        self.ended: list[Callable[[int], None]] = []
        self._clock = clock
        self._bus = bus
        self._lease = lease
        self._links: dict[int, Link] = {}
        self._due: dict[Link, None] = {}
        self._flush: IDelayedCall | None = None
        self._flushed_at = -inf
        self._beats = LoopingCall(self._beat)
        self._beats.clock = clock
        self._cluster = ""
        self._strangers: set[bytes] = set()

    @property
    def up(self) -> list[int]:
        return [run for run, link in self._links.items() if link.up]

    @property
    def whole(self) -> bool:
        return all(self.to(run).up for run in self._lease.roster.nodes)

    def to(self, run: int) -> Link:
        if run not in self._links:
            link = Link(run, self._want)
            if not (run and self._beats.running) or self._lease.roster.has_ended(run):
                return link
            self._links[run] = link
            self._want(link)
        return self._links[run]

    def start(self, cluster: str) -> None:
        self._cluster = cluster
        self._bus.listen(self._channel(self._lease.run), self._receive)
        self._lease.renewed.append(self._follow)
        self._beats.start(BEAT_SECONDS, now=False)
        self.to(self._lease.run).up = True

    def stop(self) -> None:
        """The others hear at once that their links are broken."""
        if self._beats.running:
            self.flush()
            self._beats.stop()
            for link in list(self._links.values()):
                self._break(link, link.epoch + 1)
            self._links.clear()
            self.flush()

    def flush(self) -> None:
        if self._flush and self._flush.active():
            self._flush.cancel()
        due, self._due, self._flush, self._flushed_at = self._due, {}, None, self._clock.seconds()
        own, batches = b"", []
        for link in due:
            if link.run == self._lease.run:
                own = link.take()
            else:
                batches.append((self._channel(link.run), self._head(link) + link.take()))
        if batches:
            self._bus.publish(batches)
        self._deliver(self._lease.run, own, 0)

    def _want(self, link: Link) -> None:
        self._due[link] = None
        if not self._flush:
            wait = max(0, self._flushed_at + FLUSH_SECONDS - self._clock.seconds())
            self._flush = self._clock.callLater(wait, self.flush)

    def _head(self, link: Link) -> bytes:
        link.sent += 1
        ended = self._lease.roster.has_ended(link.run)
        head = VERSION, self._lease.run, link.epoch, link.sent, link.heard, ended
        return bytes(_HEAD.packing.pack(*head))

    def _receive(self, batch: bytes) -> None:
        if not (self._beats.running and self._is_readable(batch)):
            return
        head = Head(*_HEAD.packing.unpack_from(batch))
        link = self.to(head.sender)
        if head.ended:
            self._lease.lose()
        elif link.run not in self._links:
            self._want(link)  # To tell it that it has ended.
        elif self._follows(link, head):
            self._deliver(link.run, batch, _HEAD.packing.size)

    def _follows(self, link: Link, head: Head) -> bool:
        """Whether that batch is the next of its stream."""
        if head.epoch > link.epoch:
            self._break(link, head.epoch)
        if head.epoch < link.epoch:
            return False
        if head.serial != link.received + 1:
            self._break(link, link.epoch + 1)
            return False
        link.received, link.silent_beats = head.serial, 0
        if not link.heard:
            link.heard = True
            self._want(link)
        if head.heard and not link.up:
            link.up = True
            self._lease.hurry()
            self._tell(self.found, link.run)
        return True

    def _deliver(self, sender: int, batch: bytes, at: int) -> None:
        for kind, number, body in records(batch, at):
            try:
                self.receivers[kind](sender, number, body)
            except Exception:
                _log.failure("A message from another node failed")

    def _is_readable(self, batch: bytes) -> bool:
        readable = int.from_bytes(version := batch[:2]) == VERSION
        if not (readable or version in self._strangers):
            self._strangers.add(version)
            _log.error("Another node speaks a version of the bus that this one does not")
        return readable

    def _beat(self) -> None:
        for link in list(self._links.values()):
            if link.run != self._lease.run:
                link.silent_beats += 1
                if link.silent_beats > SILENT_BEATS or (link.up and not self._bus.connected):
                    self._break(link, link.epoch + 1)
                self._want(link)

    def _break(self, link: Link, epoch: int) -> None:
        was_up = link.up
        link.reset(epoch)
        self._want(link)
        if was_up:
            self._lease.hurry()
            self._tell(self.lost, link.run)

    def _follow(self, roster: Roster) -> None:
        for run in roster.nodes:
            self.to(run)
        for run in [run for run in self._links if roster.has_ended(run)]:
            link = self._links.pop(run)
            self._break(link, link.epoch + 1)
            self._tell(self.ended, run)

    def _tell(self, listeners: list[Callable[[int], None]], run: int) -> None:
        for listener in list(listeners):
            with _log.failuresHandled("A change of a link could not be followed"):
                listener(run)

    def _channel(self, run: int) -> str:
        return f"gamed:{self._cluster}:{run}"
