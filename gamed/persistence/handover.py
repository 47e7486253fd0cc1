"""
Lets a live room go and takes it up again from storage, as a move to another process would.

It is no crash: no seat is held, nobody is waited for, and a rated match stays rated.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass

from gamed.persistence.room_store import Stores
from gamed.rooms import access, snapshot
from gamed.rooms.audience import Member
from gamed.rooms.directory import Directory
from gamed.rooms.room import Room
from storage import built, checkpoints, matches


@dataclass(frozen=True)
class Parked:
    """A room that has been let go, and those who are still connected to it."""

    room: Room
    members: list[Member]


class Handover:
    """
    The two halves of a room's move. `forget` is given a room whose timers must stop, though it has
    not closed.
    """

    def __init__(
        self, directory: Directory, stores: Stores, forget: Callable[[Room], None]
    ) -> None:
        self._directory = directory
        self._stores = stores
        self._forget = forget

    async def let_go(self, number: int) -> Parked:
        """Returns once all of the room is stored."""
        room = self._directory.rooms[number]
        if room.deed:
            self._stores.blueprints.save(room)
        self._stores.checkpoints.let_go(room)
        self._forget(room)
        parked = Parked(room, self._directory.let_go(room))
        await self._stores.writes.drained()
        return parked

    async def take_up(self, parked: Parked) -> None:
        """A room that cannot be read back closes, and its checkpoint waits. The fault is raised."""
        old, database = parked.room, self._stores.database
        try:
            (stored,) = await database.run(checkpoints.load, old.charter.id)
            result = old.match.result and await database.run(matches.last_of_room, old.charter.id)
            deed = await database.run(built.deed_of, old.charter.id)  # It may have changed.
            later = [json.loads(steps) for steps in stored.steps]
            room = snapshot.read(
                old.runtime, json.loads(stored.snapshot), later, stored.recording, deed
            )
        except Exception:
            self._directory.give_up(old)
            for member in parked.members:
                member.viewer.evicted("room_failed", "The room could not be moved.")
            raise
        room.cost.payer = old.cost.payer
        room.match.number, room.match.result = old.match.number, result
        room.audience.members = {member.visit: member for member in parked.members}
        room.audience.tap = old.audience.tap
        if old.restore_wait:
            room.wait_for(old.restore_wait.awaited)
        self._directory.add(room, "Took up")
        if room.charter.built and not deed:
            room.close(*access.DEMOLISHED)
        with room.wall():
            for member in room.audience:
                room.audience.send_view(member)
                room.match.announce_to(member)
