"""Everyone who is connected to a room, seated or watching, and what each is sent."""

from collections.abc import Callable, Container, Iterator
from typing import Protocol

from gamed.rooms.recorder import Recorder
from protocols.limits.budget import Payer
from protocols.vocabulary import Event, Packet

SPECTATOR = 0  # The seat of someone who has none.
REPLAY = -1  # Those who will watch the recording, once the match is over.


class Viewer(Protocol):
    """A connected player, as a room sees them."""

    @property
    def congested(self) -> bool: ...

    @property
    def player_id(self) -> int: ...

    @property
    def payer(self) -> Payer: ...

    def send(self, packet: Packet) -> None: ...

    def blocks(self, player: int) -> bool: ...

    def evicted(self, reason: str, detail: str) -> None:
        """The room has closed."""


class Audience:
    def __init__(self, view: Callable[[int], Event]) -> None:
        self.recorder: Recorder | None = None
        self._view = view
        self._seats: dict[Viewer, int] = {}
        self._stale: set[Viewer] = set()

    def __iter__(self) -> Iterator[Viewer]:
        return iter(list(self._seats))

    def __len__(self) -> int:
        return len(self._seats)

    @property
    def spectators(self) -> int:
        return list(self._seats.values()).count(SPECTATOR)

    def seat_of(self, viewer: Viewer) -> int:
        return self._seats[viewer]

    def add(self, viewer: Viewer, seat: int) -> None:
        self._seats[viewer] = seat

    def remove(self, viewer: Viewer) -> int:
        self._stale.discard(viewer)
        return self._seats.pop(viewer)

    def send(self, event: Event, seats: Container[int] | None = None) -> None:
        """To those seats, or to everyone. It is never skipped."""
        packet = Packet(event)
        for viewer, seat in self._seats.items():
            if seats is None or seat in seats:
                viewer.send(packet)
        if self.recorder and (seats is None or REPLAY in seats):
            self.recorder.send(packet)

    def send_unrecorded(self, event: Event) -> None:
        """To everyone who is here now, and not to the recording."""
        packet = Packet(event)
        for viewer in self._seats:
            viewer.send(packet)

    def send_chat(self, line: Event, speaker: int, seats: Container[int] | None) -> None:
        """Not to those who block the speaker, and never to the recording."""
        packet = Packet(line)
        for viewer, seat in self._seats.items():
            if (seats is None or seat in seats) and not viewer.blocks(speaker):
                viewer.send(packet)

    def send_frame(self, frame: Event | bytes) -> None:
        """Someone who is behind misses it, and gets their whole view once they catch up."""
        packet = Packet(frame)
        for viewer in self._seats:
            if viewer.congested:
                self._stale.add(viewer)
            elif self._stale and viewer in self._stale:
                self.send_view(viewer)
            else:
                viewer.send(packet)
        if self.recorder:
            self.recorder.send(packet)

    def send_view(self, viewer: Viewer) -> None:
        self._stale.discard(viewer)
        viewer.send(Packet(self._view(self._seats[viewer])))
