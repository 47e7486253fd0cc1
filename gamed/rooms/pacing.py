"""Spreads a burst of work over many turns of the reactor."""

from collections.abc import Awaitable, Callable

from twisted.internet.defer import DeferredLock
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamed.host import T

SLICE_SECONDS = 0.001  # What follows from a piece, such as entering its room, is not counted.
REST_SECONDS = 0.001  # For the ticks, and for whatever the last slice has set going.


class Pacer:
    """Does one piece of work at a time, in order, and rests after each slice of time."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._turn = DeferredLock()
        self._spent = 0.0

    async def run(self, work: Callable[[], Awaitable[T]]) -> T:
        async with self._turn:
            if self._spent >= SLICE_SECONDS:
                self._spent = 0
                await deferLater(self._clock, REST_SECONDS)
            began = self._clock.seconds()
            try:
                return await work()
            finally:
                self._spent += self._clock.seconds() - began
