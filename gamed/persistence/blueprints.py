"""Writes what built rooms have become, soon after each change and when they close."""

from collections.abc import Callable

from pydantic_core import to_json
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from gamed.rooms.room import Room
from storage import built
from storage.database import Database
from storage.write_queue import WriteQueue
from storage.writes import SaveBlueprint

WAIT_SECONDS = 2  # Meanwhile the room's checkpoint has the change.

_log = Logger()


class Blueprints:
    """The saving and loading of built rooms' contents."""

    def __init__(
        self, clock: IReactorTime, wall: Callable[[], float], database: Database, writes: WriteQueue
    ) -> None:
        self._clock = clock
        self._wall = wall
        self._database = database
        self._writes = writes
        self._changed: dict[Room, IDelayedCall] = {}

    def keep(self, room: Room) -> None:
        if room.deed and room not in self._changed:
            self._changed[room] = self._clock.callLater(
                WAIT_SECONDS, room.cost.call, self.save, room
            )

    def room_changed(self, room: Room) -> None:
        """A room with nobody in it has no checkpoint."""
        if room.deed and (room.closed or (room in self._changed and not room.people)):
            self.save(room)

    async def load(self, room: int) -> bytes | None:
        if waiting := self._writes.latest(SaveBlueprint, room):
            return waiting.blueprint.encode()
        return await self._database.run(built.blueprint_of, room)

    def save(self, room: Room) -> None:
        if (timer := self._changed.pop(room, None)) and timer.active():
            timer.cancel()
        number = room.charter.id
        with _log.failuresHandled("Room {room} gave no blueprint", room=number):
            blueprint = to_json(room.logic.blueprint()).decode()
            self._writes.put(SaveBlueprint(number, room.logic.name, blueprint, self._wall()))
