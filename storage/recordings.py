"""The files that matches were recorded in."""

from storage import erasures
from storage.connection import Connection


def save(db: Connection, match: int, now: float, file: bytes) -> None:
    db.execute("INSERT INTO recordings VALUES (?, ?, ?, ?)", (match, now, len(file), file))


def seal(db: Connection, match: int, seal: str) -> None:
    db.execute("INSERT INTO seals VALUES (?, ?)", (match, seal))


def seal_of(db: Connection, match: int) -> str:
    row = db.execute("SELECT seal FROM seals WHERE match = ?", (match,)).fetchone()
    return str(row[0]) if row else ""


def size(db: Connection, match: int) -> int:
    """0 if there is none."""
    row = db.execute("SELECT bytes FROM recordings WHERE match = ?", (match,)).fetchone()
    return int(row[0]) if row else 0


def read_unchanged(db: Connection, match: int, whole: int, start: int, length: int) -> bytes:
    """Nothing once it no longer has that `whole` size, or has a name in it that must be erased."""
    changed = size(db, match) != whole or erasures.is_due(db, match)
    return b"" if changed else read(db, match, start, length)


def read(db: Connection, match: int, start: int, length: int) -> bytes:
    """Nothing past the end, or if it has been removed."""
    if start >= size(db, match):
        return b""
    return db.read_part("recordings", "file", "match", match, start, length)
