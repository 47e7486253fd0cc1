"""
Makes a busy reactor pause before it looks at its sockets, so that it reads many messages at once.

When messages come fast, waking for each costs more than handling it. A pause holds up no timer and
no write, and what arrives during one is read before the next timer fires, so a tick's inputs are
not delayed. What a thread hands back, such as the database's answer, waits as a message does.
"""

import time
from collections.abc import Callable, Sequence, Set

BUSY_EVENTS, BUSY_SECONDS = 100, 0.1
# Pauses are short while clients are being answered, and double while nothing needs an answer.
SHORTEST_SECONDS, LONGEST_SECONDS = 0.006, 0.025


class ReadBatching:
    """Decides when to pause, and how long. `sent` is a count that rises when anything is sent."""

    def __init__(
        self,
        sent: Callable[[], int],
        seconds: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        self._sent, self._seconds, self._sleep = sent, seconds, sleep
        self._length = SHORTEST_SECONDS
        self._busy = False
        self._events = self._sent_before = 0
        self._counted_from = self._looked_at = seconds()
        self._blocked_writers: set[int] = set()  # Those that the last poll found full.

    def wait(self, timeout: float | None, writers: Set[int]) -> float | None:
        """Pauses unless one of the `writers` may be able to write. Gives the timeout left."""
        if self._busy and timeout != 0 and writers <= self._blocked_writers:
            pause = max(0, self._looked_at + self._length - self._seconds())
            self._sleep(pause if timeout is None else min(pause, timeout))
            timeout = None if timeout is None else max(0, timeout - pause)
        self._blocked_writers, self._sent_before = set(writers), self._sent()
        return timeout

    def note(self, events: Sequence[tuple[int, int]], only_reads: bool) -> None:
        """Takes note of the events that a poll gave, once they have been handled."""
        if self._blocked_writers:
            self._blocked_writers.difference_update(descriptor for descriptor, _ in events)
        unanswered = only_reads and self._sent() == self._sent_before
        self._length = min(2 * self._length, LONGEST_SECONDS) if unanswered else SHORTEST_SECONDS
        self._looked_at = now = self._seconds()
        self._events += len(events)
        if (elapsed := now - self._counted_from) >= BUSY_SECONDS:
            self._busy = self._events / elapsed >= BUSY_EVENTS / BUSY_SECONDS
            self._events, self._counted_from = 0, now
