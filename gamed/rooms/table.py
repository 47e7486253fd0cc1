"""The `Table` that a room hands to its game."""

from collections.abc import Awaitable, Callable, Iterable
from functools import cache
from operator import index
from typing import Protocol

from twisted.internet.defer import succeed

from gamed.achievements import Achievement
from gamed.host import Host, Json, T
from gamed.rooms.admission import Admission
from gamed.rooms.cost import RoomCost
from gamed.rooms.match import RoomMatch
from gamed.rooms.seating import Seating
from gamed.rooms.state import RoomState
from gamed.rooms.store import Store
from gamed.rooms.wall import Wall
from gamed.table import Charter, Headline, Ranking, ScoreRow, Seat, Table
from protocols.inputs import Inputs
from protocols.refusal import Refusal
from protocols.vocabulary import Event, encode

GAME_DEADLINE = "game:"  # A deadline's name, before the game's own.


class Parts(Protocol):
    """The parts of a room that its table passes calls to."""

    cost: RoomCost
    wall: Wall
    store: Store
    match: RoomMatch
    seating: Seating

    def settle(self) -> None: ...

    def renamed(self) -> None: ...


class RoomTable(Table):
    """A `Table` that passes each call to the right part of its room."""

    def __init__(self, room: RoomState, parts: Parts, host: Host, admission: Admission) -> None:
        self.host = host
        self.random = room.random
        self.seats = room.seats
        self.deal = {}
        self._room = room
        self._parts = parts
        self._admission = admission

    @property
    def charter(self) -> Charter:
        return self._room.charter

    @property
    def now(self) -> float:
        return self._room.clock.seconds()

    @property
    def draining(self) -> bool:
        return not self._admission.takes_matches

    @property
    def aborted(self) -> bool:
        return self._parts.match.aborted

    def inputs(self, seat: Seat) -> Inputs:
        return self._room.inputs_of(seat)

    def may_build(self, seat: Seat) -> bool:
        return bool(self._room.deed and self._room.deed.lets_build(seat.player))

    def check_not_draining(self) -> None:
        self._admission.check_match()

    def check_can_keep(self) -> None:
        self._admission.storage.check_growth()
        if not self._parts.cost.affords_ticks:
            raise Refusal("work_ms_per_second", "This room is too busy to change. Try again soon.")

    def check_not_muted(self, seat: Seat) -> None:
        if seat.player:
            self._admission.check_voice(seat.player)

    def check_not_full(self) -> None:
        self._admission.check_load()

    def set_deadline(self, name: str, seconds: float) -> None:
        self._room.clock.set(GAME_DEADLINE + name, seconds)

    def when_done(
        self, work: Awaitable[T], then: Callable[[T], None], refused: Callable[[Refusal], None]
    ) -> None:
        self._parts.cost.follow(self._parts.wall.follow(work, then, refused))

    def settle(self) -> None:
        self._parts.settle()

    def release_away_seats(self) -> None:
        for seat in self._room.people:
            if seat.away and not self.charter.sides:
                self._parts.seating.remove(seat)

    def send(self, event: Event, seats: Iterable[Seat | int] | None = None) -> None:
        self._room.audience.send(event, None if seats is None else {*map(_id_of, seats)})

    def send_frame(self, frame: Event | bytes) -> None:
        self._room.audience.send_frame(frame)

    def send_frames(
        self, frame_of: Callable[[Seat | None], Event], replay: Event | None = None
    ) -> None:
        payload_of = cache(lambda seat: encode(frame_of(self.seats.get(seat))))
        self._room.audience.send_frames(payload_of, replay)

    def keep(self) -> None:
        self._parts.store.keep()

    def keep_step(self, step: object) -> None:
        self._parts.store.keep_step(step)

    def keep_blueprint(self) -> None:
        if not self._room.closed:
            self._parts.store.keep_blueprint()

    def renamed(self) -> None:
        self._parts.renamed()

    def save_profile(self, seat: Seat, profile: Json) -> None:
        if seat.player is not None:
            self._parts.store.save_profile(seat.player, profile)

    def counters(self) -> Awaitable[dict[str, int]]:
        return self._parts.store.counters()

    def set_counter(self, name: str, value: int) -> None:
        if self.charter.standing:
            self._parts.store.set_counter(name, value)

    def post(self, board: str, seat: Seat, value: int) -> Awaitable[None]:
        if seat.player is None:
            return succeed(None)
        return self._parts.store.post(board, seat.player, value)

    def ranking(self, board: str, seat: Seat) -> Awaitable[Ranking]:
        return self._parts.store.ranking(board, seat.player)

    def advance(self, seat: Seat, achievement: Achievement) -> None:
        if seat.player is not None:
            self._parts.store.advance(seat.player, achievement)

    def begin_match(self, unrated: str = "") -> None:
        self._parts.match.begin(unrated)

    def knock_out(self, scores: list[ScoreRow]) -> None:
        self._parts.match.knock_out(scores)

    def call_off_match(self) -> None:
        self._parts.match.call_off()

    def record_match(
        self,
        scores: list[ScoreRow],
        winner: str | None = None,
        log: str | None = None,
        seal: str = "",
        headline: Headline | None = None,
    ) -> None:
        self._parts.match.finish(scores, winner, log, seal, headline or Headline())


def _id_of(seat: Seat | int) -> int:
    """Anything else, such as a name, raises `TypeError`."""
    return seat.id if isinstance(seat, Seat) else index(seat)
