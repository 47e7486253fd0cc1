"""The queue that keeps a tournament's screens behind, and the memory that all such queues share."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.limits import Limits

ENTRY_BYTES = 400  # What an entry takes besides its content.
GATHER_SECONDS = 0.01  # So that the frames of many rooms share one timer.


@dataclass
class Memory:
    """The bytes that all tapes hold, and the number of tapes that hold a delay."""

    limits: Limits
    used: int = 0
    sharers: int = 0


class Tape:
    """Makes calls in order, each after its delay, and never inside the call that added it."""

    def __init__(self, clock: IReactorTime, memory: Memory, delay: int) -> None:
        self.delay = delay
        self._clock = clock
        self._memory = memory
        self._used = 0
        self._entries: deque[tuple[float, int, Callable[[], None]]] = deque()
        self._timer: IDelayedCall | None = None
        memory.sharers += bool(delay)

    def is_within(self, fraction: float) -> bool:
        """Whether it holds less than that much of its equal share of the memory."""
        memory, most = self._memory, self._memory.limits.screen_delay_bytes
        return not self.delay or (
            memory.used < most and self._used < fraction * most / memory.sharers
        )

    def add(self, size: int, play: Callable[[], None], at_once: bool = False) -> None:
        wait = 0 if at_once else self.delay
        self._entries.append((self._clock.seconds() + wait, size + ENTRY_BYTES, play))
        self._count(size + ENTRY_BYTES)
        if self._timer is None:
            self._timer = self._clock.callLater(wait, self._play_due)

    def stop(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
        self._entries.clear()
        self._count(-self._used)
        self._memory.sharers -= bool(self.delay)

    def _play_due(self) -> None:
        entries, now = self._entries, self._clock.seconds()
        try:
            while entries and entries[0][0] <= now:
                _, size, play = entries.popleft()
                self._count(-size)
                play()
        finally:
            self._timer = None
            if entries:
                wait = max(entries[0][0] - now, GATHER_SECONDS)
                self._timer = self._clock.callLater(wait, self._play_due)

    def _count(self, size: int) -> None:
        self._used += size
        self._memory.used += size
