"""The wait of a restored room for its people."""

from math import ceil

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.limits import Limits
from gamed.rooms.exits import Exits
from gamed.rooms.match import RoomMatch
from gamed.rooms.state import RoomState
from gamed.table import Seat
from protocols.messages import Paused, Resumed


class RestoreWait:
    """
    A pause after a restart, until `over` fires. A match waits for all the `awaited` seats, and then
    counts down. A room with no match goes on as soon as anyone is there. It runs on real time,
    since the room's own stands still.
    """

    def __init__(
        self,
        room: RoomState,
        match: RoomMatch,
        exits: Exits,
        clock: IReactorTime,
        limits: Limits,
        awaited: set[int],
    ) -> None:
        self.awaited = awaited
        self.over: Deferred[None] = Deferred()
        self._room = room
        self._match = match
        self._exits = exits
        self._clock = clock
        self._limits = limits
        self._timer: IDelayedCall | None = None
        self._counting = False

    def review(self) -> None:
        """Follows a coming or going."""
        room = self._room
        if room.audience and not self._match.terms:
            self._end()
        elif not (self._counting or self._missing()):
            self._count_down()
        else:
            if not self._timer:
                wait = self._limits.restore_wait_seconds
                self._timer = self._clock.callLater(wait, self._give_up)
            self._announce()

    def cancel(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()

    def _missing(self) -> list[Seat]:
        return [seat for seat in self._room.people if seat.away and seat.id in self.awaited]

    def _give_up(self) -> None:
        """Whoever has a rival back could have come back too, and so has walked out."""
        team = self._room.logic.team
        back = {team(seat) for seat in self._room.people if not seat.away}
        if not back:
            self._match.unrate("Nobody came back in time after the server restarted.")
        for seat in self._missing():
            if back - {team(seat)}:
                self._exits.note_absence(seat)
        self._match.tell_prospects()
        self._count_down()

    def _count_down(self) -> None:
        self.cancel()
        self._counting = True
        self._timer = self._clock.callLater(self._limits.restore_countdown_seconds, self._end)
        self._announce()

    def _announce(self) -> None:
        assert self._timer
        seconds = ceil(round(self._timer.getTime() - self._clock.seconds(), 3))
        missing = [] if self._counting else [seat.name for seat in self._missing()]
        self._room.audience.send_unrecorded(Paused(missing, max(0, seconds)))

    def _end(self) -> None:
        self.cancel()
        self._room.audience.send_unrecorded(Resumed())
        self.over.callback(None)
