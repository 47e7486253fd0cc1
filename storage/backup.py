"""
A backup is a SQLite database, with the operator's own files in one more table.

That table is a SQLite Archive, so `sqlite3 FILE -Ax` unpacks it too.
"""

import glob
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.connection import Engine, transact
from storage.disk import sync
from storage.engines.sqlite import read_only, version_of
from storage.schema import UnusableDatabase

Files = Iterable[tuple[str, bytes]]  # By their paths in the data folder.

ANY_SIZE = 2**42
PAGE_BYTES = 4096

_A_PLAYER = "SELECT 1 FROM players LIMIT 1"


def write(database: Path, files: Files, backup: Path, most_bytes: int = ANY_SIZE) -> int:
    """The daemon may be writing meanwhile: the copy is of one moment. Gives how many files."""
    with _copy(database, backup, most_bytes) as db:
        db.execute("PRAGMA journal_mode = DELETE")  # So that it is one file, wherever it is read.
        return add_files(db, files)


def restore(backup: Path, database: Path) -> None:
    """Without the files, which are for the caller to put in place."""
    with _copy(backup, database, ANY_SIZE) as db:
        db.execute("DROP TABLE IF EXISTS sqlar")


def add_files(db: sqlite3.Connection, files: Files) -> int:
    db.execute("CREATE TABLE IF NOT EXISTS sqlar (name TEXT PRIMARY KEY, mode, mtime, sz, data)")
    query = f"REPLACE INTO sqlar VALUES (?1, {0o100600}, unixepoch(), length(?2), ?2)"
    return db.executemany(query, files).rowcount


def files_in(backup: Path) -> Files:
    """One at a time. A plain copy of a database has none."""
    with read_only(backup) as db:
        if db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'sqlar'").fetchone():
            yield from db.execute("SELECT name, data FROM sqlar")


def has_players(engine: Engine) -> bool:
    with closing(engine.connect()) as link:
        return bool(transact(link, lambda db: db.execute(_A_PLAYER).fetchone()))


def had_players(database: Path) -> bool:
    """Of a SQLite file of any schema, which is left as it is."""
    try:
        if not version_of(database):
            return False
        with read_only(database) as db:
            return bool(db.execute(_A_PLAYER).fetchone())
    except sqlite3.Error as error:
        raise UnusableDatabase(f"{database}: {error}") from None


@contextmanager
def making(target: Path, source: object, most_bytes: int) -> Iterator[sqlite3.Connection]:
    """
    A new database. It appears whole or not at all, even if two processes make it at once. Past
    `most_bytes` it fails as it would on a full disk.
    """
    unfinished = target.with_name(f"{target.name}.unfinished-{os.getpid()}")
    try:
        for abandoned in target.parent.glob(f"{glob.escape(target.name)}.unfinished*"):
            abandoned.unlink(missing_ok=True)
        unfinished.touch(0o600)
        with closing(sqlite3.connect(unfinished)) as db, db:
            db.execute(f"PRAGMA max_page_count = {max(1, most_bytes // PAGE_BYTES)}")
            yield db
        sync(unfinished)
        unfinished.rename(target)
        sync(target.parent)
    except sqlite3.Error as error:
        raise UnusableDatabase(f"cannot copy {source} to {target}: {error}") from None
    finally:
        unfinished.unlink(missing_ok=True)


@contextmanager
def _copy(source: Path, target: Path, most_bytes: int) -> Iterator[sqlite3.Connection]:
    with making(target, source, most_bytes) as db:
        if not version_of(source):
            raise UnusableDatabase(f"{source} is no database of gamed's")
        with read_only(source) as original:
            original.backup(db)
        yield db
