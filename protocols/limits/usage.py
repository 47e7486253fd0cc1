"""A moving average of how much work each of many keys has caused."""

from collections.abc import Hashable
from math import exp

from twisted.internet.interfaces import IReactorTime

MEMORY_SECONDS = 20  # Work counts for less by a factor of e in this time.
_NEGLIGIBLE = 1e-5


class Usage:
    """Each key's recent work. It holds no timer, and forgets a key that has long been idle."""

    def __init__(self, clock: IReactorTime) -> None:
        self._seconds = clock.seconds
        self._levels: dict[Hashable, tuple[float, float]] = {}
        self._swept_at = clock.seconds()

    def of(self, key: Hashable) -> float:
        """Seconds of work for each second, so 1 is a whole core."""
        if (known := self._levels.get(key)) is None:
            return 0
        level, at = known
        return level * exp((at - self._seconds()) / MEMORY_SECONDS)

    def add(self, key: Hashable, seconds: float) -> None:
        now, level = self._seconds(), self.of(key) + seconds / MEMORY_SECONDS
        if now > self._swept_at + MEMORY_SECONDS:
            self._levels = {k: v for k, v in self._levels.items() if self.of(k) > _NEGLIGIBLE}
            self._swept_at = now
        self._levels[key] = level, now
