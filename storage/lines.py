"""Recent lines of chat in channels, rooms and teams."""

import json
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from storage.batches import Write
from storage.connection import Connection
from storage.players import DELETED
from storage.pruning import CHUNK_ROWS
from storage.sql import replacing

_CHUNK_LINES = 20 * CHUNK_ROWS  # They are small.
_COLUMNS = "at, place, author, text, hearers, removed"


class SaveLine(Write, kind="line"):
    """With no `hearers`, anyone could read it."""

    id: int
    at: float
    place: str
    author: int
    text: str
    hearers: frozenset[int] | None
    removed: bool

    @property
    def subject(self) -> Hashable:
        return self.id

    @property
    def size(self) -> int:
        return super().size + len(self.text) + 8 * len(self.hearers or ())

    def apply(self, db: Connection) -> None:
        hearers = None if self.hearers is None else json.dumps(sorted(self.hearers))
        db.execute(
            "INSERT INTO chat_lines VALUES (?, ?, ?, ?, ?, ?, ?)" + replacing("id", _COLUMNS),
            (self.id, self.at, self.place, self.author, self.text, hearers, self.removed),
        )


@dataclass(frozen=True)
class Kept:
    """The lines, oldest first, with their authors' names and blocks, and the last id given."""

    lines: list[SaveLine]
    names: dict[int, str]
    blocks: dict[int, set[int]]
    last_id: int


def load(db: Connection) -> Kept:
    @lru_cache(maxsize=1000)
    def hearers(listed: str | None) -> frozenset[int] | None:
        return None if listed is None else frozenset(json.loads(listed))

    lines = [
        SaveLine(number, at, place, author, text, hearers(listed), bool(removed))
        for number, at, place, author, text, listed, removed in db.execute(
            f"SELECT id, {_COLUMNS} FROM chat_lines ORDER BY id"
        )
    ]
    names = dict.fromkeys((line.author for line in lines), DELETED)
    authors = "(SELECT author FROM chat_lines)"
    names.update(db.execute(f"SELECT id, name FROM players WHERE id IN {authors}"))
    blocks: dict[int, set[int]] = {author: set() for author in names}
    for author, other in db.execute(
        f"SELECT player, blocked FROM blocks WHERE player IN {authors}"
    ):
        blocks[author].add(other)
    last = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'chat_lines'").fetchone()
    return Kept(lines, names, blocks, last[0] if last else 0)


def prune(db: Connection, said_before: float, most: int) -> bool:
    """One chunk. Says whether to call again."""
    surplus = db.execute("SELECT count(*) FROM chat_lines").fetchone()[0] - most
    first = db.execute("SELECT id, at FROM chat_lines ORDER BY id LIMIT ?", (_CHUNK_LINES,))
    old = [(line,) for n, (line, at) in enumerate(first) if n < surplus or at < said_before]
    db.executemany("DELETE FROM chat_lines WHERE id = ?", old)
    return len(old) == _CHUNK_LINES
