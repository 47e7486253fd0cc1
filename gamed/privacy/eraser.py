"""The work that follows a deletion, done in the background until the name is nowhere."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import Protocol

from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.logger import Logger

from gamed.privacy.stored_names import StoredNames
from gamed.rooms.forgetting import Scrub
from storage import erasures
from storage.database import Database, DatabaseClosed, Unavailable
from storage.write_queue import WriteQueue

STEPS_PER_ROUND = 200
REST, LONGEST_REST_SECONDS = 9, 10  # After a step it rests so many times as long as that took.
SETTLE_SECONDS = 3  # By then the rooms have been written, and nobody is on their way into one.
RETRY_SECONDS = 60

_log = Logger()


class OpenRooms(Protocol):
    """The open rooms, wherever they are. `Forgetting` says what each of these does."""

    async def has_caught_up(self) -> bool: ...

    def forget(self, player: int) -> None: ...

    async def scrub_next(self, scrub: Scrub) -> bool: ...


class Eraser:
    """
    It works in rounds, for about a tenth of the time however much there is to do. What is left is
    in the database, so a kill only delays it.
    """

    def __init__(
        self,
        clock: IReactorTime,
        database: Database,
        writes: WriteQueue,
        rooms: OpenRooms,
        stored: StoredNames,
    ) -> None:
        self._clock = clock
        self._database = database
        self._writes = writes
        self._rooms = rooms
        self._stored = stored
        self._wanted = self._working = self._stopped = False
        self._resting: Deferred[None] | None = None

    async def start(self, rooms_open: bool) -> None:
        """Call it before the rooms are restored, so that none comes back with a deleted name."""
        if (deleted := await self._database.run(erasures.deletions)) and not rooms_open:
            for room in await self._database.run(erasures.checkpointed_rooms, False):
                await self._stored.scrub_checkpoint(room)
        self._wanted = bool(deleted or await self._database.run(erasures.next_match))

    def resume(self) -> None:
        """Goes on with what the last run left, once the rooms are back."""
        if self._wanted:
            self.wake()

    def stop(self) -> None:
        self._stopped = True
        if self._resting:
            self._resting.cancel()

    def player_deleted(self, player: int) -> None:
        self._rooms.forget(player)
        self.wake()

    def wake(self) -> None:
        self._wanted = True
        if not (self._working or self._stopped):
            self._working = True
            Deferred.fromCoroutine(self._work())

    async def _work(self) -> None:
        with suppress(CancelledError, DatabaseClosed):
            await self._rest(0)  # So that it is no part of the request that woke it.
            while self._wanted:
                self._wanted = False
                try:
                    await self._round()
                except (CancelledError, DatabaseClosed):
                    raise
                except Exception as error:
                    if not isinstance(error, Unavailable):
                        _log.failure("Erasing failed, and will be tried again")
                    self._wanted = True
                    await self._rest(RETRY_SECONDS)
        self._working = False

    async def _round(self) -> None:
        database, steps, whole = self._database, 0, True
        if deleted := await database.run(erasures.deletions):
            for room in await database.run(erasures.checkpointed_rooms, True):
                whole &= await self._paced(self._stored.scrub_checkpoint(room))
        while steps < STEPS_PER_ROUND and await self._paced(self._step()):
            steps += 1
        if deleted or steps:
            self._wanted = True  # A result may be on its way to storage.
            await self._rest(SETTLE_SECONDS)
            for player in deleted:
                self._rooms.forget(player)
                await self._rest(0)
            while self._writes.fault or not await database.run(erasures.drop_old_copies):
                await self._rest(SETTLE_SECONDS)
            if whole and await self._rooms.has_caught_up():
                await database.run(erasures.finish_deletions, deleted)

    async def _step(self) -> bool:
        """False if there was nothing to do."""
        if await self._rooms.scrub_next(self._stored.scrub_recording):
            return True
        if match := await self._database.run(erasures.next_match):
            await self._stored.scrub_match(match)
        return bool(match)

    async def _paced(self, step: Awaitable[bool]) -> bool:
        began = self._clock.seconds()
        outcome = await step
        await self._rest(min(REST * (self._clock.seconds() - began), LONGEST_REST_SECONDS))
        return outcome

    async def _rest(self, seconds: float) -> None:
        if self._stopped:
            raise CancelledError
        self._resting = deferLater(self._clock, seconds)
        await self._resting
