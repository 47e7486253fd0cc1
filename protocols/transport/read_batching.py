"""
When messages come fast, waking for each costs more than handling it. So a busy reactor naps before
it looks at its sockets, and takes many messages for each waking.

A nap holds up no timer and no write, and what arrives during one is read before the next timer
fires. So it does not delay a tick's inputs at all. What a thread hands back, such as the database's
answer, waits for its end as a message does.
"""

import time
from collections.abc import Callable, Sequence, Set

BUSY_EVENTS, BUSY_SECONDS = 100, 0.1
# Naps are short while clients are being answered, and double while what they send needs no answer.
SHORTEST_SECONDS, LONGEST_SECONDS = 0.002, 0.025


class Naps:
    """`sent` gives a count that rises whenever a client is sent anything."""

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

    def take(self, timeout: float | None, writers: Set[int]) -> float | None:
        """Naps unless one of the `writers` may be able to write. Gives the timeout that is left."""
        if self._busy and timeout != 0 and writers <= self._blocked_writers:
            nap = max(0, self._looked_at + self._length - self._seconds())
            self._sleep(nap if timeout is None else min(nap, timeout))
            timeout = None if timeout is None else max(0, timeout - nap)
        self._blocked_writers, self._sent_before = set(writers), self._sent()
        return timeout

    def note(self, events: Sequence[tuple[int, int]], only_reads: bool) -> None:
        """Follows the handling of those descriptors' events."""
        if self._blocked_writers:
            self._blocked_writers.difference_update(descriptor for descriptor, _ in events)
        unanswered = only_reads and self._sent() == self._sent_before
        self._length = min(2 * self._length, LONGEST_SECONDS) if unanswered else SHORTEST_SECONDS
        self._looked_at = now = self._seconds()
        self._events += len(events)
        if (elapsed := now - self._counted_from) >= BUSY_SECONDS:
            self._busy = self._events / elapsed >= BUSY_EVENTS / BUSY_SECONDS
            self._events, self._counted_from = 0, now
