"""Queues in which strangers wait for a thread, a child process or a lock."""

import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from itertools import islice
from math import ceil, inf
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from protocols.limits.budget import NOBODY, Budget, Payer
from protocols.limits.shield import shielded
from protocols.limits.usage import Usage
from protocols.refusal import Refusal

CONSIDERED = 64  # Of the addresses that have waited longest, and of one address's waiters.
LARGEST_CHARGE_SECONDS = 0.5  # For a thread. More is code that is being compiled, for everyone.
_DEPOSIT_SECONDS = 0.001  # So that a turn counts from its start, however short it is.

T = TypeVar("T")


class FairQueue:
    """
    A queue whose next turn goes to the address, and then the player, that has had least lately.

    Up to `width` have a turn at once, and one address never has more than half of those. Past
    `most_waiting`, the address with the longest line loses its last place in it, and hears `busy`.
    """

    def __init__(
        self, clock: IReactorTime, width: int, most_waiting: float = inf, busy: str = ""
    ) -> None:
        self._clock = clock
        self._width = width
        self._most_waiting = most_waiting
        self._busy = busy
        self._usage = Usage(clock)
        self._lines: dict[str, list[tuple[Payer, Deferred[None]]]] = {}
        self._waiting = 0
        self._running: Counter[str] = Counter()
        self._serving = False

    @asynccontextmanager
    async def turn(self, payer: Payer) -> AsyncIterator[None]:
        await self._wait(payer)
        began = self._clock.seconds()
        try:
            yield
        finally:
            self._count(payer, self._clock.seconds() - began)
            self._running -= Counter([payer.subnet])
            self._serve()

    def _wait(self, payer: Payer) -> Deferred[None]:
        turn: Deferred[None] = Deferred()
        self._lines.setdefault(payer.subnet, []).append((payer, turn))
        self._waiting += 1
        self._serve()
        if self._waiting > self._most_waiting:
            longest = max(reversed(self._lines), key=self._claim)
            if not (last := self._take(longest, -1)[1]).called:
                last.errback(Refusal("busy", self._busy))
        return turn

    def _serve(self) -> None:
        if self._serving:  # A turn that ends at once must not recurse into the next.
            return
        self._serving = True
        while self._running.total() < self._width and (subnets := self._eligible()):
            subnet = min(subnets, key=self._usage.of)
            usages = [self._usage.of(payer) for payer, _ in self._lines[subnet][:CONSIDERED]]
            payer, turn = self._take(subnet, usages.index(min(usages)))
            if not turn.called:  # Its client has hung up.
                self._running[subnet] += 1
                self._count(payer, _DEPOSIT_SECONDS)
                turn.callback(None)
        self._serving = False

    def _eligible(self) -> list[str]:
        half = ceil(self._width / 2)
        return [
            subnet for subnet in islice(self._lines, CONSIDERED) if self._running[subnet] < half
        ]

    def _claim(self, subnet: str) -> tuple[int, float]:
        return len(self._lines[subnet]), self._usage.of(subnet)

    def _take(self, subnet: str, place: int) -> tuple[Payer, Deferred[None]]:
        line = self._lines.pop(subnet)
        waiter = line.pop(place)
        self._waiting -= 1
        if line:
            self._lines[subnet] = line
        return waiter

    def _count(self, payer: Payer, seconds: float) -> None:
        if payer is not NOBODY:  # So the daemon's own work always has the least usage.
            self._usage.add(payer.subnet, seconds)
            self._usage.add(payer, seconds)


class Threads:
    """A fair queue for work in a thread. Whoever it is done for pays for its processor time."""

    def __init__(self, clock: IReactorTime, budget: Budget, width: int) -> None:
        self._budget = budget
        self._queue = FairQueue(clock, width)

    def run(
        self,
        in_thread: Callable[..., Awaitable[T]],
        work: Callable[..., T],
        *args: Any,
        **more: Any,
    ) -> Deferred[T]:
        """
        Queues a call for `in_thread`, which calls a function in its thread with the arguments.
        """
        payer, took = self._budget.payer, 0.0

        def timed(*args: Any, **more: Any) -> T:
            nonlocal took
            began = time.thread_time()
            try:
                return work(*args, **more)
            finally:
                took = time.thread_time() - began

        async def in_turn() -> T:
            async with self._queue.turn(payer):
                try:
                    return await in_thread(timed, *args, **more)
                finally:
                    self._budget.charge(payer, min(took, LARGEST_CHARGE_SECONDS))

        # A thread cannot be stopped, so a caller who cancels must not end its turn.
        return shielded(in_turn())
