"""psycopg, set up to give and take the values that sqlite3 does, and never to wait for ever."""

import logging
import os
import socket
import time
from contextlib import suppress
from typing import Any, TypeVar

import psycopg
from psycopg.abc import Buffer, PQGen
from psycopg.adapt import AdaptersMap, Loader
from psycopg.pq import Format
from psycopg.types.numeric import Int8BinaryDumper, NumericBinaryLoader

from storage.engines.postgres_dialect import unescaped

T = TypeVar("T")

STATEMENT_SECONDS = 10
IDLE_SECONDS = 2  # How long a frozen node may keep its locks.
SILENT_SECONDS = STATEMENT_SECONDS + 2

# The address may say otherwise.
_CONNECTING = {
    "connect_timeout": 3,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 3,
    "tcp_user_timeout": 5000,
    "target_session_attrs": "primary",
}
_SETTINGS = f"""
SET default_transaction_isolation = serializable;
SET statement_timeout = '{STATEMENT_SECONDS}s';
SET lock_timeout = '{IDLE_SECONDS}s';
SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s';
SET tcp_keepalives_idle = 10;
SET tcp_keepalives_interval = 5;
SELECT set_config('synchronous_commit', 'on', false)
WHERE current_setting('synchronous_commit') = 'off';
-- The queries are written to follow indexes. A scan of a whole table, however small, would conflict
-- with every write to it.
SET enable_seqscan = off;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET jit = off;
"""

# It warns of what it could not tidy on a lost connection, whose loss is raised anyway.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class _Text(Loader):
    format = Format.BINARY

    def load(self, data: Buffer) -> str:
        return unescaped(str(data, "utf-8"))


class _Sum(NumericBinaryLoader):
    def load(self, data: Buffer) -> Any:
        number = super().load(data)
        return int(number) if number == int(number) else float(number)


_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_dumper(int, Int8BinaryDumper)
_ADAPTERS.register_dumper(bool, Int8BinaryDumper)
_ADAPTERS.register_loader("text", _Text)
_ADAPTERS.register_loader("numeric", _Sum)


class Driver(psycopg.Connection[Any]):
    """
    It hangs up on a server that says nothing for `patience` seconds. Keepalives would not, since
    the kernel answers those for a server that is frozen.
    """

    patience: float = SILENT_SECONDS
    hung_up = False

    @classmethod
    def open(cls, address: dict[str, Any]) -> "Driver":
        ours = {"application_name": "gamed", "client_encoding": "UTF8"}
        options: dict[str, Any] = _CONNECTING | address | ours
        driver = cls.connect(
            autocommit=True, context=_ADAPTERS, cursor_factory=psycopg.RawCursor, **options
        )
        try:
            driver.execute(_SETTINGS)
        except psycopg.Error:
            driver.close()
            raise
        driver.prepare_threshold, driver.prepared_max = 1, 500
        return driver

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen), *args, **kwargs)

    def _watched(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes it ten times a second, whether or not the socket is ready."""
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.patience:
                    self._hang_up()
                wanted = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result

    def _hang_up(self) -> None:
        self.hung_up = True
        with suppress(OSError), socket.socket(fileno=os.dup(self.fileno())) as ours:
            ours.shutdown(socket.SHUT_RDWR)
