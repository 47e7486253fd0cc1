"""Which room a connected player is in, and their moves from one to another."""

from collections.abc import Callable
from itertools import count
from operator import attrgetter
from typing import Any, Protocol

from twisted.internet.interfaces import IReactorTime
from twisted.python.failure import Failure
from zope.interface import implementer

from gamed.accounts.players import Player
from gamed.rooms.seams import Arrival, Ending, IRoomHandle, IViewer
from protocols.inputs import Shortcut
from protocols.matches import MeanToLeave
from protocols.messages import Leave, Left
from protocols.refusal import Refusal
from protocols.transport.connection import Connection
from protocols.vocabulary import Packet, type_of

# A click that crosses a summons to a match on the wire must not count as walking out of it.
SUMMONS_SECONDS = 1

Own = Leave | MeanToLeave | Ending  # The commands that need no more than a visitor and their room.

_numbers = count(1)


@implementer(IViewer)
class Visit:
    """
    One stay in one room. It has begun when the room's first packet comes. Once it has ended, what
    the room has still to send is dropped, for the client would take it for the next room's.
    """

    send: Callable[[Packet], None]
    congested = property(attrgetter("_connection.congested"))  # It is read for every frame.

    def __init__(self, visitor: "Visitor", number: int, room: int, handle: IRoomHandle) -> None:
        self.number = number
        self.room = room
        self.handle = handle
        self.send = self._begin
        self.lane = visitor.connection.lane
        self.begun = False
        self.key, self.spectating = "", False
        self._visitor = visitor
        self._connection = visitor.connection
        self._ended = False

    def hear(self, speaker: int, packet: Packet) -> None:
        self._visitor.hear(self, speaker, packet)

    def refused(self, command: int, reason: str, detail: str) -> None:
        if not self._ended:
            self._connection.refuse(command, Refusal(reason, detail))

    def evicted(self, reason: str, detail: str) -> None:
        if not self._ended:
            self.end()
            self._visitor.visit_ended(self, Left(reason, detail))

    def end(self) -> None:
        self._ended, self.send = True, lambda packet: None
        if self.lane:
            self.lane.end_visit(self.number)

    def _begin(self, packet: Packet) -> None:
        self.begun, self.send = True, self._connection.send
        if self.lane:
            self.lane.begin_visit(self.number)
        self._visitor.visit_began(self)
        self.send(packet)


class Handles(Protocol):
    def handle(self, room: int) -> IRoomHandle: ...


class Hall(Protocol):
    """The lobby, as a visitor's comings and goings reach it."""

    def enter_hall(self, visitor: Any) -> None: ...

    def leave_hall(self, visitor: Any) -> None: ...

    def hear(self, visitor: Any, visit: Any, speaker: int, packet: Packet) -> None: ...


class Visitor:
    """
    A connected player, and their visits. They stay in their room until the next has taken them, so
    a refusal changes nothing.
    """

    def __init__(
        self,
        clock: IReactorTime,
        rooms: Handles,
        hall: Hall,
        connection: Connection,
        player: Player,
    ) -> None:
        self.connection = connection
        self.player = player
        self.send = connection.send
        self.current: Visit | None = None
        self._clock = clock
        self._rooms = rooms
        self._hall = hall
        self._next: Visit | None = None
        self._kept_until = 0.0

    @property
    def visit(self) -> Visit:
        if self.current is None:
            raise in_no_room()
        return self.current

    def play(self, payload: bytes) -> None:
        if visit := self.current:
            visit.handle.command(visit.number, payload)
        else:
            self.connection.refuse(type_of(payload), in_no_room())

    def shortcut(self) -> Shortcut | None:
        return self.current.handle.shortcut(self.current.number) if self.current else None

    def hear(self, visit: Visit, speaker: int, packet: Packet) -> None:
        self._hall.hear(self, visit, speaker, packet)

    async def act(self, command: Own) -> None:
        if isinstance(command, Leave):
            self.leave()
        elif isinstance(command, MeanToLeave):
            self._acknowledge(command.room)
        elif (visit := self.visit).room != command.room:
            raise Refusal("no_room", "You are no longer in that room.")
        else:
            self._acknowledge(command.room)
            await visit.handle.end_match(self.player.id, command)

    async def enter(
        self, room: int, key: str = "", spectate: bool = False, blocked: bool = False
    ) -> None:
        if not self.connection.open:  # It closed while the room was being opened.
            return
        self._check_may_move()
        visit = self._next = self._visit_to(room, key, spectate)
        entrant, unplayable = self.player.entrant, self.player.unplayable
        arrival = Arrival(
            visit.number, entrant, key, spectate, blocked=blocked, unplayable=unplayable
        )
        try:
            await visit.handle.enter(arrival, visit)
        except Refusal:
            if not visit.begun:  # Otherwise the room failed as they came in, and has said so.
                visit.end()  # A far room may have taken them, and its answer been lost.
                raise
        finally:
            if self._next is visit:
                self._next = None

    def resume(self, room: int, key: str = "", spectate: bool = False) -> None:
        """Enters a room in which they have a seat, or that they were watching."""
        try:
            visit = self.current = self._visit_to(room, key, spectate)
        except Refusal as refusal:
            self._return_to_hall(Left(refusal.reason, refusal.detail))
        else:
            arrival = Arrival(visit.number, self.player.entrant, key, spectate, not spectate)
            visit.handle.enter(arrival, visit).addErrback(self._turned_away, visit)

    def summon(self, room: int, against_bots: bool) -> None:
        if not against_bots:
            self._kept_until = self._clock.seconds() + SUMMONS_SECONDS
        self.resume(room)

    def leave(self) -> None:
        self._check_may_move()
        if self.current is None:
            raise in_no_room()
        self.step_out()
        self._return_to_hall(Left("left", "You left the room."))

    def step_out(self) -> None:
        for visit in self._end_visits():
            visit.handle.leave(visit.number)

    def drop(self) -> None:
        for visit in self._end_visits():
            visit.handle.drop(visit.number)

    def renamed(self) -> None:
        for visit in filter(None, (self.current, self._next)):
            visit.handle.rename(self.player.id, self.player.name)

    def visit_began(self, visit: Visit) -> None:
        old, self.current = self.current, visit
        self._hall.leave_hall(self)
        if self._next is visit:
            self._next = None
        if old and old is not visit:
            old.end()
            old.handle.leave(old.number)

    def visit_ended(self, visit: Visit, why: Left) -> None:
        if visit is self.current:
            self.current = None
            self._return_to_hall(why)

    def _visit_to(self, room: int, key: str, spectate: bool) -> Visit:
        visit = Visit(self, self._new_number(), room, self._rooms.handle(room))
        visit.key, visit.spectating = key, spectate
        return visit

    def _new_number(self) -> int:
        return next(_numbers)

    def _turned_away(self, failure: Failure, visit: Visit) -> None:
        if not isinstance(failure.value, Refusal):
            failure.raiseException()
        visit.evicted(failure.value.reason, failure.value.detail)

    def _acknowledge(self, room: int) -> None:
        """They know that they are in that room, so what they do next is no slip."""
        if self.current and self.current.room == room:
            self._kept_until = 0

    def _end_visits(self) -> list[Visit]:
        visits = [visit for visit in (self.current, self._next) if visit]
        self.current = self._next = None
        for visit in visits:
            visit.end()
        return visits

    def _return_to_hall(self, why: Left) -> None:
        self.send(Packet(why))
        self._hall.enter_hall(self)

    def _check_may_move(self) -> None:
        if self.current and self._clock.seconds() < self._kept_until:
            raise Refusal("out_of_turn", "Your match is just starting.")


def in_no_room() -> Refusal:
    return Refusal("no_room", "You are not in a room.")
