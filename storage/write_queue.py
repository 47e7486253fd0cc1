"""The writes that nobody waits for. They merge while they wait, and are tried until stored."""

import secrets
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.logger import Logger
from twisted.python.failure import Failure

from storage import batches
from storage.batches import Batch, Write
from storage.database import Database, DatabaseClosed

MOST_BYTES = 8 * 1024 * 1024
RETRY_SECONDS = 0.5
# Between batches it rests for a few times as long as the last one took, so that a flood merges.
_REST, _LONGEST_REST_SECONDS = 4, 0.05

W = TypeVar("W", bound=Write)
Then = Callable[[Any], object]
_Entries = dict[tuple[str, Hashable], tuple[Write, Then | None]]

_log = Logger()


class WriteQueue:
    """
    All that waits is written as one transaction, which is tried until it succeeds. Meanwhile
    `fault` says why. `added` hears the size of each write.
    """

    def __init__(
        self, clock: IReactorTime, database: Database, added: Callable[[int], None]
    ) -> None:
        self.fault = ""
        self._clock = clock
        self._database = database
        self._added = added
        self._writer, self._serial = secrets.token_hex(8), 0
        self._sending: _Entries = {}
        self._gathering: _Entries = {}
        self._bytes = 0
        self._writing = self._abandoned = False
        self._committed: list[tuple[int, Deferred[None]]] = []
        self._drained: list[Deferred[None]] = []
        self._tried: list[tuple[int, Deferred[None]]] = []  # Each with the batch that it awaits.

    def __len__(self) -> int:
        return len(self._sending) + len(self._gathering)

    @property
    def is_full(self) -> bool:
        """Ask before a change is made, for `put` refuses nothing."""
        return self._bytes >= MOST_BYTES

    def put(self, *writes: Write | tuple[Write, Then]) -> None:
        """
        They go in one transaction. A function beside a write is given its answer once that is
        committed, unless a later write has merged with it.
        """
        self.gather(*writes)
        if self._gathering and not self._writing:
            Deferred.fromCoroutine(self._write_all())

    def gather(self, *writes: Write | tuple[Write, Then]) -> None:
        """The same, but they may wait for the next `put`, which must follow soon."""
        for entry in () if self._abandoned else writes:
            write, then = entry if isinstance(entry, tuple) else (entry, None)
            self._added(write.size)
            if earlier := self._gathering.get(key := (write.kind, write.subject)):
                self._bytes -= earlier[0].size
                write = write.following(earlier[0])
            self._gathering[key] = write, then
            self._bytes += write.size

    def count(self, kind: type[Write]) -> int:
        return sum(name == kind.kind for name, _ in (*self._sending, *self._gathering))

    def latest(self, kind: type[W], subject: Hashable) -> W | None:
        """What the database does not show yet."""
        key = kind.kind, subject
        write, _ = self._gathering.get(key) or self._sending.get(key) or (None, None)
        return write if isinstance(write, kind) else None

    def unsaved(self) -> list[Batch]:
        """The first may be committed at any moment, so it is left exactly as it was sent."""
        return [
            self._batch(serial, entries)
            for serial, entries in enumerate((self._sending, self._gathering), self._serial)
            if entries
        ]

    async def tried(self) -> None:
        """Waits until all that has been put is committed, or is held up by a fault."""
        if len(self) and not self.fault:
            self._tried.append((self._serial + bool(self._gathering), Deferred()))
            await self._tried[-1][1]

    async def committed(self) -> None:
        """The same, however long a fault lasts. If it is abandoned, that is for ever."""
        if len(self):
            self._committed.append((self._serial + bool(self._gathering), Deferred()))
            await self._committed[-1][1]

    def abandon(self) -> None:
        """For a node that has been fenced off, whose writes must never count."""
        self._abandoned, self._gathering = True, {}

    async def drained(self) -> None:
        if self._writing:
            self._drained.append(Deferred())
            await self._drained[-1]

    def _batch(self, serial: int, entries: _Entries) -> Batch:
        return Batch(self._writer, serial, [write for write, _ in entries.values()])

    async def _write_all(self) -> None:
        self._writing = True
        while self._gathering:
            self._sending, self._gathering, self._serial = self._gathering, {}, self._serial + 1
            began = self._clock.seconds()
            outcomes = await self._insist(self._batch(self._serial, self._sending))
            written, self._sending = self._sending, {}
            if self._abandoned:
                break
            for (write, then), outcome in zip(written.values(), outcomes, strict=True):
                self._bytes -= write.size
                report(write, then, outcome)
            while self._committed and self._committed[0][0] <= self._serial:
                self._committed.pop(0)[1].callback(None)
            self._end_waits()
            rest = min(_REST * (self._clock.seconds() - began), _LONGEST_REST_SECONDS)
            if rest and self._gathering:
                await deferLater(self._clock, rest)
        self._writing = False
        while self._drained:
            self._drained.pop(0).callback(None)

    def _end_waits(self) -> None:
        while self._tried and (self.fault or self._tried[0][0] <= self._serial):
            self._tried.pop(0)[1].callback(None)

    async def _insist(self, batch: Batch) -> list[Any]:
        while not self._abandoned:
            try:
                outcomes = await self._database.run_next(batches.apply, batch)
            except DatabaseClosed as error:
                return [error] * len(batch.writes)
            except Exception as error:
                if not self.fault:
                    _log.error("Writes are waiting: {cause}", cause=str(error))
                self.fault = str(error) or repr(error)
                self._end_waits()
                await deferLater(self._clock, RETRY_SECONDS)
            else:
                if self.fault:
                    _log.info("Writes are no longer waiting")
                self.fault = ""
                return outcomes
        return []


def report(write: Write, then: Then | None, outcome: object) -> None:
    if isinstance(outcome, Exception):
        _log.failure("This could not be stored: {write}", Failure(outcome), write=str(write))
    elif then and outcome is not None:
        with _log.failuresHandled("What follows a write failed"):
            then(outcome)
