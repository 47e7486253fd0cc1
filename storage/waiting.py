"""The checkpoints that could not be loaded, and wait for a process that can."""

import json
from dataclasses import dataclass

from storage import rooms
from storage.connection import Connection


@dataclass(frozen=True)
class Waiting:
    """`game` is None if even that cannot be read."""

    room: int
    game: str | None
    cause: str


def add(db: Connection, room: int, cause: str) -> None:
    """One that was waiting already keeps its place."""
    db.execute(
        "INSERT INTO waiting_checkpoints AS w"
        " VALUES ((SELECT coalesce(max(place), 0) + 1 FROM waiting_checkpoints), ?1, ?2)"
        " ON CONFLICT (room) DO UPDATE SET cause = ?2 WHERE w.cause != ?2",
        (room, cause),
    )


def end(db: Connection, room: int) -> None:
    """It has been loaded."""
    db.execute("DELETE FROM waiting_checkpoints WHERE room = ?", (room,))


def make_way(db: Connection, room: int) -> int | None:
    """Moves what waits under that id to a fresh one, which it gives. None if nothing waits."""
    if not db.execute("SELECT 1 FROM waiting_checkpoints WHERE room = ?", (room,)).fetchone():
        return None
    (fresh,) = rooms.reserve_ids(db, 1)
    db.execute(
        "INSERT INTO checkpoints SELECT ?, snapshot FROM checkpoints WHERE room = ?", (fresh, room)
    )
    for table in ("checkpoint_steps", "checkpoint_recordings", "waiting_checkpoints"):
        db.execute(f"UPDATE {table} SET room = ? WHERE room = ?", (fresh, room))
    db.execute("DELETE FROM checkpoints WHERE room = ?", (room,))
    return fresh


def listing(db: Connection) -> list[Waiting]:
    rows = db.execute(
        "SELECT room, snapshot, cause FROM waiting_checkpoints JOIN checkpoints USING (room)"
        " ORDER BY place"
    )
    return [Waiting(room, _game(snapshot), cause) for room, snapshot, cause in rows]


def discard(db: Connection, room: int | None) -> int:
    """With no room given, all of them. Gives how many."""
    return db.execute(
        "DELETE FROM checkpoints"
        " WHERE room IN (SELECT room FROM waiting_checkpoints WHERE room = coalesce(?, room))",
        (room,),
    ).rowcount


def _game(snapshot: bytes) -> str | None:
    try:
        return str(json.loads(snapshot)["game"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
