"""Room ids, which are never reused, and the counters that standing rooms keep."""

from storage.connection import Connection
from storage.sql import replacing


def reserve_ids(db: Connection, count: int) -> range:
    (end,) = db.execute("UPDATE room_ids SET next = next + ? RETURNING next", (count,)).fetchone()
    return range(end - count, end)


def standing_id(db: Connection, game: str, name: str) -> int:
    """The same id in every run."""
    query = "SELECT id FROM standing_rooms WHERE game = ? AND name = ?"
    if row := db.execute(query, (game, name)).fetchone():
        return int(row[0])
    (room,) = reserve_ids(db, 1)
    db.execute("INSERT INTO standing_rooms VALUES (?, ?, ?)", (room, game, name))
    return room


def standing_name(db: Connection, room: int) -> tuple[str, str] | None:
    """The game and the name of the standing room that has that id, if any ever had."""
    row = db.execute("SELECT game, name FROM standing_rooms WHERE id = ?", (room,)).fetchone()
    return (row[0], row[1]) if row else None


def counters(db: Connection, room: int) -> dict[str, int]:
    return dict(db.execute("SELECT name, value FROM counters WHERE room = ?", (room,)))


def set_counter(db: Connection, room: int, name: str, value: int) -> None:
    query = "INSERT INTO counters VALUES (?, ?, ?)" + replacing("room, name", "value")
    db.execute(query, (room, name, value))
