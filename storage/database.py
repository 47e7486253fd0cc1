"""The daemon's one connection to SQLite, on a thread of its own."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from twisted.enterprise.adbapi import ConnectionPool
from twisted.internet.defer import Deferred, fail
from twisted.logger import Logger
from twisted.python.failure import Failure

P = ParamSpec("P")
T = TypeVar("T")

_log = Logger()


class DatabaseClosed(Exception):
    pass


class Database:
    """
    Runs the functions of this package's other modules, each as one transaction, in the order
    that they were asked for. With more threads than one, updates would be lost.
    """

    def __init__(self, reactor: Any, path: Path) -> None:
        self.queued = 0
        self._closed = False
        self._closers: list[Deferred[None]] = []
        self._pool = ConnectionPool(
            "sqlite3",
            path,
            isolation_level=None,
            check_same_thread=False,  # The pool closes it from the reactor's thread.
            cp_min=1,
            cp_max=1,
            cp_openfun=lambda db: db.execute("PRAGMA foreign_keys = ON"),
            cp_reactor=reactor,
        )

    def run(
        self,
        work: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Deferred[T]:
        def transaction(db: sqlite3.Connection) -> T:
            db.execute("BEGIN")
            return work(db, *args, **kwargs)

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
        self._pool.runWithConnection(transaction).addBoth(finished)
        return result

    def write(
        self,
        work: Callable[Concatenate[sqlite3.Connection, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """For a caller that does not wait. A failure is logged."""
        self.run(work, *args, **kwargs).addErrback(log_lost_write)

    async def close(self) -> None:
        """Waits for all queued work, and for the work that it leads to."""
        if self.queued:
            self._closers.append(Deferred())
            await self._closers[-1]
        if not self._closed:
            self._closed = True
            self._pool.close()


def log_lost_write(failure: Failure) -> None:
    _log.failure("A write to the database failed", failure)
