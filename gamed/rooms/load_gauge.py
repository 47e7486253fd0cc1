"""Tells from the lateness of ticks whether the server is full."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from gamed.limits import Limits
from protocols.limits.budget import Budget

LATE_SECONDS = 2  # In a row, so that one stall is not taken for a lack of room.
CALM_SECONDS = 5
HIGHEST_PRICE = 32

_log = Logger()


class LoadGauge:
    """
    A measure of how late ticks are. A second is late if most of its ticks were. The server is
    `full` from the second late one in a row until a few seconds have been calm.

    Each further late second doubles the price of work, which holds the dearest to less and less,
    and calls `shed`. Calm halves the price again. `changed` hears when `full` changes.
    """

    def __init__(self, clock: IReactorTime, limits: Limits, budget: Budget) -> None:
        self.full = False
        self.changed: list[Callable[[bool], None]] = []
        self.shed: list[Callable[[], None]] = []
        self._clock = clock
        self._limits = limits
        self._budget = budget
        self._second_ends = clock.seconds() + 1
        self._late_less_timely = 0
        self._late_seconds = 0
        self._calming: IDelayedCall | None = None

    def tick_began(self, late_seconds: float) -> None:
        if (now := self._clock.seconds()) >= self._second_ends:
            late = self._late_less_timely > 0 and now < self._second_ends + CALM_SECONDS
            self._late_seconds = self._late_seconds + 1 if late else 0
            self._second_ends, self._late_less_timely = now + 1, 0
            if self._late_seconds >= LATE_SECONDS:
                self._strained()
        self._late_less_timely += 1 if late_seconds * 1000 > self._limits.tick_lateness_ms else -1

    def set_full(self, full: bool) -> None:
        if full != self.full:
            self.full = full
            _log.warn("Ticks are late, so the server is full" if full else "The server has room")
            for changed in self.changed:
                changed(full)

    def stop(self) -> None:
        if self._calming and self._calming.active():
            self._calming.cancel()

    def _strained(self) -> None:
        self._set_price(min(2 * self._budget.price, HIGHEST_PRICE))
        self.set_full(True)
        for shed in self.shed:
            shed()

    def _calmed(self) -> None:
        self._set_price(self._budget.price // 2)
        self.set_full(False)

    def _set_price(self, price: int) -> None:
        self.stop()
        self._budget.price = price
        if price > 1:
            self._calming = self._clock.callLater(CALM_SECONDS, self._calmed)
