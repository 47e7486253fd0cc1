"""PostgreSQL: one database for several nodes, whose transactions are all serializable."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus

from storage.connection import Conflict, Rows, Unavailable, Values
from storage.engines import postgres_dialect as dialect
from storage.engines import postgres_schema
from storage.engines.postgres_driver import IDLE_SECONDS, Driver
from storage.schema import MIGRATIONS, UnusableDatabase

REST_SECONDS = 1  # After a connection has timed out, so that what has queued does not each wait.

_SILENT = "the server does not answer"
_CONFLICTS = errors.SerializationFailure, errors.DeadlockDetected
# How SQLSTATEs begin: connection, read-only, idle, resources, lock, shutdown, system, corruption.
_PASSING_FAULTS = "08", "25006", "25P03", "53", "55P03", "57", "58", "XX001", "XX002"

# The server times a node that freezes between statements, but not one that freezes amid them.
_END_FROZEN_NODES = f"""
SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE datname = current_database() AND usename = current_user AND application_name = 'gamed'
AND backend_xid IS NOT NULL AND wait_event IN ('ClientRead', 'ClientWrite') AND state = 'active'
AND state_change < clock_timestamp() - interval '{IDLE_SECONDS} s'
"""
# A file does not shrink when its rows go, so the tables whose rows come and go are not measured so.
_USED_BYTES = """
SELECT sum(pg_total_relation_size(oid)) + (SELECT log_bytes + recording_bytes FROM totals)
FROM pg_class WHERE relnamespace = to_regnamespace(quote_ident(current_schema())) AND relkind = 'r'
AND relname NOT IN ('match_logs', 'recordings') AND relname NOT LIKE 'checkpoint%'
"""


class Postgres:
    """Its `str` names the server and the database, and never the password."""

    driver = "psycopg"

    def __init__(self, url: str) -> None:
        self._address = _parsed(url)
        self._resting_until = 0.0

    def __str__(self) -> str:
        host, port, name = (self._address.get(part) for part in ("host", "port", "dbname"))
        return f"PostgreSQL at {host or 'localhost'}:{port or 5432}/{name or ''}"

    def connect(self) -> "PostgresLink":
        return PostgresLink(self)

    def migrate(self, migrations: Path = MIGRATIONS) -> None:
        try:
            with closing(self.open()) as driver:
                postgres_schema.migrate(driver, str(self), migrations)
        except Unavailable as error:
            raise UnusableDatabase(str(error)) from None
        except psycopg.Error as error:
            raise UnusableDatabase(f"{self}: {cause_of(error)}") from None

    def open(self) -> Driver:
        if time.monotonic() < self._resting_until:
            raise Unavailable(f"{self}: {_SILENT}")
        try:
            return Driver.open(self._address)
        except errors.ConnectionTimeout:
            self._resting_until = time.monotonic() + REST_SECONDS
            raise Unavailable(f"{self}: {_SILENT}") from None
        except psycopg.Error as error:
            raise Unavailable(f"{self}: {cause_of(error)}") from None


class PostgresLink:
    """A passing fault ends its connection, and the next transaction makes another."""

    def __init__(self, engine: Postgres) -> None:
        self._engine = engine
        self._abandoned = False
        self.driver = engine.open()

    def execute(self, query: str, values: Values = (), /) -> Rows:
        text, names = dialect.query(query)
        with self._faults():
            return self.driver.execute(text, _bound(values, names), binary=True)

    def executemany(self, query: str, rows: Iterable[Values], /) -> None:
        """They are sent together, and cost one round trip."""
        text, names = dialect.query(query)
        if bound := [_bound(values, names) for values in rows]:
            with self._faults():
                self.driver.cursor().executemany(text, bound)

    def begin(self) -> None:
        if not self.driver.closed:
            try:
                self.execute("BEGIN")
                return
            except Unavailable:  # The server may have been restarted since the last.
                if self.driver.hung_up:
                    raise
        if self._abandoned:
            raise Unavailable(f"{self._engine}: {_SILENT}")
        self.driver = self._engine.open()
        self.execute("BEGIN")

    def commit(self) -> None:
        status = self.driver.pgconn.transaction_status
        if status == TransactionStatus.INERROR:  # The server would roll it back without a word.
            raise errors.InFailedSqlTransaction("a statement failed, so nothing was committed")
        with self._faults():
            self.driver.commit()

    def rollback(self) -> None:
        try:
            self.driver.rollback()
        except psycopg.Error:
            self.driver.close()

    def close(self) -> None:
        self.driver.close()

    def abandon(self) -> None:
        self._abandoned, self.driver.patience = True, 0

    def read_part(
        self, table: str, column: str, key: str, row: int, start: int, length: int
    ) -> bytes:
        query = f"SELECT substr({column}, ?::int, ?::int) FROM {table} WHERE {key} = ?"
        return bytes(self.execute(query, (start + 1, length, row)).fetchone()[0])

    def used_bytes(self) -> int:
        return int(self.execute(_USED_BYTES).fetchone()[0])

    def drop_old_copies(self) -> bool:
        """No query can read them, and only the server can say when their space is used again."""
        return True

    @staticmethod
    def is_passing(error: Exception) -> bool:
        return isinstance(error, Unavailable)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except _CONFLICTS as error:
            self._end_frozen_nodes()  # A transaction that stays open makes others conflict.
            raise Conflict(f"{self._engine}: {cause_of(error)}") from None
        except psycopg.Error as error:
            if not (self.driver.closed or (error.sqlstate or "").startswith(_PASSING_FAULTS)):
                raise
            if isinstance(error, errors.LockNotAvailable):
                self._end_frozen_nodes()
            self.driver.close()
            cause = _SILENT if self.driver.hung_up else cause_of(error)
            raise Unavailable(f"{self._engine}: {cause}") from None

    def _end_frozen_nodes(self) -> None:
        with suppress(psycopg.Error):
            self.driver.rollback()
            self.driver.execute(_END_FROZEN_NODES)


def _parsed(url: str) -> dict[str, Any]:
    """libpq's complaints quote the address. It reads a password's bare @ or / as other parts."""
    with suppress(psycopg.Error, UnicodeError):
        address = conninfo_to_dict(url)
        host, port, name = (str(address.get(part, "")) for part in ("host", "port", "dbname"))
        if "@" not in host + name and not port.strip("0123456789,"):
            return address
    raise UnusableDatabase(
        "the database's address is not like postgresql://USER:PASSWORD@HOST:PORT/NAME"
        " (in a password, write @ as %40, / as %2F and % as %25)"
    )


def _bound(values: Values, names: list[str]) -> list[Any]:
    ordered = [values[name] for name in names] if isinstance(values, Mapping) else values
    return [dialect.escaped(value) if isinstance(value, str) else value for value in ordered]


def cause_of(error: psycopg.Error) -> str:
    """In one line, without libpq's account of where it was connecting."""
    line = error.diag.message_primary or str(error).partition("\n")[0]
    return line.rpartition("failed: ")[2].removeprefix("FATAL:").strip()
