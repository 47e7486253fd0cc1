"""Private messages, and the threads that hold them. A thread is between two ids, never names."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

from storage.batches import Write
from storage.connection import Connection

PAGE = 50
MOST_WAITING = 200  # For one login. It must fit in what a connection may have unsent.
END = 2**62  # Past every id.

_SELECT = (
    "SELECT messages.id, sender, s.name, recipient, r.name, at, text FROM messages"
    " CROSS JOIN players s ON s.id = sender CROSS JOIN players r ON r.id = recipient"
)
_FROM_A = "FROM messages WHERE sender = :a AND recipient = :b"
_FROM_B = "FROM messages WHERE sender = :b AND recipient = :a"


@dataclass(frozen=True)
class Message:
    """The names are today's."""

    id: int
    sender: int
    sender_name: str
    recipient: int
    recipient_name: str
    at: float
    text: str


@dataclass(frozen=True)
class Thread:
    """One side's view of a thread. `latest` is a message's id."""

    other: int
    name: str
    latest: int
    unread: int


@dataclass(frozen=True)
class Footing:
    """
    How a sender stands with a recipient. They are `known` if they are friends, or the recipient has
    written to them, and `shut_out` by "friends only". `sent` counts the sender's kept messages in
    their thread, and `unread_threads` the recipient's.
    """

    known: bool
    shut_out: bool
    sent: int
    unread_threads: int


class MarkRead(Write, kind="read"):
    """The player has read their thread with the other, up to that message."""

    player: int
    other: int
    message: int

    @property
    def subject(self) -> Hashable:
        return self.player, self.other

    def following(self, earlier: Self) -> Self:
        return earlier if earlier.message > self.message else self

    def apply(self, db: Connection) -> None:
        values = self.player, self.other, self.message
        db.execute(
            "UPDATE threads SET seen = CASE WHEN latest < ?3 THEN latest ELSE ?3 END"
            " WHERE player = ?1 AND other = ?2 AND seen < latest AND seen < ?3",
            values,
        )
        db.execute(
            "UPDATE messages SET waiting = 0"
            " WHERE unlikely(waiting) AND recipient = ? AND sender = ? AND id <= ?",
            values,
        )


def footing(db: Connection, sender: int, recipient: int) -> Footing:
    friends, answer, since, sent, unread = db.execute(
        "SELECT :a = :b OR EXISTS (SELECT 1 FROM friends WHERE player = :a AND friend = :b),"
        f" (SELECT coalesce(max(id), 0) {_FROM_B}),"
        " (SELECT since FROM friends_only WHERE player = :b),"
        f" (SELECT count(*) {_FROM_A}),"
        " (SELECT count(*) FROM threads INDEXED BY threads_unread"
        "  WHERE player = :b AND seen < latest)",
        {"a": sender, "b": recipient},
    ).fetchone()
    shut_out = since is not None and not friends and answer <= since
    return Footing(bool(friends or answer), shut_out, sent, unread)


def add(
    db: Connection, sender: int, recipient: int, text: str, at: float, waiting: bool, kept: int
) -> Message | None:
    """The thread keeps its latest `kept`. None if either player has just been deleted."""
    for side in ((sender, recipient), (recipient, sender)):
        db.execute(
            "INSERT INTO threads (player, other)"
            " SELECT a.id, b.id FROM players a, players b WHERE a.id = ? AND b.id = ?"
            " ON CONFLICT DO NOTHING",
            side,
        )
    row = db.execute(
        "INSERT INTO messages SELECT NULL, player, other, ?, ?, ? FROM threads"
        " WHERE player = ? AND other = ? RETURNING id",
        (at, text, waiting, sender, recipient),
    ).fetchone()
    if row is None:
        return None
    values = {"a": sender, "b": recipient, "id": row[0], "kept": kept}
    db.execute("UPDATE threads SET latest = :id WHERE player = :b AND other = :a", values)
    db.execute(
        "UPDATE threads SET latest = :id, seen = :id WHERE player = :a AND other = :b", values
    )
    db.execute(  # More than one at a time, so that a thread which is far over comes down.
        f"DELETE FROM messages WHERE id IN (SELECT id {_FROM_A} UNION SELECT id {_FROM_B}"
        " ORDER BY id DESC LIMIT 10 OFFSET :kept)",
        values,
    )
    return by_id(db, row[0])


def by_id(db: Connection, message: int) -> Message | None:
    row = db.execute(f"{_SELECT} WHERE messages.id = ?", (message,)).fetchone()
    return Message(*row) if row else None


def remove(db: Connection, message: int) -> Message | None:
    """Gives what it was."""
    if found := by_id(db, message):
        db.execute("DELETE FROM messages WHERE id = ?", (message,))
        db.execute(  # Or nothing that is left could be read to the thread's end.
            f"UPDATE threads SET latest = (SELECT max(id) FROM (SELECT id {_FROM_A}"
            f" UNION ALL SELECT id {_FROM_B}) AS kept)"
            " WHERE (player = :a AND other = :b) OR (player = :b AND other = :a)",
            {"a": found.sender, "b": found.recipient},
        )
    return found


def before(db: Connection, player: int, other: int, message: int, most: int) -> list[Message]:
    """The last of their thread before that id, oldest first."""
    return _beside(db, player, other, message, most, later=False)


def around(db: Connection, reader: int, message: int, each_way: int) -> list[Message]:
    """That message amid its thread, oldest first. Nothing unless the thread is the reader's own."""
    found = by_id(db, message)
    if found is None or reader not in (pair := (found.sender, found.recipient)):
        return []
    earlier, later = (_beside(db, *pair, message, each_way, later) for later in (False, True))
    return [*earlier, found, *later]


def threads(db: Connection, player: int, before: int, most: int) -> list[Thread]:
    """Those whose latest message is before that id, newest first."""
    rows = db.execute(
        "SELECT other, name, latest, (SELECT count(*) FROM messages"
        "  WHERE sender = other AND recipient = player AND id > seen)"
        " FROM threads CROSS JOIN players ON id = other"
        " WHERE player = ? AND latest < ? ORDER BY latest DESC LIMIT ?",
        (player, before, most),
    )
    return [Thread(*row) for row in rows]


def take_waiting(db: Connection, player: int) -> list[Message]:
    """The oldest that wait for them, which then wait no longer. It writes only if there are any."""
    query = f"{_SELECT} WHERE unlikely(waiting) AND recipient = ? ORDER BY messages.id LIMIT ?"
    found = [Message(*row) for row in db.execute(query, (player, MOST_WAITING))]
    set_waiting(db, found, False)
    return found


def set_waiting(db: Connection, messages: list[Message], waiting: bool) -> None:
    query = "UPDATE messages SET waiting = ? WHERE id = ?"
    db.executemany(query, [(waiting, message.id) for message in messages])


def is_friends_only(db: Connection, player: int) -> bool:
    return bool(db.execute("SELECT 1 FROM friends_only WHERE player = ?", (player,)).fetchone())


def set_friends_only(db: Connection, player: int, on: bool) -> None:
    db.execute(
        "INSERT INTO friends_only"
        " SELECT id, (SELECT coalesce(max(id), 0) FROM messages) FROM players WHERE id = ?"
        " ON CONFLICT DO NOTHING"
        if on
        else "DELETE FROM friends_only WHERE player = ?",
        (player,),
    )


def _beside(db: Connection, a: int, b: int, message: int, most: int, later: bool) -> list[Message]:
    side, order = ("id > :id", "ASC") if later else ("id < :id", "DESC")
    nearest = (
        f"SELECT id {_FROM_A} AND {side} UNION SELECT id {_FROM_B} AND {side}"
        f" ORDER BY id {order} LIMIT :most"
    )
    rows = db.execute(
        f"{_SELECT} WHERE messages.id IN ({nearest}) ORDER BY messages.id",
        {"a": a, "b": b, "id": message, "most": most},
    )
    return [Message(*row) for row in rows]
