"""What it takes to bring the live rooms back, and the results that must be stored with it."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

from storage import matches
from storage.database import is_passing
from storage.matches import Match, Rerate
from storage.ratings import Rating


@dataclass(frozen=True)
class Result:
    match: Match
    room_key: str
    log: str | None
    recording: bytes | None
    rerate: Rerate | None


Stored = tuple[Match, dict[int, Rating]]


@dataclass
class Batch:
    """
    A snapshot replaces a room's earlier one, and the steps that followed that. A part of a
    recording that starts at 0 replaces all the earlier parts.
    """

    gone: list[int] = field(default_factory=list)
    snapshots: list[tuple[int, bytes]] = field(default_factory=list)
    steps: list[tuple[int, bytes]] = field(default_factory=list)
    recordings: list[tuple[int, int, bytes]] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)


@dataclass(frozen=True)
class Checkpoint:
    room: int
    snapshot: bytes
    steps: list[bytes]
    recording: bytes
    waiting: bool


def save(db: Connection, batch: Batch) -> list[Stored | Exception]:
    """Gives what became of each result. One that cannot be stored does not hold up the rest."""
    db.executemany("DELETE FROM checkpoints WHERE room = ?", zip(batch.gone))
    db.executemany(
        "INSERT INTO checkpoints VALUES (?1, ?2) ON CONFLICT DO UPDATE SET snapshot = ?2",
        batch.snapshots,
    )
    db.executemany("DELETE FROM checkpoint_steps WHERE room = ?", [s[:1] for s in batch.snapshots])
    db.executemany("INSERT INTO checkpoint_steps VALUES (?, ?)", batch.steps)
    db.executemany(
        "DELETE FROM checkpoint_recordings WHERE room = ?",
        [(room,) for room, start, _ in batch.recordings if not start],
    )
    db.executemany(
        "INSERT INTO checkpoint_recordings VALUES (?, ?, ?)", [r for r in batch.recordings if r[2]]
    )
    return [_record(db, result) for result in batch.results]


def load(db: Connection) -> list[Checkpoint]:
    """Oldest first: those that have been waiting, and then the rest."""

    def column(query: str, room: int) -> list[Any]:
        return [value for (value,) in db.execute(query, (room,))]

    steps = "SELECT steps FROM checkpoint_steps WHERE room = ? ORDER BY rowid"
    parts = "SELECT part FROM checkpoint_recordings WHERE room = ? ORDER BY start"
    rows = db.execute(
        "SELECT room, snapshot, place IS NOT NULL"
        " FROM checkpoints LEFT JOIN waiting_checkpoints USING (room)"
        " ORDER BY place NULLS LAST, room"
    )
    return [
        Checkpoint(room, snapshot, column(steps, room), b"".join(column(parts, room)), bool(waits))
        for room, snapshot, waits in rows.fetchall()
    ]


def _record(db: Connection, result: Result) -> Stored | Exception:
    db.execute("SAVEPOINT result")
    try:
        return matches.record(db, **vars(result))
    except Exception as error:
        if is_passing(error):
            raise
        db.execute("ROLLBACK TO result")
        return error
