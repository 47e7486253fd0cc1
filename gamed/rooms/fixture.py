"""What keeps a fixture's room within its time, and says how its match stands."""

from collections.abc import Callable

from gamed.limits import Limits
from gamed.rooms import sides
from gamed.rooms.match import RoomMatch
from gamed.rooms.seams import Progress
from gamed.rooms.seating import Seating
from gamed.rooms.state import CLOSING, FIXTURE, RoomState
from gamed.rooms.terms import Terms
from gamed.table import Headline

ROLL_CALL, BEGUN, OVERTIME = (FIXTURE + name for name in ("roll call", "begun", "overtime"))
ROLL_CALL_SECONDS = 5  # Whoever was seated and has not entered by then has dropped.
BEGIN_SECONDS = 120
LIVELY_SECONDS = 15  # After which a change of score counts half as much.


class RoomFixture:
    """A fixture's deadlines, by which its room ends whatever its game and its people do."""

    def __init__(
        self,
        room: RoomState,
        match: RoomMatch,
        seating: Seating,
        limits: Limits,
        close: Callable[[str, str], None],
    ) -> None:
        self._room = room
        self._match = match
        self._seating = seating
        self._limits = limits
        self._close = close
        self._last: Progress | None = None

    def start(self) -> None:
        self._room.clock.set(ROLL_CALL, ROLL_CALL_SECONDS)
        self._room.clock.set(BEGUN, BEGIN_SECONDS)
        self._room.clock.set(OVERTIME, self._limits.fixture_seconds)

    def deadline(self, name: str) -> None:
        """It is for the caller to settle the room."""
        room, terms = self._room, self._match.terms
        if name == ROLL_CALL:
            for seat in room.people:
                if seat.player and not (seat.away or room.audience.of(seat.player)):
                    self._seating.hold(seat)
        elif name == CLOSING:
            self._close("match_over", "The match is over, and its room has closed.")
        elif not (terms or room.decided):
            self._close("room_failed", "The match did not begin, so its room has closed.")
        elif terms and name == OVERTIME:
            self._end_by_score(terms)

    def progress(self) -> Progress | None:
        room, terms, last = self._room, self._match.terms, self._last
        if not (terms and terms.side_teams):
            return None
        scores, now, liveliness = sides.scores_of(room, terms), room.clock.seconds(), 0.0
        if last:
            changes = sum(abs(new - old) for new, old in zip(scores, last.scores, strict=True))
            liveliness = changes + last.liveliness * 0.5 ** ((now - last.seconds) / LIVELY_SECONDS)
        self._last = Progress(scores, now, liveliness)
        return self._last

    def _end_by_score(self, terms: Terms) -> None:
        """No game can be asked for a draw, so the room records the result itself, and closes."""
        room, (first, second) = self._room, sides.scores_of(self._room, terms)
        rows = [seat.score_row(room.logic.team(seat) or "", 0) for seat in room.seats.values()]
        winner = None if first == second else terms.side_teams[second > first]
        headline = Headline(dict(zip(terms.side_teams, (first, second), strict=True)))
        self._match.finish(rows, winner, None, "", headline)
        self._close("fixture_seconds", "The match has run out of time. The score decides it.")
