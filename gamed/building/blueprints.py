"""Writes what built rooms have become, soon after each change and when they close."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pydantic_core import to_json
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from storage import built
from storage.database import Database

if TYPE_CHECKING:
    from gamed.room import Room

WAIT_SECONDS = 2  # Meanwhile the room's checkpoint has the change.

_log = Logger()


class Blueprints:
    def __init__(self, clock: IReactorTime, wall: Callable[[], float], database: Database) -> None:
        self._clock = clock
        self._wall = wall
        self._database = database
        self._changed: dict[Room, IDelayedCall] = {}
        self._unwritten: dict[int, tuple[str, bytes]] = {}

    def keep(self, room: "Room") -> None:
        if room.deed and room not in self._changed:
            self._changed[room] = self._clock.callLater(WAIT_SECONDS, self.save, room)

    def room_changed(self, room: "Room") -> None:
        """A room with nobody in it has no checkpoint."""
        if room.deed and (room.closed or (room in self._changed and not room.people)):
            self.save(room)

    async def load(self, room: int) -> bytes | None:
        if room in self._unwritten:
            return self._unwritten[room][1]
        return await self._database.run(built.blueprint_of, room)

    def save(self, room: "Room") -> None:
        if (timer := self._changed.pop(room, None)) and timer.active():
            timer.cancel()
        number = room.charter.id
        with _log.failuresHandled("Room {room} gave no blueprint", room=number):
            writing = number in self._unwritten
            self._unwritten[number] = room.logic.name, to_json(room.logic.blueprint())
            if not writing:
                self._write(number)

    def _write(self, room: int) -> None:
        """One at a time for each room, so that none pile up while the database is unavailable."""

        def written(_: None) -> None:
            if self._unwritten[room] is latest:
                del self._unwritten[room]
            else:
                self._write(room)

        latest = self._unwritten[room]
        self._database.write_then(written, built.save_blueprint, room, *latest, self._wall())
