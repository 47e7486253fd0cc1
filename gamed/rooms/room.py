"""A room: it follows each coming and going through its parts, and runs while it is wanted."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from random import Random

from twisted.internet.interfaces import IReactorTime

from gamed.audience import SPECTATOR
from gamed.game import IGame
from gamed.host import Host
from gamed.limits import Limits
from gamed.rooms import sides
from gamed.rooms.access import show_deed
from gamed.rooms.admission import Admission
from gamed.rooms.audience import Member
from gamed.rooms.bots import Bots
from gamed.rooms.clock import RoomClock
from gamed.rooms.cost import RoomCost
from gamed.rooms.exits import Exits
from gamed.rooms.fixture import RoomFixture
from gamed.rooms.hosting import Hosting
from gamed.rooms.match import KEYFRAME, REMATCH, SETTLE, RoomMatch
from gamed.rooms.prospects import RETELL
from gamed.rooms.restore_wait import RestoreWait
from gamed.rooms.seams import Arrival, Entrant, IViewer
from gamed.rooms.seating import Seating
from gamed.rooms.state import FIXTURE, HOLD, RoomState
from gamed.rooms.store import Store
from gamed.rooms.table import GAME_DEADLINE, RoomTable
from gamed.rooms.ticker import Ticker
from gamed.rooms.wall import Wall
from gamed.table import Charter, Seat
from protocols.limits.budget import Budget, Payer
from protocols.refusal import Refusal
from protocols.vocabulary import Packet

CROWD = 16  # From here on, those who drop together are shown in one roster.


@dataclass(frozen=True)
class Runtime:
    """What all the rooms of one game share. `changed` hears of anything that shows outside."""

    game: IGame
    host: Host
    clock: IReactorTime
    limits: Limits
    budget: Budget
    admission: Admission
    ticker: Ticker
    store: Callable[["Room"], Store]
    changed: Callable[["Room"], None]


class Room(RoomState):
    """
    One room, with its parts. Seats change with no wait between a check and its update. A room is
    `listed` from when the directory takes it until it ends, and tells nobody of its changes
    otherwise.
    """

    def __init__(self, runtime: Runtime, charter: Charter, random: Random, payer: Payer) -> None:
        self.runtime = runtime
        self.listed = False
        self.cost = RoomCost(runtime.clock, runtime.budget, payer, fixed=bool(charter.fixture))
        reached = partial(self.cost.call_in_turn, self._deadline_reached)
        clock = RoomClock(runtime.clock, runtime.budget.turns, reached)
        super().__init__(runtime.game, charter, random, clock)
        self.wall = Wall(self, self.close)
        self.store = runtime.store(self)
        self.match = RoomMatch(self, runtime.limits, self.store, self._changed)
        self.hosting = Hosting(self)
        self.exits = Exits(self, self.match, self.store)
        self.seating = Seating(self, self.match, self.exits, runtime.limits)
        self.fixture = RoomFixture(self, self.match, self.seating, runtime.limits, self.close)
        self.table = RoomTable(self, self, runtime.host, runtime.admission)
        self.restore_wait: RestoreWait | None = None
        self._bots = Bots(self, self.seating, runtime.clock, runtime.admission.load)

    def seat_together(self, entrants: Iterable[Entrant]) -> None:
        for entrant in entrants:
            self._seat_person(entrant)
            self.match.note_place(entrant)
        self._changed()

    def enter(self, arrival: Arrival, viewer: IViewer) -> None:
        """Gives them the seat that is theirs, or else a new one or a place to watch from."""
        entrant, seat = arrival.entrant, self.seat_of(arrival.entrant.id)
        earlier = self.audience.of(entrant.id)
        if not (seat or arrival.spectate):
            seat = self._seat_person(entrant)
        elif seat and not arrival.spectate:
            self.seating.take_up(seat)
        if earlier:
            self.audience.remove(earlier)
        if seat and arrival.spectate:
            self.seating.remove(seat)
            seat = None
        if seat:
            self.match.note_place(entrant)
        self._bots.make_up_numbers(wanted=True)  # No frame may precede the view.
        member = Member(arrival.visit, entrant, viewer, seat.id if seat else SPECTATOR)
        self.audience.members[member.visit] = member
        viewer.send(Packet(self.entered(member.seat)))
        self.settle()
        self.audience.send_view(member)
        self.match.announce_to(member)
        show_deed(self, [member])

    def leave(self, member: Member) -> None:
        self.audience.remove(member)
        self.release(self.seats.get(member.seat))

    def drop(self, member: Member) -> None:
        """Their connection is gone, so their seat is held."""
        self.audience.remove(member)
        if seat := self.seats.get(member.seat):
            self.seating.hold(seat)
        if len(self.audience) < CROWD or not self.clock.running:
            self.settle()
        elif SETTLE not in self.clock.deadlines:
            self.clock.set(SETTLE, 0)

    def release(self, seat: Seat | None) -> None:
        if seat:
            self.seating.remove(seat)
        self.settle()

    def wait_for(self, seats: set[int]) -> None:
        """Stands still until those seats' people are back, after a restart."""
        clock, limits = self.runtime.clock, self.runtime.limits
        self.restore_wait = RestoreWait(self, self.match, self.exits, clock, limits, seats)
        self.restore_wait.over.addCallback(self._go_on)

    def tick(self) -> None:
        if self.closed:  # By an earlier room's tick, or by a fault in its batch.
            return
        try:
            self.logic.tick()
            if self._bots.seats and self.cost.affords_bots:
                self.cost.call_bots(self._bots.play)
            self.match.tick()
        except Exception:
            self.wall.fail()

    def settle(self) -> None:
        """Follows a coming or going: bots make up the numbers, and an empty room stops."""
        if self.closed:  # While its game was reading a file, say.
            return
        self.exits.end_if_decided()
        self.cost.viewers_changed([member.entrant.payer for member in self.audience])
        wanted = self.wanted
        self._bots.make_up_numbers(wanted)
        self._run(wanted and not self.restore_wait)
        roster = self.roster()
        self._bots.settled(roster)
        self.audience.send(roster)
        self.hosting.show()
        self.match.tell_prospects()
        self._changed()
        if self.restore_wait:
            self.restore_wait.review()

    def renamed(self) -> None:
        """Its name, or its deed, has changed."""
        if not self.closed:
            self._changed()
            show_deed(self, self.audience)

    def close(self, reason: str, detail: str) -> None:
        """Closed and unlisted in one step, so that nobody can enter in between."""
        if not self.closed:
            for member in self._end():
                member.viewer.evicted(reason, detail)
            if self.audience.tap:
                self.audience.tap.evicted(reason, detail)

    def let_go(self) -> list[Member]:
        """Ends this copy of the room without a word to anyone, and gives its audience."""
        self.listed = False
        return self._end()

    def _end(self) -> list[Member]:
        self.closed = True
        self._run(False)
        if self.restore_wait:
            self.restore_wait.cancel()
        self._changed()
        self.listed = False
        members = list(self.audience)
        self.audience.members.clear()
        return members

    def _changed(self) -> None:
        if self.listed:
            self.runtime.changed(self)

    def _run(self, running: bool) -> None:
        if running:
            self.clock.resume()
            self.runtime.ticker.add(self)
        else:
            self.clock.pause()
            self.runtime.ticker.remove(self)
            self.audience.release_lanes()

    def _go_on(self, _: None) -> None:
        self.restore_wait = None
        with self.wall():
            self.settle()

    def _seat_person(self, entrant: Entrant) -> Seat:
        if self.charter.fixture:
            if spare := sides.giving_way(self, self.match.terms, entrant.id):
                self.seating.remove(spare)
        elif len(self.seats) >= self.logic.capacity:
            self._bots.make_way()
        try:
            return self.seating.add(
                entrant.name, entrant.id, entrant.profiles.get(self.game.name, {})
            )
        except Refusal:
            self.settle()  # The bot that made way comes back.
            raise

    def _deadline_reached(self, name: str) -> None:
        with self.wall():
            if name.startswith(GAME_DEADLINE):
                self.logic.deadline(name.removeprefix(GAME_DEADLINE))
            elif name.startswith(FIXTURE):
                self.fixture.deadline(name)
                self.settle()
            elif name == KEYFRAME:
                self.match.keyframe()
            elif name == RETELL:
                self.match.tell_prospects()
            elif name == REMATCH:
                self.match.forget_rematch()
            elif name == SETTLE or self.seating.hold_ran_out(self.seats[int(name[len(HOLD) :])]):
                self.settle()
