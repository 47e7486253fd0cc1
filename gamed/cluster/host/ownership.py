"""Keeps the database told of which rooms this run has."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from gamed.cluster.mesh.calls import unreachable
from gamed.cluster.mesh.lease import Lease
from gamed.persistence.health import cannot_save
from gamed.persistence.room_store import Stores
from gamed.rooms.room import Room
from storage import owners
from storage.owners import SetOwner


class Ownership:
    """
    A room is this run's from before its first checkpoint until after its last. `held` are open or
    being handed over, and `arriving` are being taken up.
    """

    def __init__(self, lease: Lease, stores: Stores) -> None:
        self.held: set[int] = set()
        self.arriving: set[int] = set()
        self._lease = lease
        self._database = stores.database
        self._writes = stores.writes
        self._closed: set[int] = set()
        stores.checkpoints.removed.append(self._checkpoints_removed)

    def room_changed(self, room: Room) -> None:
        if room.closed:
            self.held.discard(room.charter.id)
            self._closed.add(room.charter.id)
        elif room.charter.id not in self.held:
            self.held.add(room.charter.id)
            self._set(room.charter.id, True)

    @asynccontextmanager
    async def claim(self, room: int) -> AsyncIterator[None]:
        """For opening a room whose id is not new, and so may be another node's."""
        self._check_free(room)
        self._set(room, True)
        try:
            await self._writes.tried()
            if self._writes.fault:
                raise cannot_save()
            if (await self._database.run(owners.find, [room])).get(room) != self._lease.run:
                raise unreachable()
            self._check_free(room)
            yield
        finally:
            if room not in self.held | self.arriving | self._closed:
                self._set(room, False)

    def _check_free(self, room: int) -> None:
        if room in self.held or room in self.arriving:
            raise unreachable()

    def _checkpoints_removed(self, rooms: list[int]) -> None:
        for room in self._closed.intersection(rooms):
            self._set(room, False)

    def _set(self, room: int, owns: bool) -> None:
        self._closed.discard(room)
        self._writes.put(SetOwner(room, self._lease.run, owns))
