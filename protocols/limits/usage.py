"""A moving average of how much work each of many keys has caused."""

from collections.abc import Hashable
from math import exp

from twisted.internet.interfaces import IReactorTime

MEMORY_SECONDS = 20
_NEGLIGIBLE = 1e-5


class Usage:
    """
    Each key's recent work, which counts for less by a factor of e in `memory` seconds. It holds no
    timer, and forgets a key that has long been idle.
    """

    def __init__(self, clock: IReactorTime, memory: float = MEMORY_SECONDS) -> None:
        self._memory = memory
        self._seconds = clock.seconds
        self._levels: dict[Hashable, tuple[float, float]] = {}
        self._swept_at = clock.seconds()

    def of(self, key: Hashable) -> float:
        """Seconds of work for each second, so 1 is a whole core."""
        if (known := self._levels.get(key)) is None:
            return 0
        level, at = known
        return level * exp((at - self._seconds()) / self._memory)

    def add(self, key: Hashable, seconds: float) -> None:
        now, level = self._seconds(), self.of(key) + seconds / self._memory
        if now > self._swept_at + MEMORY_SECONDS:
            self._levels = {k: v for k, v in self._levels.items() if self.of(k) > _NEGLIGIBLE}
            self._swept_at = now
        self._levels[key] = level, now
