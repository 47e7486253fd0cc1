"""A room's bots: seats without a socket, which make up the numbers and move at each tick."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

from twisted.internet.interfaces import IReactorTime

from gamed.game import Bot
from gamed.rooms import sides
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.seating import Seating
from gamed.rooms.state import RoomState
from gamed.table import Fixture, Seat
from protocols.messages import Roster
from protocols.refusal import Refusal

SLICE_SECONDS = 0.005  # For all of a room's bots in one tick. The rest are first in the next.
NAMES = ("Pixel", "Widget", "Sprocket", "Gizmo", "Bolt", "Cog", "Ziggy", "Noodle")


class Bots:
    """The bots of one room."""

    def __init__(
        self, room: RoomState, seating: Seating, clock: IReactorTime, load: LoadGauge
    ) -> None:
        self._room = room
        self._seating = seating
        self._clock = clock
        self._load = load
        self._minds: dict[int, Bot] = {}
        self.seats: deque[Seat] = deque()
        self._roster = Roster([], 0)

    def make_up_numbers(self, wanted: bool) -> None:
        """A room that is not `wanted` keeps none. A full server adds only those that are needed."""
        room = self._room
        if room.charter.fixture and wanted:
            if not room.decided:
                self._fill_sides(room.charter.fixture)
            return
        asked = room.charter.bots - len(room.people)
        if self._load.full and not room.charter.unattended:
            asked = min(asked, len(room.bot_seats))
        number = max(asked, room.logic.bots_needed()) if wanted else 0
        while len(room.bot_seats) > number:
            self.make_way()
        taken = {seat.name for seat in room.bot_seats}
        with suppress(Refusal):
            for name in islice((n for n in _names() if n not in taken), number - len(taken)):
                self._seating.add(name, None, {}, self._next_side())

    def make_way(self) -> None:
        self._seating.remove(self._room.logic.spare_bot(self._room.bot_seats))

    def settled(self, roster: Roster) -> None:
        """Notes who plays from now on, so that no tick has to work it out."""
        self.seats, self._roster = deque(self._room.bot_seats), roster
        self._minds = {seat: bot for seat, bot in self._minds.items() if seat in self._room.seats}

    def play(self) -> None:
        if seats := self.seats:  # A move may settle the room, which replaces them.
            clock = self._clock
            until = clock.seconds() + SLICE_SECONDS
            for _ in range(len(seats)):
                seats.rotate(-1)
                self._play(seats[-1])
                if clock.seconds() > until:
                    break

    def _next_side(self) -> int | None:
        """The emptiest of an arranged room. A game that only ever has two places its own bots."""
        room, sizes = self._room, self._room.game.teams
        if not sizes or sizes.most_sides == 2:
            return None
        numbers = range(len(room.charter.sides))
        return min(numbers, key=lambda side: len(sides.seats_on(room, side)), default=None)

    def _fill_sides(self, fixture: Fixture) -> None:
        room = self._room
        taken = {seat.name for seat in room.bot_seats}
        names = (name for name in _names() if name not in taken)
        for number, side in enumerate(fixture.sides):
            for name in islice(names, side.size - len(sides.seats_on(room, number))):
                self._seating.add(name, None, {}, number)

    def _play(self, seat: Seat) -> None:
        room = self._room
        if seat.id not in room.seats:  # An earlier move has ended the match, say.
            return
        if seat.id not in self._minds:
            self._minds[seat.id] = room.game.bot(seat.id, room.random)
        for command in self._minds[seat.id].act(room.logic.bot_view(seat), self._roster):
            with suppress(Refusal):
                room.play(seat, command)
            if seat.id not in room.seats:
                break


def _names() -> Iterator[str]:
    yield from NAMES
    yield from (f"{name} {lap}" for lap in count(2) for name in NAMES)
