"""Copies a PostgreSQL database into a backup, and one into PostgreSQL, a few rows at a time."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from graphlib import TopologicalSorter
from itertools import chain
from pathlib import Path
from typing import Any

import psycopg

from storage import backup, files
from storage.backup import Files
from storage.connection import Connection, Unavailable
from storage.engines.postgres import Postgres, PostgresLink, cause_of
from storage.engines.postgres_dialect import escaped
from storage.engines.postgres_schema import SCHEMA_LOCK, versions
from storage.engines.sqlite import APPLICATION_ID, Sqlite, check_sqlite, read_only
from storage.schema import MIGRATIONS, UnusableDatabase, read_scripts, too_new

COPY_BYTES = 4 * 1024 * 1024  # In one statement, since libpq keeps what the server has yet to read.
PATIENCE_SECONDS = 600

_IDS = "sqlite_sequence"
_OF_NODES = {"cluster", "nodes", "leases", "owners", "logins"}  # Of no use once those have gone.
_LEFT_OUT = {*_OF_NODES, "files"}  # A backup has the files in its archive.
_NEVER_EMPTY = {"gamed_schema", "room_ids", "totals", "skeleton_progress"}
_LIVE_NODES = "SELECT name FROM nodes JOIN leases USING (run) WHERE until > now_seconds()"

_SETTINGS = f"""
SET application_name = gamedctl; -- Or a node would take it for one that has frozen.
SET statement_timeout = 0;
SET idle_in_transaction_session_timeout = '{PATIENCE_SECONDS}s';
SET enable_seqscan = on;
"""


def write(engine: Postgres, local: Files, target: Path, most_bytes: int = backup.ANY_SIZE) -> int:
    """
    Nodes may be writing meanwhile: the copy is of one moment, and holds none of them up. The
    `local` files go in too, but for those that the database knows. Gives how many files.
    """
    check_sqlite()
    with _connected(engine) as link, backup.making(target, engine, most_bytes) as db:
        link.driver.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        version, scripts = versions(link.driver, str(engine))[0], read_scripts(MIGRATIONS)
        if not version:
            raise UnusableDatabase(f"{engine} is empty")
        if version > len(scripts):
            raise too_new(engine, version, len(scripts))
        db.executescript(
            f"BEGIN; {''.join(scripts[:version])} PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {version};"
        )
        with _without_triggers(db):
            for table in _tables(db):
                columns = _columns(link, table)
                query = f"SELECT {_listed(columns)} FROM {table}"
                db.execute(f"DELETE FROM {table}")
                db.executemany(
                    f"INSERT INTO {table} ({_listed(columns)}) VALUES ({_marks(columns)})",
                    link.driver.cursor().stream(query, binary=True),
                )
        if "files" not in _names(link):
            return backup.add_files(db, local)
        known = files.changes(link, 0)[1]
        shared = ((file.path, file.content) for file in files.every(link) if file.digest)
        return backup.add_files(db, chain(shared, (f for f in local if f[0] not in known)))


@contextmanager
def restoring(database: Path, engine: Postgres) -> Iterator[Connection]:
    """
    Fills an empty database from a SQLite one, which it first brings up to date. That and whatever
    is done in the block are one transaction.
    """
    Sqlite(database).migrate()
    with _connected(engine) as link, read_only(database) as db:
        _check_empty(link, engine)  # Before its schema is touched.
        engine.migrate()
        link.driver.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
        link.driver.execute(SCHEMA_LOCK)  # A node that starts now waits for it.
        tables = _tables(db)
        for table in {*tables} - _names(link):
            raise UnusableDatabase(f"the backup has a table that is not gamed's: {table!r}")
        for table in tables:
            link.driver.execute(f"ALTER TABLE {table} DISABLE TRIGGER USER")
        _check_empty(link, engine)
        link.driver.execute("DELETE FROM nodes")
        for table in tables:
            _fill(link, table, db)
        yield link
        for table in tables:
            link.driver.execute(f"ALTER TABLE {table} ENABLE TRIGGER USER; ANALYZE {table}")
        link.commit()


@contextmanager
def _connected(engine: Postgres) -> Iterator[PostgresLink]:
    try:
        with closing(engine.connect()) as link:
            link.driver.patience = PATIENCE_SECONDS
            link.driver.execute(_SETTINGS)
            yield link
    except Unavailable as error:
        raise UnusableDatabase(str(error)) from None
    except psycopg.Error as error:
        raise UnusableDatabase(f"{engine}: {cause_of(error)}") from None


@contextmanager
def _without_triggers(db: sqlite3.Connection) -> Iterator[None]:
    """What they keep is copied as it is."""
    triggers = db.execute("SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'").fetchall()
    for name, _ in triggers:
        db.execute(f"DROP TRIGGER {name}")
    yield
    for _, script in triggers:
        db.execute(script)


def _check_empty(link: PostgresLink, engine: Postgres) -> None:
    if not versions(link.driver, str(engine))[0]:
        return
    tables = _names(link)
    if "nodes" in tables and (nodes := sorted(name for (name,) in link.execute(_LIVE_NODES))):
        raise UnusableDatabase(f"{engine} has running nodes: {', '.join(nodes)}. Stop them first.")
    for table in tables - _OF_NODES - _NEVER_EMPTY:
        if link.execute(f'SELECT 1 FROM "{table}" LIMIT 1').fetchone():
            raise UnusableDatabase(f"{engine} is not empty. Restore into a new database.")


def _fill(link: PostgresLink, table: str, db: sqlite3.Connection) -> None:
    columns = _columns(link, table)
    link.driver.execute(f"DELETE FROM {table}")
    rows = db.execute(f"SELECT {_listed(columns)} FROM {table}")
    for first in rows:
        with link.driver.cursor().copy(f"COPY {table} ({_listed(columns)}) FROM STDIN") as copy:
            for row in _some(chain([first], rows)):
                copy.write_row([escaped(v) if isinstance(v, str) else v for v in row])
    if "rowid" in columns:
        link.driver.execute(
            f"SELECT setval(pg_get_serial_sequence('{table}', 'rowid'), max(rowid)) FROM {table}"
        )


def _some(rows: Iterable[Any]) -> Iterator[Any]:
    size = 0
    for row in rows:
        yield row
        size += sum(len(value) if isinstance(value, str | bytes) else 8 for value in row)
        if size >= COPY_BYTES:
            return


def _tables(db: sqlite3.Connection) -> list[str]:
    """Each follows those that it refers to. The highest ids go last, since inserts raise them."""
    query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    parents = 'SELECT "table" FROM pragma_foreign_key_list(?)'
    graph = {
        table: [parent for (parent,) in db.execute(parents, (table,))]
        for (table,) in db.execute(query).fetchall()
    }
    return [*(t for t in TopologicalSorter(graph).static_order() if t not in _LEFT_OUT), _IDS]


def _names(db: Connection) -> set[str]:
    """Of PostgreSQL's tables."""
    query = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()"
    return {table for (table,) in db.execute(query)}


def _columns(db: Connection, table: str) -> list[str]:
    """PostgreSQL's, which include `rowid` where the order of rows matters."""
    rows = db.execute(
        "SELECT attname::text FROM pg_attribute"
        " WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
        (table,),
    )
    return [name for (name,) in rows]


def _listed(columns: list[str]) -> str:
    return ", ".join(columns)


def _marks(columns: list[str]) -> str:
    return ", ".join("?" * len(columns))
