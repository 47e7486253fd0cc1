"""What the queries and `Database` ask of an engine, and how a transaction runs on either."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Values = Sequence[Any] | Mapping[str, Any]

TRIES = 20  # Of a transaction that conflicts with others.


class Unavailable(Exception):
    """
    The disk is full or failing, another program holds a lock, or the server is out of reach.
    Nothing was changed, unless it was the answer to the commit that was lost.
    """


class Conflict(Unavailable):
    """Another process's transaction got in the way. This one may be run again at once."""


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...

    @property
    def description(self) -> Any: ...

    def __iter__(self) -> Iterator[Any]: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def close(self) -> None: ...


class Connection(Protocol):
    """
    What a transaction is given. Parameters are `?`, `?1` or `:name`, and a bool is stored as 0 or
    1. The SQL function `now_seconds()` reads the database's own clock.
    """

    def execute(self, query: str, values: Values = ..., /) -> Rows: ...

    def executemany(self, query: str, rows: Iterable[Values], /) -> object: ...

    def read_part(
        self, table: str, column: str, key: str, row: int, start: int, length: int
    ) -> bytes:
        """Some of a blob, without reading the rest. `key` is the table's integer primary key."""

    def used_bytes(self) -> int:
        """How much is stored."""

    def drop_old_copies(self) -> bool:
        """Of what has been deleted, as far as the engine can. False if it must be asked again."""

    def is_passing(self, error: Exception) -> bool:
        """Whether the fault is not the work's own, so that it may well succeed later."""


class Link(Connection, Protocol):
    """A connection as its owner sees it. Outside a transaction, each statement commits itself."""

    def begin(self) -> None: ...

    def commit(self) -> None: ...

    def rollback(self) -> None: ...

    def close(self) -> None: ...

    def abandon(self) -> None:
        """From now on it waits for no server. Any thread may call this."""


class Engine(Protocol):
    driver: str  # The name of its DB-API module.

    def migrate(self) -> None:
        """Makes the schema or updates it, or raises `UnusableDatabase`. It blocks."""

    def connect(self) -> Link:
        """It blocks, and may raise `Unavailable`."""


def transact(db: Link, work: Callable[[Connection], T]) -> T:
    """Runs it as one transaction, and again after a conflict. It blocks."""
    for _ in range(TRIES - 1):
        try:
            return _attempt(db, work)
        except Conflict:
            continue
    return _attempt(db, work)


def _attempt(db: Link, work: Callable[[Connection], T]) -> T:
    try:
        db.begin()
        result = work(db)
        db.commit()
    except Exception as error:
        db.rollback()
        if db.is_passing(error) and not isinstance(error, Unavailable):
            raise Unavailable(str(error)) from None
        raise
    return result
