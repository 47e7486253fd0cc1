"""A room's seats: giving them out, holding them for those who drop, and taking them back."""

from itertools import chain
from math import inf

from gamed.host import Json
from gamed.limits import Limits
from gamed.rooms import sides
from gamed.rooms.exits import Exits
from gamed.rooms.match import RoomMatch
from gamed.rooms.state import HOLD, RoomState
from gamed.table import Seat
from protocols.refusal import Refusal


class Seating:
    """
    Changes to a room's seats. The game and the match hear of each change. It is for the caller to
    settle the room.
    """

    def __init__(self, room: RoomState, match: RoomMatch, exits: Exits, limits: Limits) -> None:
        self.last_seat = 0
        self._room = room
        self._match = match
        self._exits = exits
        self._limits = limits
        self._away_since: dict[int, float] = {}

    @property
    def reserved(self) -> bool:
        return bool(self._room.charter.sides) or self._match.rated

    def check_space(self, player: int, spectate: bool) -> None:
        """Once an arranged match is over, its players may have their seats back for a rematch."""
        room = self._room
        if room.charter.fixture and not spectate:
            sides.giving_way(room, self._match.terms, player)
            return
        returning = self._match.open_to_rematch and player in chain(*room.charter.sides)
        if spectate and room.audience.spectators >= (most := self._limits.spectators_per_room):
            raise Refusal("spectators_per_room", f"{most} people are already watching.")
        if not spectate and self.reserved and not returning:
            raise Refusal("reserved", "This match is for those who began it. You can watch.")
        if not spectate and len(room.people) >= room.logic.capacity:
            raise Refusal("room_full", f"All {room.logic.capacity} seats are taken.")

    def add(self, name: str, player: int | None, profile: Json, side: int | None = None) -> Seat:
        room = self._room
        self.last_seat += 1
        seat = room.seats[self.last_seat] = Seat(self.last_seat, name, player, side=side)
        try:
            room.logic.join(seat, profile)
        except Refusal:
            del room.seats[seat.id]
            room.inputs.pop(seat.id, None)
            raise
        if self._match.terms:
            room.cast.add(seat)
            self._exits.seat_taken(seat)
        return seat

    def remove(self, seat: Seat) -> None:
        room = self._room
        del room.seats[seat.id]
        self._away_since.pop(seat.id, None)
        room.clock.cancel(f"{HOLD}{seat.id}")
        self._exits.seat_given_up(seat)
        room.logic.leave(seat)
        room.inputs.pop(seat.id, None)  # Only now, for the game may have asked for them.

    def hold(self, seat: Seat) -> None:
        room = self._room
        seat.away, self._away_since[seat.id] = True, room.clock.seconds()
        room.clock.set(f"{HOLD}{seat.id}", self._limits.seat_hold_seconds)
        self._exits.note_going(seat)
        room.logic.presence_changed(seat)

    def take_up(self, seat: Seat) -> None:
        self._room.clock.cancel(f"{HOLD}{seat.id}")
        seat.away = False
        self._exits.note_return(seat)
        self._room.logic.presence_changed(seat)

    def hold_ran_out(self, seat: Seat) -> bool:
        """Says whether the seat has gone. The game may have it held for longer."""
        if self._room.logic.holds_seats():
            self._room.clock.set(f"{HOLD}{seat.id}", self._limits.seat_hold_seconds)
            self._exits.note_absence(seat)
            self._exits.review()
            return False
        self.remove(seat)
        return True

    def time_away(self, seat: Seat) -> float:
        if not seat.away:
            return 0
        return self._room.clock.seconds() - self._away_since.get(seat.id, -inf)
