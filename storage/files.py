"""The files that a cluster's nodes share, by their paths in the data folder."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from storage.connection import Connection

GONE = ""  # The digest of a file that is not there.
FILE_BYTES = 32 * 1024 * 1024
MOST_FILES, MOST_BYTES = 50_000, 1024 * 1024 * 1024
KEPT_REMOVALS = 10_000
BATCH_FILES, BATCH_BYTES = 100, 4 * 1024 * 1024


@dataclass(frozen=True)
class File:
    """One version of a file. By default it is its removal."""

    path: str
    digest: str = GONE
    content: bytes = b""

    @classmethod
    def of(cls, path: str, content: bytes) -> Self:
        return cls(path, hashlib.sha256(content).hexdigest(), content)


def batch(files: Iterable[File]) -> list[File]:
    """Takes as many as one transaction should hold, and at least one."""
    taken, size = [], 0
    for file in files:
        taken.append(file)
        size += len(file.content)
        if len(taken) == BATCH_FILES or size >= BATCH_BYTES:
            break
    return taken


def changes(db: Connection, since: int) -> tuple[int, dict[str, str]]:
    """The latest serial, and the digests of the files that have changed after that one."""
    if (latest := _latest(db)) <= since:
        return latest, {}
    rows = db.execute("SELECT path, digest FROM files WHERE serial > ?", (since,))
    return latest, dict(rows.fetchall())


def read(db: Connection, paths: list[str]) -> list[File]:
    """A batch of the first of them."""
    return batch(_file(db, path) for path in paths)


def every(db: Connection) -> Iterator[File]:
    """The removals too. It reads one at a time, so the transaction must outlast it."""
    for (path,) in db.execute("SELECT path FROM files ORDER BY path").fetchall():
        yield _file(db, path)


def put(db: Connection, edits: list[tuple[File, str]]) -> list[str]:
    """
    Stores each file if the stored one still has the digest beside it, so the first to come wins.
    Gives the paths for which there is no room.
    """
    serial, refused = _latest(db) + 1, []
    count, size = db.execute(
        "SELECT count(*), coalesce(sum(length(content)), 0) FROM files WHERE digest != ''"
    ).fetchone()
    for file, expected in edits:
        row = db.execute("SELECT digest, length(content) FROM files WHERE path = ?", (file.path,))
        digest, length = row.fetchone() or (GONE, 0)
        if digest != expected:
            continue
        more_files, more_bytes = bool(file.digest) - bool(digest), len(file.content) - length
        if count + more_files > MOST_FILES or size + more_bytes > MOST_BYTES:
            refused.append(file.path)
            continue
        count, size = count + more_files, size + more_bytes
        db.execute(
            "INSERT INTO files (path, serial, digest, content) VALUES (?, ?, ?, ?)"
            " ON CONFLICT (path) DO UPDATE"
            " SET serial = excluded.serial, digest = excluded.digest, content = excluded.content",
            (file.path, serial, file.digest, file.content),
        )
    db.execute(
        "DELETE FROM files WHERE digest = '' AND serial <="
        " (SELECT serial FROM files WHERE digest = '' ORDER BY serial DESC LIMIT 1 OFFSET ?)",
        (KEPT_REMOVALS,),
    )
    return refused


def _latest(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(serial), 0) FROM files").fetchone()[0])


def _file(db: Connection, path: str) -> File:
    row = db.execute("SELECT digest, content FROM files WHERE path = ?", (path,)).fetchone()
    return File(path, *row) if row else File(path)
