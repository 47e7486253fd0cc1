"""The daemon's room, but for two things: its game's faults are kept, and it ticks when told to."""

import sys
from random import Random

from gamed.rooms.room import Room, Runtime
from gamed.rooms.ticker import Ticker, Ticking
from gamed.rooms.wall import Wall
from gamed.table import Charter
from gamed.testing.store import MemoryStore
from protocols.limits.budget import Payer


class KeepingWall(Wall):
    """Keeps the first `fault` for the test, where the daemon would log it."""

    fault: BaseException | None = None

    def fail(self) -> None:
        self.fault = self.fault or sys.exception()
        self._close("room_failed", "The game raised an exception.")


class IdleTicker(Ticker):
    """Takes no rooms. The daemon's ticks fall anywhere in the period, and a test's must repeat."""

    def add(self, room: Ticking) -> None:
        pass


class StagedRoom(Room):
    """A room whose ticks are calls of `step`."""

    store: MemoryStore
    wall: KeepingWall

    def __init__(self, runtime: Runtime, charter: Charter, random: Random, payer: Payer) -> None:
        super().__init__(runtime, charter, random, payer)
        self.wall = KeepingWall(self, self.close)

    def step(self) -> None:
        with self.wall():
            self.game.step_batch([self.logic])
        self.tick()
