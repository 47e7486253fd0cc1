"""The daemon's one connection to SQLite, on a thread of its own."""

import sqlite3
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from twisted.enterprise.adbapi import ConnectionPool
from twisted.internet.defer import Deferred, fail
from twisted.internet.task import deferLater
from twisted.logger import Logger
from twisted.python.failure import Failure

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[sqlite3.Connection, P], T]

LOCK_SECONDS = 0.05  # Short, since every read waits behind a write that waits for a lock.
RETRY_SECONDS = 0.5
WAITING_WRITES = 10_000

_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}

_log = Logger()


class DatabaseClosed(Exception):
    pass


class Unavailable(Exception):
    """The disk is full or failing, or another program holds the lock. Nothing was changed."""


def is_passing(error: BaseException | None) -> bool:
    """Whether the same work may well succeed later."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_FAULTS


class Database:
    """
    Runs the functions of this package's other modules, each as one transaction, in the order
    that they were asked for. With more threads than one, updates would be lost.
    """

    def __init__(self, reactor: Any, path: Path) -> None:
        self.failures = 0
        self._reactor = reactor
        self._running = 0
        self._writes: deque[Callable[[], Awaitable[None]]] = deque()
        self._faults: dict[object, str] = {}
        self._closed = False
        self._closers: list[Deferred[None]] = []
        self._pool = self._connect(path)

    @property
    def queued(self) -> int:
        return self._running + max(0, len(self._writes) - 1)

    @property
    def fault(self) -> str:
        """Why writes are waiting, if they are."""
        return next(iter(self._faults.values()), "")

    def run(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        """It may fail with `Unavailable`."""

        def transaction(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            return work(db, *args, **kwargs)

        def failed(failure: Failure) -> Failure:
            self.failures += 1
            if is_passing(failure.value):
                raise Unavailable(failure.getErrorMessage())
            return failure

        def finished(outcome: Any) -> None:
            # The caller hears first, so that work it chains is queued before we look idle.
            result.callback(outcome)
            self._running -= 1
            self._tell_closers()

        if self._closed:
            return fail(DatabaseClosed(work.__name__))
        result: Deferred[T] = Deferred()
        self._running += 1
        self._pool.runWithConnection(transaction).addErrback(failed).addBoth(finished)
        return result

    async def insist(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Tries again for as long as the database is unavailable."""
        this = object()
        try:
            while True:
                try:
                    return await self.run(work, *args, **kwargs)
                except Unavailable as error:
                    if not self._faults:
                        _log.error("Writes are waiting: {cause}", cause=str(error))
                    self._faults[this] = str(error)
                await deferLater(self._reactor, RETRY_SECONDS)
        finally:
            if self._faults.pop(this, None) and not self._faults:
                _log.info("Writes are no longer waiting")

    def write(self, work: Work[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """For a caller that does not wait. Writes keep their order, and a failure is logged."""
        self.write_then(lambda _: None, work, *args, **kwargs)

    def write_then(
        self, then: Callable[[T], object], work: Work[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        async def attempt() -> None:
            then(await self.insist(work, *args, **kwargs))

        if len(self._writes) >= WAITING_WRITES:
            self.failures += 1
            return
        self._writes.append(attempt)
        if len(self._writes) == 1:
            Deferred.fromCoroutine(self._write_all())
        elif len(self._writes) == WAITING_WRITES:
            _log.error("{count} writes are waiting, so later ones are lost", count=WAITING_WRITES)

    async def close(self) -> None:
        """Waits for all queued work, and for the work that it leads to."""
        if self._running or self._writes:
            self._closers.append(Deferred())
            await self._closers[-1]
        if not self._closed:
            self._closed = True
            self._pool.close()

    def _connect(self, path: Path) -> Any:
        return ConnectionPool(
            "sqlite3",
            path,
            timeout=LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,  # The pool closes it from the reactor's thread.
            cp_min=1,
            cp_max=1,
            cp_openfun=_configure,
            cp_reactor=self._reactor,
        )

    async def _write_all(self) -> None:
        while self._writes:
            with _log.failuresHandled("A write to the database failed"):
                await self._writes[0]()
            self._writes.popleft()
        self._tell_closers()

    def _tell_closers(self) -> None:
        while self._closers and not (self._running or self._writes):
            self._closers.pop(0).callback(None)


def _configure(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA temp_store = MEMORY")  # A temporary file needs a disk and a descriptor.
