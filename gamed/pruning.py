"""Removes from the database what is past its bound."""

from collections.abc import Callable
from contextlib import suppress

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

from gamed.settings import Limits
from storage import recordings
from storage.database import Database, Unavailable

ROUND_SECONDS = 600


class Pruning:
    def __init__(
        self, clock: IReactorTime, wall: Callable[[], float], limits: Limits, database: Database
    ) -> None:
        self._clock = clock
        self._wall = wall
        self._epoch = wall() - clock.seconds()
        self._limits = limits
        self._database = database
        self._rounds = LoopingCall(self._prune)
        self._rounds.clock = clock

    def start(self) -> None:
        self._rounds.start(ROUND_SECONDS)

    def stop(self) -> None:
        if self._rounds.running:
            self._rounds.stop()

    def _prune(self) -> Deferred[None]:
        return Deferred.fromCoroutine(self._round())

    async def _round(self) -> None:
        # A system clock that leaps ahead must not take every recording with it.
        now = min(self._wall(), self._epoch + self._clock.seconds())
        oldest = now - self._limits.replay_days * 86_400
        with suppress(Unavailable):
            await self._database.run(recordings.prune, oldest, self._limits.replay_store_bytes)
