"""Makes a dialect's translation wait its turn, at its own player's cost."""

from collections import deque
from collections.abc import Callable

from twisted.internet.defer import Deferred

from protocols.limits.budget import Budget
from protocols.transport.connection import Connection


class TranslationQueue:
    """
    One connection's data and events, in order. Each is translated for that client alone, so a room
    that sends to many would otherwise hold the reactor for them all at once.
    """

    def __init__(self, budget: Budget, connection: Connection, most_bytes: int) -> None:
        self._budget = budget
        self._connection = connection
        self._most_bytes = most_bytes
        self._waiting: deque[tuple[Callable[[bytes], None], bytes]] = deque()
        self._bytes = 0

    def add(self, translate: Callable[[bytes], None], data: bytes) -> None:
        connection, budget = self._connection, self._budget
        if not connection.open:  # It is the goodbye, and nothing can follow.
            self._waiting.clear()
            translate(data)
        elif not self._waiting and budget.turns.is_free(budget.is_light(connection.payer)):
            budget.call(connection.payer, translate, data)
        elif self._bytes > self._most_bytes:
            connection.abort("unsent_bytes")
        else:
            self._waiting.append((translate, data))
            self._bytes += len(data)
            if len(self._waiting) == 1:
                Deferred.fromCoroutine(self._work())

    async def _work(self) -> None:
        while self._waiting:
            await self._budget.turn(self._connection.payer)
            if not self._connection.open:
                return
            translate, data = self._waiting[0]
            self._budget.call(self._connection.payer, translate, data)
            if self._waiting:
                self._waiting.popleft()
                self._bytes -= len(data)
