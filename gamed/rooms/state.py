"""What a room holds. Its parts share this, and know nothing else of the room."""

from random import Random

from gamed.game import IGame, Logic
from gamed.rooms.audience import Audience
from gamed.rooms.cast import Cast
from gamed.rooms.clock import RoomClock
from gamed.table import Charter, Seat
from protocols.inputs import Inputs
from protocols.messages import Entered, Occupant, Roster
from protocols.vocabulary import Command, Event, encode, fixed_size
from storage.built import Deed

HOLD = "hold:"  # The name of the deadline of a held seat, before its id.
FIXTURE = "fixture:"  # The same for a fixture's own deadlines.
CLOSING = FIXTURE + "closing"


class RoomState:
    """
    A room's data. `logic` is set before any use. Only a built room has a `deed`, and only a
    fixture is ever `decided`.
    """

    logic: Logic

    def __init__(self, game: IGame, charter: Charter, random: Random, clock: RoomClock) -> None:
        self.game = game
        self.charter = charter
        self.random = random
        self.clock = clock
        self.deed: Deed | None = None
        self.seats: dict[int, Seat] = {}
        self.inputs: dict[int, Inputs] = {}
        self.cast = Cast()
        self.audience = Audience(self.whole_view)
        self.overseers: set[int] = set()  # The staff who may watch, whatever its deed says.
        self.decided = False
        self.closed = False

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.player is not None]

    @property
    def bot_seats(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.player is None]

    @property
    def name(self) -> str:
        fixture = self.charter.fixture
        return " v ".join(side.name for side in fixture.sides) if fixture else self.logic.name

    @property
    def plays_alone(self) -> bool:
        if self.charter.fixture:
            return not self.decided
        return self.charter.unattended and self.logic.plays_on()

    @property
    def wanted(self) -> bool:
        return bool(self.audience or self.people or self.plays_alone)

    def seat_of(self, player: int) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.player == player), None)

    def inputs_of(self, seat: Seat) -> Inputs:
        if seat.id not in self.inputs:
            assert self.game.input
            self.inputs[seat.id] = Inputs(self.game.input.type, fixed_size(self.game.input))
        return self.inputs[seat.id]

    def play(self, seat: Seat, command: Command) -> None:
        if type(command) is self.game.input:
            self.inputs_of(seat).add(encode(command))
        else:
            self.logic.command(seat, command)

    def view(self, seat: int) -> Event:
        return self.logic.view(self.seats.get(seat))

    def whole_view(self, seat: int) -> list[Event]:
        return [self.view(seat), *self.logic.view_extras(self.seats.get(seat))]

    def entered(self, seat: int) -> Entered:
        charter, name = self.charter, self.name
        return Entered(charter.id, self.game.name, name, charter.key, seat, bool(charter.sides))

    def roster(self) -> Roster:
        occupants = [Occupant(s.id, s.name, s.bot, s.away) for s in self.seats.values()]
        return Roster(occupants, self.audience.spectators)
