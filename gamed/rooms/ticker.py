"""Fixed steps on a fixed schedule, for every running room of a game."""

from collections import deque
from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Protocol

from prometheus_client import Histogram
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from gamed.game import IGame, Logic
from gamed.rooms.audience import Audience
from gamed.rooms.cost import RoomCost
from gamed.rooms.wall import Wall
from protocols.limits.budget import NOBODY, Budget

CATCH_UP_STEPS = 4  # After a longer stall the rest are dropped, or catching up would stall us too.
SLOW_SECONDS = 0.1  # A longer tick leaves sockets to the reactor, or chat would wait for it.
LATENESS_SAMPLES = 20_000
DEAR_SECONDS = 0.008  # After two such ticks in a row, a room gets a batch of its own.

# Multiples of this, modulo 1, stay evenly spread however many there are.
_GOLDEN = 0.6180339887

_log = Logger()


class Ticking(Protocol):
    """A room, as its ticker sees it."""

    audience: Audience
    logic: Logic
    cost: RoomCost
    wall: Wall

    def tick(self) -> None: ...


class Timings:
    """How long after their due time ticks begin, which `began` hears, and how long they take."""

    def __init__(self, clock: IReactorTime, began: Callable[[float], None]) -> None:
        self._clock = clock
        self._began = began
        self._samples: deque[tuple[float, float]] = deque(maxlen=LATENESS_SAMPLES)
        self.delays = _histogram("gamed_tick_lateness_seconds", "From due to begun.")
        self.durations = _histogram("gamed_tick_seconds", "One tick of one batch of rooms.")
        self._of_game = cache(lambda game: (self.delays.labels(game), self.durations.labels(game)))

    def record(self, game: str, late: float, took: float) -> None:
        self._samples.append((self._clock.seconds(), late))
        delays, durations = self._of_game(game)
        delays.observe(late)
        durations.observe(took)
        self._began(late)

    def lateness_of_last(self, seconds: float) -> list[float]:
        since = self._clock.seconds() - seconds
        return [late for at, late in self._samples if at >= since]


def _histogram(name: str, meaning: str) -> Histogram:
    buckets = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1)
    return Histogram(name, meaning, ["game"], registry=None, buckets=buckets)


class Ticker:
    """Puts rooms into batches, and spreads the batches over the period."""

    def __init__(self, clock: IReactorTime, game: IGame, budget: Budget, timings: Timings) -> None:
        self._budget = budget
        self._clock = clock
        self._game = game
        self._timings = timings
        self._batch_of: dict[Ticking, _Batch] = {}
        self._phases = (n * _GOLDEN % 1 for n in count())

    def add(self, room: Ticking) -> None:
        if room in self._batch_of or self._game.tick_seconds is None:
            return
        batch = next((batch for batch in self._batch_of.values() if batch.has_space), None)
        self._join(room, batch or self._new_batch(self._game.rooms_per_batch, next(self._phases)))

    def remove(self, room: Ticking) -> None:
        if batch := self._batch_of.pop(room, None):
            batch.rooms.remove(room)
            if not batch.rooms:
                batch.stop()

    def hurry(self, room: Ticking) -> None:
        """Gives a slow game's room its next tick at once, as when it has lost time in a move."""
        if room in self._batch_of and (period := self._game.tick_seconds or 0) > SLOW_SECONDS:
            self.remove(room)
            phase = (self._clock.seconds() + 0.001) / period % 1
            self._join(room, self._new_batch(self._game.rooms_per_batch, phase))

    def _set_apart(self, room: Ticking) -> None:
        """Dear rooms that ticked together would make one long pause for everyone else."""
        if (batch := self._batch_of.get(room)) and batch.rooms == [room]:
            batch.size = 1
        elif batch:
            self.remove(room)
            self._join(room, self._new_batch(1, next(self._phases)))

    def _join(self, room: Ticking, batch: "_Batch") -> None:
        batch.rooms.append(room)
        self._batch_of[room] = batch

    def _new_batch(self, size: int, phase: float) -> "_Batch":
        shared = self._clock, self._game, self._budget, self._timings
        return _Batch(*shared, phase, size, self._set_apart)


class _Batch:
    """Up to `size` rooms that tick together. It hands those that prove dear to `set_apart`."""

    def __init__(
        self,
        clock: IReactorTime,
        game: IGame,
        budget: Budget,
        timings: Timings,
        phase: float,
        size: int,
        set_apart: Callable[[Ticking], None],
    ) -> None:
        assert game.tick_seconds
        self._budget = budget
        self.rooms: list[Ticking] = []
        self.size = size
        self._set_apart = set_apart
        self._dear: list[Ticking] = []  # In the last step.
        self._game = game
        self._timings = timings
        self._period = period = game.tick_seconds
        self._loop = LoopingCall.withCount(self._catch_up)
        self._loop.clock = clock
        wait = period - (clock.seconds() - phase * period) % period
        self._start = clock.callLater(wait, self._loop.start, period)

    @property
    def has_space(self) -> bool:
        return len(self.rooms) < self.size

    def stop(self) -> None:
        if self._start.active():
            self._start.cancel()
        else:
            self._loop.stop()

    def _catch_up(self, owed: int) -> None:
        assert self._loop.starttime is not None
        began = self._loop.clock.seconds()
        late = ((began - self._loop.starttime) / self._period % 1 + owed - 1) * self._period
        with self._budget.outbox:
            if self._game.input and self._period <= SLOW_SECONDS:
                self._read_inputs()
            for _ in range(min(owed, CATCH_UP_STEPS)):
                if rooms := [room for room in self.rooms if room.cost.affords_ticks]:
                    self._step(rooms)
        self._timings.record(self._game.name, late, self._loop.clock.seconds() - began)

    def _read_inputs(self) -> None:
        for room in self.rooms.copy():
            if room in self.rooms:  # A message may have stopped it.
                room.audience.read_lanes()

    def _step(self, rooms: list[Ticking]) -> None:
        budget = self._budget
        began = budget.odometer()
        try:
            self._game.step_batch([room.logic for room in rooms])
        except Exception:
            _log.warn("A batch of {game} failed; trying each room alone", game=self._game.name)
            for room in rooms:
                with room.wall():
                    self._game.step_batch([room.logic])
        mark = budget.odometer()
        # Most of a thin batch's cost is the batch's own, and no fault of its rooms.
        share = (mark - began) / self.size
        dear = []
        for room in rooms:  # As `RoomCost.call` would, with half the readings.
            cost = room.cost
            budget.payer, began, before = cost.payer, mark, cost.total
            room.tick()
            mark = budget.odometer()
            cost.charge(budget.payer, mark - began + share)
            if cost.total - before > DEAR_SECONDS and self.size > 1:
                dear.append(room)
        budget.payer = NOBODY
        for room in dear:
            if room in self._dear:
                self._set_apart(room)
        self._dear = dear
