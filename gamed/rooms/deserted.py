"""Closes the rooms that nobody is connected to: in time, or sooner when the server is full."""

from typing import NamedTuple

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.limits import Limits
from gamed.rooms.room import Room
from protocols.limits.budget import LIGHT_USAGE

SHED_AFTER_SECONDS = 10  # Less may be a reload of the page.
SHED_ROOMS = 10  # At a time, since closing costs something too.


class _Desertion(NamedTuple):
    """When a room's last viewer went, what it had cost by then, and the call that will close it."""

    at: float
    cost: float
    closing: IDelayedCall


class DesertedRooms:
    """The open rooms that have no viewer."""

    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        self._clock = clock
        self._limits = limits
        self._rooms: dict[Room, _Desertion] = {}

    def room_changed(self, room: Room) -> None:
        since, now = self._rooms.get(room), self._clock.seconds()
        if room.closed or room.audience or room.charter.standing or room.plays_alone:
            self.forget(room)
        elif since is None:
            close = room.close, "empty", "Nobody was there."
            closing = self._clock.callLater(self._patience(room), room.cost.call, *close)
            self._rooms[room] = _Desertion(now, room.cost.total, closing)
        elif now + (wait := self._patience(room)) < since.closing.getTime():
            since.closing.reset(wait)

    def forget(self, room: Room) -> None:
        if (since := self._rooms.pop(room, None)) and since.closing.active():
            since.closing.cancel()

    def shed(self) -> None:
        """Closes the dearest of them."""
        now = self._clock.seconds()
        usage = {
            room: (room.cost.total - since.cost) / (now - since.at)
            for room, since in self._rooms.items()
            if now - since.at >= SHED_AFTER_SECONDS
            if room.clock.running and room.cost.payer.player and not room.charter.fixture
        }
        for room in sorted(usage, key=usage.__getitem__, reverse=True)[:SHED_ROOMS]:
            if usage[room] > LIGHT_USAGE:
                room.close("server_full", "Nobody was there, and the server was full.")

    def _patience(self, room: Room) -> float:
        """An arranged room is of no use once its players have gone, unless for a rematch."""
        if room.people:
            return self._limits.abandoned_room_seconds
        spent = room.charter.sides and room.seating.last_seat and not room.match.open_to_rematch
        return 0 if spent else self._limits.empty_room_seconds
