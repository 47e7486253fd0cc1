"""One connection to the database, on a thread of its own."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from twisted.enterprise.adbapi import ConnectionPool
from twisted.internet.defer import Deferred, fail
from twisted.python.failure import Failure

from storage.connection import Connection as Connection
from storage.connection import Engine, transact
from storage.connection import Unavailable as Unavailable

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Connection, P], T]

# It is given what starts a transaction on the thread, and the transaction, and chooses when.
Scheduler = Callable[[Any, Any], Deferred[Any]]


class DatabaseClosed(Exception):
    pass


def at_once(start: Callable[[Any], Deferred[Any]], transaction: Any) -> Deferred[Any]:
    return start(transaction)


class Database:
    """
    Runs the functions of this package's other modules, each as one transaction. They are answered
    in the order in which they ran. One may be run more than once, so it must change nothing but the
    database. `guard` runs first in each, and what it raises reaches the caller.
    """

    def __init__(
        self,
        reactor: Any,
        engine: Engine,
        scheduler: Scheduler = at_once,
        guard: Callable[[Connection], object] | None = None,
    ) -> None:
        self.queued = 0
        self.failures = 0
        self._reactor = reactor
        self._scheduler = scheduler
        self._guard = guard
        self._closed = False
        self._closers: list[Deferred[None]] = []
        self._pool = self._connect(engine)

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
        def guarded(db: Connection) -> T:
            if self._guard:
                self._guard(db)
            return work(db, *args, **kwargs)

        def failed(failure: Failure) -> Failure:
            self.failures += 1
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
        ended = scheduler(self._pool.runWithConnection, lambda db: transact(db, guarded))
        ended.addErrback(failed).addBoth(finished)
        return result

    def _connect(self, engine: Engine) -> Any:
        return _Pool(self._reactor, engine)


class _Pool(ConnectionPool):
    """With more threads than one, answers would come out of order."""

    def __init__(self, reactor: Any, engine: Engine) -> None:
        super().__init__(engine.driver, cp_min=1, cp_max=1, cp_reactor=reactor)
        self.dbapi = engine  # All that the pool asks of it is `connect`.

    def finalClose(self) -> None:
        """It joins the thread, which a silent server must not hold."""
        for link in list(self.connections.values()):
            link.abandon()
        super().finalClose()
