"""
A backup is a copy of the database, with the operator's own files in one more table.

That table is a SQLite Archive, so `sqlite3 FILE -Ax` unpacks it too.
"""

import glob
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from storage.engines.sqlite import read_only, version_of
from storage.schema import UnusableDatabase


def write(database: Path, files: Mapping[str, bytes], backup: Path) -> None:
    """The daemon may be writing meanwhile: the copy is of one moment."""
    with _copy(database, backup) as db:
        db.execute("PRAGMA journal_mode = DELETE")  # So that it is one file, wherever it is read.
        db.execute(
            "CREATE TABLE IF NOT EXISTS sqlar (name TEXT PRIMARY KEY, mode, mtime, sz, data)"
        )
        db.executemany(
            f"REPLACE INTO sqlar VALUES (?1, {0o100600}, unixepoch(), length(?2), ?2)",
            files.items(),
        )


def restore(backup: Path, database: Path) -> dict[str, bytes]:
    """Gives the files, for the caller to put in place."""
    with _copy(backup, database) as db:
        db.execute("CREATE TABLE IF NOT EXISTS sqlar (name, data)")  # A plain copy has none.
        files = dict(db.execute("SELECT name, data FROM sqlar"))
        db.execute("DROP TABLE sqlar")
    return files


def sync(path: Path) -> None:
    """Makes a file's content, or a folder's list of names, outlast a power cut."""
    with suppress(PermissionError):  # A folder may take files from those who cannot list it.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def _copy(source: Path, target: Path) -> Iterator[sqlite3.Connection]:
    """The target appears whole or not at all, even if two processes make it at once."""
    unfinished = target.with_name(f"{target.name}.unfinished-{os.getpid()}")
    try:
        if not version_of(source):
            raise UnusableDatabase(f"{source} is no database of gamed's")
        for abandoned in target.parent.glob(f"{glob.escape(target.name)}.unfinished*"):
            abandoned.unlink(missing_ok=True)
        unfinished.touch(0o600)
        with read_only(source) as original, closing(sqlite3.connect(unfinished)) as db:
            original.backup(db)
            with db:
                yield db
        sync(unfinished)
        unfinished.rename(target)
        sync(target.parent)
    except sqlite3.Error as error:
        raise UnusableDatabase(f"cannot copy {source} to {target}: {error}") from None
    finally:
        unfinished.unlink(missing_ok=True)
