"""A room: who is in it, when it runs, and the wall around its game's faults."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamed.accounts.players import Player
from gamed.audience import SPECTATOR, Audience, Viewer
from gamed.game import Host, IGame, Json, Logic, T
from gamed.limits import Limits
from gamed.persistence.room_store import Ledger
from gamed.rooms.access import show_deed
from gamed.rooms.admission import Admission
from gamed.rooms.bots import Bots
from gamed.rooms.clock import RoomClock
from gamed.rooms.cost import RoomCost
from gamed.rooms.match import KEYFRAME, REMATCH, SETTLE, RoomMatch
from gamed.rooms.restore_wait import RestoreWait
from gamed.rooms.ticker import Ticker
from gamed.table import GAME_DEADLINE, Charter, Seat, Table
from gamed.validation import Model, validate
from protocols.limits.budget import Budget, Payer
from protocols.messages import Entered, Listing, Occupant, Roster, Said
from protocols.refusal import Refusal
from protocols.vocabulary import Command, Event, Packet
from storage.built import Deed

CROWD = 16

_HOLD = "hold:"
_log = Logger()


@dataclass(frozen=True)
class Runtime:
    """What all the rooms of one game share. `changed` hears of every coming, going and closing."""

    game: IGame
    host: Host
    clock: IReactorTime
    limits: Limits
    ledger: Ledger
    ticker: Ticker
    admission: Admission
    budget: Budget
    changed: Callable[["Room"], None]

    def options(self, values: Mapping[str, str]) -> Model:
        return validate(self.game.options, values, f"{self.game.name} options")


class Room:
    """Seats change with no wait between a check and its update. `logic` is set before any use."""

    logic: Logic

    def __init__(self, runtime: Runtime, charter: Charter, random: Random, payer: Payer) -> None:
        self.runtime = runtime
        self.game = runtime.game
        self.charter = charter
        self.random = random
        self.deed: Deed | None = None
        self.listed = self.closed = False
        self.seats: dict[int, Seat] = {}
        self.last_seat = 0
        self.cost = RoomCost(runtime.clock, runtime.budget, payer)
        self.clock = RoomClock(runtime.clock, partial(self.cost.call, self._deadline_reached))
        self.audience = Audience(self._view)
        self.match = RoomMatch(self)
        self.restore_wait: RestoreWait | None = None
        self.table = Table(self)
        self._bots = Bots(self)
        self._away_since: dict[int, float] = {}

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.bot]

    @property
    def bot_seats(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.player is None]

    @property
    def plays_alone(self) -> bool:
        return self.charter.unattended and self.logic.plays_on()

    @property
    def wanted(self) -> bool:
        return bool(self.audience or self.people or self.plays_alone)

    @property
    def reserved(self) -> bool:
        return bool(self.charter.sides) or self.match.rated

    def seat_of(self, player: int) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.player == player), None)

    def listing(self) -> Listing:
        people = len(self.people)
        return Listing(
            self.charter.id,
            self.game.name,
            self.logic.name,
            people,
            len(self.seats) - people,
            self.logic.capacity,
            standing=bool(self.charter.standing),
            reserved=self.reserved,
        )

    def entered(self, seat: int) -> Entered:
        charter, name = self.charter, self.logic.name
        return Entered(charter.id, self.game.name, name, charter.key, seat, bool(charter.sides))

    def roster(self) -> Roster:
        occupants = [Occupant(s.id, s.name, s.bot, s.away) for s in self.seats.values()]
        return Roster(occupants, self.audience.spectators)

    def state_json(self) -> Json:
        with self.contained():
            return self.game.state_json(self._view(SPECTATOR))
        raise _has_closed()

    def check_space(self, spectate: bool) -> None:
        if spectate and self.audience.spectators >= (
            most := self.runtime.limits.spectators_per_room
        ):
            raise Refusal("spectators_per_room", f"{most} people are already watching.")
        if not spectate and self.reserved:
            raise Refusal("reserved", "This match is for those who began it. You can watch.")
        if not spectate and len(self.people) >= self.logic.capacity:
            raise Refusal("room_full", f"All {self.logic.capacity} seats are taken.")

    def seat_together(self, players: Iterable[Player]) -> None:
        """So that no bot takes a place between one's entry and the next."""
        with self.contained():
            for player in players:
                self._seat_person(player)

    def enter(self, viewer: Viewer, player: Player, spectate: bool = False) -> None:
        """Gives the player their held seat, or else a new one or a place to watch from."""
        with self.contained(allow=Refusal):
            self._check_open()
            if seat := self.seat_of(player.id):
                self.clock.cancel(f"{_HOLD}{seat.id}")
                seat.away = False
                self.match.note_absence(seat, absent=False)
                self.logic.presence_changed(seat)
            elif not spectate:
                seat = self._seat_person(player)
            number = seat.id if seat else SPECTATOR
            self._bots.make_up_numbers(wanted=True)  # No frame may precede the view.
            self.audience.add(viewer, number)
            viewer.send(Packet(self.entered(number)))
            self.settle()
            self.audience.send_view(viewer)
            self.match.announce_to(viewer)
            show_deed(self, [viewer])
        self._check_open()

    def leave(self, viewer: Viewer) -> None:
        with self.contained():
            if seat := self.seats.get(self.audience.remove(viewer)):
                self.unseat(seat)
            self.settle()

    def drop(self, viewer: Viewer) -> None:
        """The viewer's connection is gone, so their seat is held."""
        with self.contained():
            if seat := self.seats.get(self.audience.remove(viewer)):
                self.hold(seat)
            if len(self.audience) < CROWD or not self.clock.running:
                self.settle()
            elif SETTLE not in self.clock.deadlines:  # One roster will do for all who go at once.
                self.clock.set(SETTLE, 0)

    def release(self, player: int) -> None:
        """Ends the hold of someone who will not be back."""
        with self.contained():
            if seat := self.seat_of(player):
                self.unseat(seat)
            self.settle()

    def hold(self, seat: Seat) -> None:
        seat.away, self._away_since[seat.id] = True, self.clock.seconds()
        self.clock.set(f"{_HOLD}{seat.id}", self.runtime.limits.seat_hold_seconds)
        self.logic.presence_changed(seat)

    def time_away(self, seat: Seat) -> float:
        if not seat.away:
            return 0
        return self.clock.seconds() - self._away_since.get(seat.id, -inf)

    def add_seat(self, name: str, player: int | None, profile: Json) -> Seat:
        self.last_seat += 1
        seat = self.seats[self.last_seat] = Seat(self.last_seat, name, player)
        try:
            self.logic.join(seat, profile)
        except Refusal:
            del self.seats[seat.id]
            raise
        return seat

    def unseat(self, seat: Seat) -> None:
        del self.seats[seat.id]
        self._away_since.pop(seat.id, None)
        self.clock.cancel(f"{_HOLD}{seat.id}")
        self.match.seat_given_up(seat)
        self.logic.leave(seat)

    def command(self, viewer: Viewer, command: Command) -> None:
        if (seat := self.seats.get(self.audience.seat_of(viewer))) is None:
            raise Refusal("spectating", "Take a seat to play.")
        if self.restore_wait:
            raise Refusal("paused", "The match is paused.")
        try:  # As `contained` does, which would cost more than most commands.
            self.logic.command(seat, command)
        except Refusal:
            raise
        except Exception:
            self._fail()

    async def upload(self, seat: Seat, name: str, content: bytes) -> None:
        with self.contained(allow=Refusal):
            await self.logic.upload(seat, name, content)
        self._check_open()

    async def download(self, seat: Seat) -> bytes:
        with self.contained(allow=Refusal):
            return await self.logic.download(seat)
        raise _has_closed()

    async def follow(
        self, work: Awaitable[T], then: Callable[[T], None], refused: Callable[[Refusal], None]
    ) -> None:
        with self.contained():
            try:
                outcome = partial(then, await work)
            except Refusal as refusal:
                outcome = partial(refused, refusal)
            if not self.closed:
                outcome()

    def say(self, viewer: Viewer, player: Player, text: str, to_team: bool) -> None:
        number = self.audience.seat_of(viewer)
        with self.contained(allow=Refusal):
            hearers = self._team_of(number) if to_team else None
            self.audience.send_chat(Said(number, player.name, text, to_team), player.id, hearers)
            if number != SPECTATOR and not to_team:
                self.logic.said(self.seats[number], text)

    def tick(self) -> None:
        if self.closed:  # By an earlier room's tick, or by a fault in its batch.
            return
        try:
            self.logic.tick()
            if self._bots.seats and self.cost.affords_bots:
                self.cost.call_bots(self._bots.play)
        except Exception:
            self._fail()

    def settle(self) -> None:
        """Follows a coming or going: bots make up the numbers, and an empty room stops."""
        if self.closed:  # While its game was reading a file, say.
            return
        self.match.check_forfeit()
        self.cost.viewers_changed([viewer.payer for viewer in self.audience])
        wanted = self.wanted
        self._bots.make_up_numbers(wanted)
        self._run(wanted and not self.restore_wait)
        roster = self.roster()
        self._bots.settled(roster)
        self.audience.send(roster)
        self.runtime.changed(self)
        if self.restore_wait:
            self.restore_wait.review()

    def close(self, reason: str, detail: str) -> None:
        """Closed and unlisted in one step, so that nobody can enter in between."""
        if self.closed:
            return
        self.closed = True
        self._run(False)
        if self.restore_wait:
            self.restore_wait.cancel()
        self.runtime.changed(self)
        for viewer in self.audience:
            self.audience.remove(viewer)
            viewer.evicted(reason, detail)

    @contextmanager
    def contained(self, allow: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        """An exception inside closes this room, and goes no further."""
        try:
            yield
        except allow:
            raise
        except Exception:
            self._fail()

    def _fail(self) -> None:
        _log.failure("Room {room} of {game} failed", room=self.charter.id, game=self.game.name)
        self.close("room_failed", "Something went wrong in this room, so it has closed.")

    def _check_open(self) -> None:
        if self.closed:
            raise _has_closed()

    def _run(self, running: bool) -> None:
        if running:
            self.clock.resume()
            self.runtime.ticker.add(self)
        else:
            self.clock.pause()
            self.runtime.ticker.remove(self)

    def _view(self, seat: int) -> Event:
        return self.logic.view(self.seats.get(seat))

    def _team_of(self, number: int) -> set[int]:
        if number == SPECTATOR or (team := self.logic.team(self.seats[number])) is None:
            raise Refusal("no_team", "You are not on a team.")
        return {seat.id for seat in self.seats.values() if self.logic.team(seat) == team}

    def _seat_person(self, player: Player) -> Seat:
        if len(self.seats) >= self.logic.capacity:
            self._bots.make_way()
        try:
            return self.add_seat(player.name, player.id, player.profiles.get(self.game.name, {}))
        except Refusal:
            self.settle()  # The bot that made way comes back.
            raise

    def _deadline_reached(self, name: str) -> None:
        with self.contained():
            if name.startswith(GAME_DEADLINE):
                self.logic.deadline(name.removeprefix(GAME_DEADLINE))
            elif name == KEYFRAME:
                self.match.keyframe()
            elif name == SETTLE:
                self.settle()
            elif name == REMATCH:
                self.match.wish_rematch({})
            else:
                self._hold_ran_out(self.seats[int(name.removeprefix(_HOLD))])

    def _hold_ran_out(self, seat: Seat) -> None:
        if self.logic.holds_seats():
            self.match.note_absence(seat, absent=True)
            self.clock.set(f"{_HOLD}{seat.id}", self.runtime.limits.seat_hold_seconds)
        else:
            self.unseat(seat)
            self.settle()


def _has_closed() -> Refusal:
    return Refusal("no_room", "That room has closed.")
