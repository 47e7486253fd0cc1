"""Bounds the work of making documents, however many people ask for them."""

from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from gamed.host import T
from protocols.refusal import Refusal

REST, LONGEST_REST_SECONDS = 4, 1  # After some work it rests so many times as long as that took.
MOST_WAITING = 5000
ANSWERS_PER_TURN = 20


class Ration:
    """Does one piece of work at a time, for about a fifth of the time."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._waiting: deque[tuple[Callable[[], Any], Callable[[], Any], Deferred[Any]]] = deque()
        self._rests_until = 0.0

    def run(self, kept: Callable[[], T | None], work: Callable[[], Awaitable[T]]) -> Deferred[T]:
        """`kept` gives the answer, if earlier work has left it."""
        if found := kept():
            return succeed(found)
        if len(self._waiting) >= MOST_WAITING:
            raise Refusal("busy", "Too many people are asking for that. Try again soon.")
        answer: Deferred[T] = Deferred()
        self._waiting.append((kept, work, answer))
        if len(self._waiting) == 1:
            Deferred.fromCoroutine(self._serve())
        return answer

    async def _serve(self) -> None:
        answered = 0
        while self._waiting:
            kept, work, answer = self._waiting[0]
            if not answer.called:  # A client that hangs up cancels it.
                try:
                    outcome = kept() or await self._after_rest(work)
                except Exception:
                    outcome = Failure()
                answer.callback(outcome)
            if (answered := answered + 1) % ANSWERS_PER_TURN == 0:
                await deferLater(self._clock, 0.001)
            self._waiting.popleft()

    async def _after_rest(self, work: Callable[[], Awaitable[T]]) -> T:
        if (rest := self._rests_until - self._clock.seconds()) > 0:
            await deferLater(self._clock, rest)
        began = self._clock.seconds()
        outcome = await work()
        now = self._clock.seconds()
        self._rests_until = now + min(REST * (now - began), LONGEST_REST_SECONDS)
        return outcome
