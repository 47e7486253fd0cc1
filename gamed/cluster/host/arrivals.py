"""Takes up the rooms that are given to this run: those that were moved, and those that crashed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.logger import Logger

from gamed.cluster.host.ownership import Ownership
from gamed.cluster.mesh.lease import BEAT_SECONDS, Lease
from gamed.cluster.mesh.signatures import adapter_of
from gamed.cluster.mesh.viewers import Viewers
from gamed.persistence import recovery
from gamed.persistence.handover import Handover, Parcel
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room
from gamed.rooms.standing import StandingRooms
from storage import owners, waiting
from storage.database import Database, Unavailable
from storage.nodes import Roster
from storage.owners import Arrived

PARCEL = adapter_of(int, Parcel)  # After the run that sent it.

_log = Logger()


class Arrivals:
    """`opened` hear of each room, and of the deleted players whom it may still name."""

    def __init__(
        self,
        clock: IReactorTime,
        database: Database,
        lease: Lease,
        ownership: Ownership,
        opener: Opener,
        standing: StandingRooms,
        handover: Handover,
        viewers: Viewers,
    ) -> None:
        self.opened: list[Callable[[Room, list[int]], None]] = []
        self._clock = clock
        self._database = database
        self._lease = lease
        self._ownership = ownership
        self._opener = opener
        self._standing = standing
        self._handover = handover
        self._viewers = viewers
        self._takings = count(owners.ARRIVING + 1)
        self._waiting: dict[int, list[Deferred[None]]] = {}
        lease.renewed.append(self._follow)

    async def ping(self) -> None:
        """It only answers."""

    async def take(self, room: int) -> bool:
        """Says whether the room is now open here."""
        await self._begin(room)
        return room in self._opener.directory

    async def finished(self) -> None:
        while self._waiting:
            await self._begin(next(iter(self._waiting)))

    def _follow(self, roster: Roster) -> None:
        for room, run in roster.arriving.items():
            if run == self._lease.run and room not in self._opener.directory:
                self._begin(room)

    def _begin(self, room: int) -> Deferred[None]:
        done: Deferred[None] = Deferred()
        begun = room in self._waiting
        self._waiting.setdefault(room, []).append(done)
        if not begun:
            self._ownership.arriving.add(room)
            Deferred.fromCoroutine(self._take(room))
        return done

    async def _take(self, room: int) -> None:
        try:
            arrived = await self._insist(owners.take, room, self._lease.run, next(self._takings))
            if arrived and not self._opener.directory.stopped:
                await self._open(arrived)
        except Exception:
            _log.failure("Room {room} could not be taken up", room=room)
        self._ownership.arriving.discard(room)
        for done in self._waiting.pop(room):
            done.callback(None)

    async def _open(self, arrived: Arrived) -> None:
        number, origin = arrived.checkpoint.room, 0
        try:
            if arrived.parcel:
                origin, parcel = PARCEL.validate_json(arrived.parcel)
                room = self._handover.read(arrived, parcel)
                add = partial(self._handover.take_up, room, parcel, self._viewers)
            else:
                named = self._standing.named
                room = recovery.read(arrived.checkpoint, self._opener, named, arrived.deed)
                add = partial(recovery.bring_back, self._opener, room, arrived.result)
        except Exception as error:
            cause = recovery.cause_of(error)
            _log.error("Room {room} cannot be loaded here: {cause}", room=number, cause=cause)
            await self._insist(owners.pass_on, number, self._lease.run, origin, cause)
            return
        if arrived.checkpoint.waiting:  # Its people may have sat down elsewhere by now.
            room.match.unrate("The server could not go on with this match for a while.")
        add()
        for listener in self.opened:
            listener(room, arrived.deleted)
        if arrived.checkpoint.waiting:
            await self._insist(waiting.end, number)

    async def _insist(self, work: Callable[..., Any], *args: object) -> Any:
        """It gives up only when the run stops."""
        while not self._opener.directory.stopped:
            with suppress(Unavailable):
                return await self._database.run(work, *args)
            await deferLater(self._clock, BEAT_SECONDS)
        return None
