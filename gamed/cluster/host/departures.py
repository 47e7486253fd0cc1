"""Hands this run's rooms over to other nodes."""

from collections import Counter
from contextlib import suppress

from twisted.internet.defer import Deferred, gatherResults
from twisted.logger import Logger

from gamed.cluster.host.arrivals import PARCEL, Arrivals
from gamed.cluster.host.ownership import Ownership
from gamed.cluster.host.routes import Route, Routes
from gamed.cluster.mesh.calls import Calls, unreachable
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.links import Links
from gamed.cluster.mesh.viewers import Viewers
from gamed.persistence.handover import Handover
from gamed.persistence.health import cannot_save
from gamed.rooms.access import no_such_room
from gamed.rooms.directory import Directory
from gamed.rooms.index import RoomIndex
from gamed.rooms.room import Room
from protocols.refusal import Refusal
from storage.owners import Transfer
from storage.write_queue import WriteQueue

AT_ONCE = 8  # With more, each room would wait longer for the others.
REMEMBERED = 10_000

_log = Logger()


class Departures:
    """`sent` has the routes of the latest rooms to go, for whoever still calls them here."""

    def __init__(
        self,
        lease: Lease,
        links: Links,
        calls: Calls,
        viewers: Viewers,
        routes: Routes,
        ownership: Ownership,
        directory: Directory,
        index: RoomIndex,
        handover: Handover,
        writes: WriteQueue,
    ) -> None:
        self.sent: dict[int, Route] = {}
        self._lease = lease
        self._links = links
        self._calls = calls
        self._viewers = viewers
        self._routes = routes
        self._ownership = ownership
        self._directory = directory
        self._index = index
        self._handover = handover
        self._writes = writes

    def room_changed(self, room: Room) -> None:
        self.sent.pop(room.charter.id, None)

    async def move(self, number: int, target: int) -> None:
        """If the target cannot take the room, it comes back."""
        if number not in self._directory:
            raise no_such_room()
        route = self._routes.to(number, self._lease.run)
        await route.handle.ping()  # It may only just have come.
        if (room := self._directory.rooms.get(number)) is None or route.held:
            raise no_such_room()
        if self._writes.fault:
            raise cannot_save()
        if not self._links.to(target).up:
            raise unreachable()
        route.hold()
        self.sent[number] = onward = self._routes.onward(number)
        if len(self.sent) > REMEMBERED:
            del self.sent[next(iter(self.sent))]
        taker = await self._transfer(room, target)
        if taken := await self._is_taken_by(taker, number):
            self._routes.settle(onward, taker)
            self._routes.settle(route, taker)
        else:
            await gatherResults([self._routes.seek(onward), self._routes.seek(route)])
        for run in self._links.up:
            self._calls.far(Routes, run).moved(number, route.run, not taken)
        if route.run != target:
            raise Refusal("not_moved", "That node could not take the room up. Its log says why.")
        _log.info("Handed room {room} over", room=number)

    async def move_all(self) -> None:
        """Each room is tried once, at the node that has the fewest."""
        tried: set[int] = set()
        counts = Counter({node.run: node.report.rooms for node in self._lease.others})

        async def work() -> None:
            while number := next((n for n in self._directory.rooms if n not in tried), 0):
                tried.add(number)
                game = self._directory.rooms[number].game.name
                able = [node.run for node in self._lease.others if game in node.games]
                if able := [run for run in able if self._links.to(run).up]:
                    counts[target := min(able, key=counts.__getitem__)] += 1
                    with suppress(Refusal):
                        await self.move(number, target)

        await gatherResults([Deferred.fromCoroutine(work()) for _ in range(AT_ONCE)])

    async def _transfer(self, room: Room, target: int) -> int:
        number, run = room.charter.id, self._lease.run
        self._index.forget(number)
        letting_go = Deferred.fromCoroutine(self._handover.let_go(room, self._viewers))
        try:  # An answer shows that the room's last words here are ahead of its first there.
            await self._calls.far(Arrivals, target).ping()
        except Refusal:
            target = run
        parcel = PARCEL.dump_json((run, await letting_go))
        stored: Deferred[int] = Deferred()
        self._ownership.held.discard(number)  # It may be back before the answer is.
        self._writes.put((Transfer(number, run, target, parcel.decode()), stored.callback))
        return await stored

    async def _is_taken_by(self, run: int, room: int) -> bool:
        try:
            return await self._calls.far(Arrivals, run).take(room)
        except Refusal:
            return False
