"""The rooms of this process: it holds them, gives their handles, and tells of their changes."""

from collections.abc import Callable

from twisted.logger import Logger

from gamed.rooms.access import no_such_room
from gamed.rooms.allowance import tenant_of
from gamed.rooms.audience import Member
from gamed.rooms.handle import LocalHandle
from gamed.rooms.room import Room
from gamed.rooms.seams import IRoomHandle, IRoomWatcher, RoomSummary, Seam
from protocols.messages import Listing
from protocols.refusal import Refusal

_log = Logger()


class Directory:
    """
    The open rooms, by id. `observers` are on the rooms' own side of the seam, and `watcher` is
    across it. The rooms of a player who `is_banned` are not listed.
    """

    def __init__(
        self, seam: Seam, watcher: IRoomWatcher, is_banned: Callable[[int], object]
    ) -> None:
        self.rooms: dict[int, Room] = {}
        self.observers: list[Callable[[Room], None]] = []
        self.stopped = False
        self._seam = seam
        self._watcher = watcher
        self._is_banned = is_banned
        self._handles: dict[int, LocalHandle] = {}

    def __contains__(self, room: int) -> bool:
        return room in self._handles

    def handle(self, room: int) -> IRoomHandle:
        if room not in self._handles:
            raise no_such_room()
        return self._seam(IRoomHandle, self._handles[room], room)

    def add(self, room: Room, how: str = "Opened") -> None:
        if self.stopped:
            raise Refusal("stopping", "The server is stopping.")
        number = room.charter.id
        self.rooms[number], room.listed = room, True
        self._handles[number] = LocalHandle(room)
        _log.info("{how} room {room} of {game}", how=how, room=number, game=room.game.name)
        with room.wall():
            room.settle()

    def let_go(self, room: Room) -> list[Member]:
        """Ends this copy of the room without a word to anyone, and gives its audience."""
        del self.rooms[room.charter.id], self._handles[room.charter.id]
        return room.let_go()

    def room_changed(self, room: Room) -> None:
        if room.closed:
            del self.rooms[room.charter.id], self._handles[room.charter.id]
            _log.info("Closed room {room}", room=room.charter.id)
        self._publish(room)

    def ban_changed(self, owner: int) -> None:
        for room in list(self.rooms.values()):
            if room.charter.owner == owner:
                self._publish(room)

    def stop(self) -> None:
        self.stopped = True
        for room in list(self.rooms.values()):
            room.close("stopping", "The server is stopping.")

    def _publish(self, room: Room) -> None:
        for observer in self.observers:
            observer(room)
        owner = room.charter.owner
        unlisted = bool((room.deed and room.deed.unlisted) or (owner and self._is_banned(owner)))
        watcher = self._seam(IRoomWatcher, self._watcher, room.charter.id)
        watcher.room_changed(_summary(room, unlisted))


def _summary(room: Room, unlisted: bool) -> RoomSummary:
    charter, match = room.charter, room.match
    people = {seat.player: seat.away for seat in room.seats.values() if seat.player}
    # A room may have closed because its game is at fault, so the game is asked nothing more.
    name, capacity = ("", 0) if room.closed else (room.name, room.logic.capacity)
    listing = Listing(
        charter.id,
        room.game.name,
        name,
        len(people),
        len(room.seats) - len(people),
        capacity,
        standing=bool(charter.standing),
        reserved=room.seating.reserved,
    )
    return RoomSummary(
        listing,
        private=bool(charter.key) or unlisted,
        spectators=room.audience.spectators,
        people=people,
        keepers=room.hosting.keepers,
        sides=charter.sides,
        options=charter.options,
        match=match.number if match.terms else 0,
        rated=match.rated,
        has_result=match.result is not None,
        wanted=not room.closed and room.wanted,
        closed=room.closed,
        fixture=charter.fixture.id if charter.fixture else "",
        decided=room.decided,
        tenant=tenant_of(charter, room.cost.payer),
    )
