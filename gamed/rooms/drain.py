"""A drain: letting the live matches end before a stop."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

from gamed.rooms.index import RoomIndex
from protocols.refusal import Refusal

POLL_SECONDS = 1
RESULT_SECONDS = 3  # For the last players to see how they did.


class Drain:
    """Refuses new matches, and says when the live ones have ended."""

    def __init__(self, clock: IReactorTime, index: RoomIndex) -> None:
        self._index = index
        self._clock = clock
        self._watch: LoopingCall | None = None

    @property
    def active(self) -> bool:
        return self._watch is not None

    def check(self) -> None:
        if self.active:
            raise Refusal("draining", "The server is about to stop, so no new match can begin.")

    def begin(self, seconds: float, stop: Callable[[], object]) -> int:
        """Calls `stop` when the matches that are live now have ended. Says how many they are."""
        rooms = self._index.rooms
        live = {room.id: room.match for room in rooms.values() if room.wanted and room.match}
        deadline = self._clock.seconds() + seconds

        def goes_on(room: int) -> bool:
            return room in rooms and rooms[room].match == live[room] and rooms[room].wanted

        def look() -> None:
            nonlocal deadline
            if not any(map(goes_on, live)):
                deadline = min(deadline, self._clock.seconds() + RESULT_SECONDS * bool(live))
            if self._clock.seconds() >= deadline:
                watch.stop()
                stop()

        self.cancel()
        self._watch = watch = LoopingCall(look)
        watch.clock = self._clock
        watch.start(POLL_SECONDS, now=False)
        return len(live)

    def cancel(self) -> None:
        if self._watch and self._watch.running:
            self._watch.stop()
        self._watch = None
