"""A fake clock on which times can be compared exactly."""

from collections.abc import Callable
from math import ceil, inf
from typing import Any

from twisted.internet.interfaces import IDelayedCall
from twisted.internet.task import Clock

GRAIN = 2**-30  # About a nanosecond.
MOST_AT_ONCE = 10_000


class ExactClock(Clock):
    """
    It stops only at multiples of `GRAIN`. Sums and differences of those are never rounded, so a
    restored room's time is to the last bit that of one which went on.
    """

    _at_once = 0  # How many timers in a row have been set for no later than now.

    @property
    def next_timer(self) -> float:
        return min((call.getTime() for call in self.getDelayedCalls()), default=inf)

    def go_to(self, seconds: float) -> None:
        """Calls the timers that are due by then, and those that they set for at once."""
        self._at_once = 0
        self.advance(max(0, ceil(seconds / GRAIN) * GRAIN - self.seconds()))

    def callLater(
        self, delay: float, callable: Callable[..., object], *args: Any, **kw: Any
    ) -> IDelayedCall:
        self._at_once += delay <= 0
        assert self._at_once < MOST_AT_ONCE, "Time cannot pass: a deadline keeps being set for now."
        return super().callLater(delay, callable, *args, **kw)
