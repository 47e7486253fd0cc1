"""The checkpoints that could not be loaded, and wait for a process that can."""

from dataclasses import dataclass
from sqlite3 import Connection

from storage import rooms


@dataclass(frozen=True)
class Waiting:
    """`game` is None if even that cannot be read."""

    room: int
    game: str | None
    cause: str


def add(db: Connection, room: int, cause: str) -> None:
    """One that was waiting already keeps its place."""
    db.execute(
        "INSERT INTO waiting_checkpoints (room, cause) VALUES (?1, ?2)"
        " ON CONFLICT (room) DO UPDATE SET cause = ?2 WHERE cause != ?2",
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
        "SELECT room, iif(json_valid(state), state ->> 'game', NULL), cause"
        " FROM waiting_checkpoints"
        " JOIN (SELECT room, CAST(snapshot AS TEXT) AS state FROM checkpoints) USING (room)"
        " ORDER BY place"
    )
    return [Waiting(*row) for row in rows]


def discard(db: Connection, room: int | None) -> int:
    """With no room given, all of them. Gives how many."""
    return db.execute(
        "DELETE FROM checkpoints"
        " WHERE room IN (SELECT room FROM waiting_checkpoints WHERE room = coalesce(?, room))",
        (room,),
    ).rowcount
