"""The daemon's one connection to SQLite, on a thread of its own."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection as Connection
from typing import Any, Concatenate, ParamSpec, TypeVar

from twisted.enterprise.adbapi import ConnectionPool
from twisted.internet.defer import Deferred, fail
from twisted.python.failure import Failure

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Connection, P], T]

# It is given what starts a transaction on the thread, and the transaction, and chooses when.
Scheduler = Callable[[Any, Any], Deferred[Any]]

LOCK_SECONDS = 0.05  # Short, since every read waits behind a write that waits for a lock.
LOG_BYTES = 16 * 1024 * 1024  # What the write-ahead log shrinks to after a large transaction.

_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class DatabaseClosed(Exception):
    pass


class Unavailable(Exception):
    """The disk is full or failing, or another program holds the lock. Nothing was changed."""


def is_passing(error: BaseException | None) -> bool:
    """Whether the fault is not the work's own, so that it may well succeed later."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_FAULTS


def at_once(start: Callable[[Any], Deferred[Any]], transaction: Any) -> Deferred[Any]:
    return start(transaction)


class Database:
    """
    Runs the functions of this package's other modules, each as one transaction. They are answered
    in the order in which they ran. With more threads than one, updates would be lost.
    """

    def __init__(self, reactor: Any, path: Path, scheduler: Scheduler = at_once) -> None:
        self.queued = 0
        self.failures = 0
        self._reactor = reactor
        self._scheduler = scheduler
        self._closed = False
        self._closers: list[Deferred[None]] = []
        self._pool = self._connect(path)

    def run(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        """When the scheduler gives it a turn. It may fail with `Unavailable`."""
        return self._run(self._scheduler, work, *args, **kwargs)

    def run_next(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> Deferred[T]:
        """The same, ahead of all that waits for a turn."""
        return self._run(at_once, work, *args, **kwargs)

    async def close(self) -> None:
        """Waits for all queued work, and for the work that it leads to."""
        if self.queued:
            self._closers.append(Deferred())
            await self._closers[-1]
        if not self._closed:
            self._closed = True
            self._pool.close()

    def _run(
        self, scheduler: Scheduler, work: Work[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> Deferred[T]:
        def transaction(db: Connection) -> T:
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
            self.queued -= 1
            while self._closers and not self.queued:
                self._closers.pop(0).callback(None)

        if self._closed:
            return fail(DatabaseClosed(work.__name__))
        result: Deferred[T] = Deferred()
        self.queued += 1
        scheduler(self._pool.runWithConnection, transaction).addErrback(failed).addBoth(finished)
        return result

    def _connect(self, path: Path) -> Any:
        return ConnectionPool(
            "sqlite3",
            path,
            timeout=LOCK_SECONDS,
            isolation_level=None,
            check_same_thread=False,  # The pool closes it from the reactor's thread.
            cp_min=1,
            cp_max=1,
            cp_openfun=configure,
            cp_reactor=self._reactor,
        )


def configure(db: Connection) -> None:
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA synchronous = FULL")  # With less, a power cut can undo a commit.
    db.execute("PRAGMA secure_delete = ON")  # Or a deleted name would stay in a free page.
    db.execute("PRAGMA temp_store = MEMORY")  # A temporary file needs a disk and a descriptor.
    db.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
