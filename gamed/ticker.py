"""Fixed steps on a fixed schedule, for every running room of a game."""

from collections import deque
from itertools import count
from typing import TYPE_CHECKING

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from gamed.game import IGame

if TYPE_CHECKING:
    from gamed.room import Room

CATCH_UP_STEPS = 4  # After a longer stall the rest are dropped, or catching up would stall us too.
LATENESS_SAMPLES = 20_000

# Multiples of this, modulo 1, stay evenly spread however many there are.
_GOLDEN = 0.6180339887

_log = Logger()


class Lateness:
    """How long after their due time the latest ticks began."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._samples: deque[tuple[float, float]] = deque(maxlen=LATENESS_SAMPLES)

    def record(self, late: float) -> None:
        self._samples.append((self._clock.seconds(), late))

    def of_last(self, seconds: float) -> list[float]:
        since = self._clock.seconds() - seconds
        return [late for at, late in self._samples if at >= since]


class Ticker:
    """Puts rooms into batches, and spreads the batches over the period."""

    def __init__(self, clock: IReactorTime, game: IGame, lateness: Lateness) -> None:
        self._clock = clock
        self._game = game
        self._lateness = lateness
        self._batch_of: dict[Room, _Batch] = {}
        self._phases = (n * _GOLDEN % 1 for n in count())

    def add(self, room: "Room") -> None:
        if room in self._batch_of or (period := self._game.tick_seconds) is None:
            return
        size = self._game.rooms_per_batch
        batch = next((batch for batch in self._batch_of.values() if len(batch.rooms) < size), None)
        if batch is None:
            batch = _Batch(self._clock, self._game, self._lateness, period, next(self._phases))
        batch.rooms.append(room)
        self._batch_of[room] = batch

    def remove(self, room: "Room") -> None:
        if batch := self._batch_of.pop(room, None):
            batch.rooms.remove(room)
            if not batch.rooms:
                batch.stop()


class _Batch:
    def __init__(
        self, clock: IReactorTime, game: IGame, lateness: Lateness, period: float, phase: float
    ) -> None:
        self.rooms: list[Room] = []
        self._game = game
        self._lateness = lateness
        self._period = period
        self._loop = LoopingCall.withCount(self._catch_up)
        self._loop.clock = clock
        wait = period - (clock.seconds() - phase * period) % period
        self._start = clock.callLater(wait, self._loop.start, period)

    def stop(self) -> None:
        if self._start.active():
            self._start.cancel()
        else:
            self._loop.stop()

    def _catch_up(self, owed: int) -> None:
        assert self._loop.starttime is not None
        periods = (self._loop.clock.seconds() - self._loop.starttime) / self._period
        self._lateness.record((periods % 1 + owed - 1) * self._period)
        for _ in range(min(owed, CATCH_UP_STEPS)):
            self._step()

    def _step(self) -> None:
        try:
            self._game.step_batch([room.logic for room in self.rooms])
        except Exception:
            _log.warn("A batch of {game} failed; trying each room alone", game=self._game.name)
            for room in list(self.rooms):
                with room.contained():
                    self._game.step_batch([room.logic])
        for room in list(self.rooms):
            room.tick()
