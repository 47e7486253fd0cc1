"""Keeps the players who are in no room up to date with the rooms."""

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.audience import Viewer
from gamed.directory import Directory
from protocols.messages import Rooms
from protocols.vocabulary import Packet

LISTED_ROOMS = 100
BATCH_SECONDS = 1


class RoomList:
    def __init__(self, clock: IReactorTime, directory: Directory) -> None:
        self._clock = clock
        self._directory = directory
        self._viewers: set[Viewer] = set()
        self._packet: Packet | None = None
        self._batch: IDelayedCall | None = None
        directory.observers.append(self._rooms_changed)

    def enter(self, viewer: Viewer) -> None:
        self._viewers.add(viewer)
        viewer.send(self._rooms())

    def leave(self, viewer: Viewer) -> None:
        self._viewers.discard(viewer)
        if self._batch and not self._viewers:
            self._batch.cancel()
            self._batch = None

    def _rooms(self) -> Packet:
        if self._packet is None:
            self._packet = Packet(Rooms(self._directory.listings()[:LISTED_ROOMS]))
        return self._packet

    def _rooms_changed(self) -> None:
        self._packet = None
        if self._viewers and not self._batch:
            self._batch = self._clock.callLater(BATCH_SECONDS, self._publish)

    def _publish(self) -> None:
        self._batch = None
        for viewer in self._viewers:
            viewer.send(self._rooms())
