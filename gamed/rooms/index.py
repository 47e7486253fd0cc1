"""The summaries of all open rooms, and who sits where: what the lobby and an operator go by."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from zope.interface import implementer

from gamed.rooms.seams import IRoomHandle, IRoomWatcher, RoomSummary
from protocols.messages import Listing
from protocols.refusal import Refusal


@implementer(IRoomWatcher)
class RoomIndex:
    """
    The latest summary of each open room. `observers` hear of each summary. A drop during a move
    between rooms can leave a player with two seats, and then `release` is given a room and a player
    whose held seat there should go.
    """

    def __init__(self, release: Callable[[int, int], None]) -> None:
        self.rooms: dict[int, RoomSummary] = {}
        self.observers: list[Callable[[RoomSummary], None]] = []
        self._release = release
        self._seats: dict[int, list[int]] = {}  # Each player's rooms, the newest last.

    def seating(self, player: int) -> RoomSummary | None:
        rooms = self._seats.get(player)
        return self.rooms[rooms[-1]] if rooms else None

    def listings(self) -> list[Listing]:
        """The public rooms."""
        return in_order(room.listing for room in self.rooms.values() if room.listed)

    def room_changed(self, summary: RoomSummary) -> None:
        self._note(summary.id, None if summary.closed else summary)
        for observer in self.observers:
            observer(summary)
        for player in () if summary.closed else summary.people:
            if len(self._seats.get(player, ())) > 1:
                self._keep_one_seat(player)

    def forget(self, room: int) -> None:
        """It has gone to another process, so nobody is told."""
        self._note(room, None)

    def _note(self, number: int, summary: RoomSummary | None) -> None:
        before = self.rooms.get(number)
        was, now = before.people if before else {}, summary.people if summary else {}
        for player in was.keys() - now:
            self._seats[player].remove(number)
            if not self._seats[player]:
                del self._seats[player]
        if summary:
            self.rooms[number] = summary
        else:
            self.rooms.pop(number, None)
        for player in now.keys() - was:
            (rooms := self._seats.setdefault(player, [])).append(number)
            if now[player]:  # Restored rooms report in any order, so this may be the older seat.
                rooms.sort(key=lambda room: self.rooms[room].counts)

    def _keep_one_seat(self, player: int) -> None:
        """The one that they are in, or else one that counts, or else the newest."""
        rooms = self._seats[player]
        held = [room for room in rooms if self.rooms[room].people[player]]
        spare = held[:-1] if held == rooms else held
        rooms.sort(key=lambda room: room not in spare)  # A later summary must not choose otherwise.
        for room in spare:
            self._release(room, player)


def in_order(listings: Iterable[Listing]) -> list[Listing]:
    """Standing rooms first, then the busiest."""
    return sorted(listings, key=lambda r: (not r.standing, 0 if r.standing else -r.players, r.id))


def release(handle_of: Callable[[int], IRoomHandle], room: int, player: int) -> None:
    """Gives up a held seat in a room that is listed, and so may have closed since."""
    with suppress(Refusal):
        handle_of(room).release(player)
