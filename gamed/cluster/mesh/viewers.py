"""Viewers and connections by their numbers, so that another node can send to them."""

from itertools import count
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary, finalize

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from zope.interface import implementer

from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.link import Link
from gamed.cluster.mesh.links import Links
from gamed.rooms.seams import IViewer
from gamed.sessions.visitor import Visit
from protocols.cluster import RUN_SHIFT, Kind, run_of
from protocols.transport.lane import Lane
from protocols.vocabulary import Packet

REVIEW_SECONDS = 0.25  # Of those who are behind in reading.


@implementer(IViewer)
class FarViewer:
    """Someone whose socket is at another node, which says when they are `behind`."""

    lane = None

    def __init__(self, calls: Calls, link: Link, number: int) -> None:
        self.number = number
        self.behind = False
        self._link = link
        self._visit = calls.far(Visit, link.run, number)

    @property
    def congested(self) -> bool:
        return self.behind or not self._link.up

    def send(self, packet: Packet) -> None:
        self._link.put_packet(self.number, packet.payload)

    def hear(self, speaker: int, packet: Packet) -> None:
        self._visit.hear(speaker, packet)

    def refused(self, command: int, reason: str, detail: str) -> None:
        self._visit.refused(command, reason, detail)

    def evicted(self, reason: str, detail: str) -> None:
        self._visit.evicted(reason, detail)


class Viewers:
    """Those that are here, and those that are `far`, for as long as anything else holds them."""

    def __init__(self, clock: IReactorTime, lease: Lease, links: Links, calls: Calls) -> None:
        self.far: WeakValueDictionary[int, FarViewer] = WeakValueDictionary()
        self._clock = clock
        self._lease = lease
        self._links = links
        self._calls = calls
        self._count = count(1)
        self._here: WeakValueDictionary[int, Any] = WeakValueDictionary()
        self._numbers: WeakKeyDictionary[Any, int] = WeakKeyDictionary()
        self._lanes: dict[int, Lane] = {}  # Of the visits here, for that is the hot path.
        self._behind: dict[int, int] = {}  # And the run that has been told so.
        self._review: IDelayedCall | None = None
        links.receivers[Kind.PACKET] = self._deliver
        calls.viewers = self
        calls.offer(self)
        calls.offer_each(Visit, self._here.get)

    def new_number(self) -> int:
        return self._lease.run << RUN_SHIFT | next(self._count)

    def add(self, number: int, viewer: object) -> None:
        self._here[number], self._numbers[viewer] = viewer, number
        if isinstance(viewer, Visit) and viewer.lane:
            self._lanes[number] = viewer.lane
            finalize(viewer, self._lanes.pop, number)

    def number_of(self, viewer: object) -> int:
        if isinstance(viewer, FarViewer):
            return viewer.number
        if viewer not in self._numbers:
            self.add(self.new_number(), viewer)
        return self._numbers[viewer]

    def find(self, number: int) -> IViewer:
        viewer: IViewer = self._here.get(number) or self.stand_in(number)
        return viewer

    def stand_in(self, number: int) -> FarViewer:
        if (viewer := self.far.get(number)) is None:
            link = self._links.to(run_of(number))
            viewer = self.far[number] = FarViewer(self._calls, link, number)
        return viewer

    def set_behind(self, number: int, behind: bool) -> None:
        if viewer := self.far.get(number):
            viewer.behind = behind

    def stop(self) -> None:
        if self._review:
            self._review.cancel()

    def _deliver(self, sender: int, number: int, payload: bytes) -> None:
        if (lane := self._lanes.get(number)) and lane.visit == number and lane.send(payload):
            return
        if viewer := self._here.get(number):
            viewer.send(Packet(payload))
            if viewer.congested and self._behind.get(number) != sender:
                self._behind[number] = sender
                self._calls.far(Viewers, sender).set_behind(number, True)
                self._review_soon()

    def _review_soon(self) -> None:
        if self._behind and not self._review:
            self._review = self._clock.callLater(REVIEW_SECONDS, self._review_all)

    def _review_all(self) -> None:
        for number, sender in list(self._behind.items()):
            if not ((viewer := self._here.get(number)) and viewer.congested):
                del self._behind[number]
                self._calls.far(Viewers, sender).set_behind(number, False)
        self._review = None
        self._review_soon()
