"""Giving out names, what they look like, and the names that players have had."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from storage import players, resting
from storage.connection import Connection

CHUNK_ROWS = 500


@dataclass(frozen=True)
class Name:
    """A name that somebody wants. One that is `exact` may look like another."""

    shown: str
    folded: str
    skeleton: str
    exact: bool = False


@dataclass(frozen=True)
class FormerName:
    """What a player was called `until` then. If the change was `imposed`, it was not their own."""

    name: str
    until: float
    imposed: bool


class Obstacle(Enum):
    SAME = auto()
    TAKEN = auto()
    TWIN = auto()
    RESTING = auto()


def create(
    db: Connection, name: Name, key_hash: bytes, now: float
) -> players.StoredPlayer | Obstacle:
    if obstacle := _obstacle(db, name, None, now):
        return obstacle
    stored = players.create(db, name.shown, name.folded, key_hash, now)
    assert stored
    db.execute("UPDATE players SET skeleton = ? WHERE id = ?", (name.skeleton, stored.id))
    return stored


def rename(
    db: Connection, player: int, name: Name, imposed: bool, now: float, rests_until: float
) -> str | Obstacle | None:
    """Gives the old name, or None if the player is gone. Their matches take the new one."""
    if (row := db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()) is None:
        return None
    if row[0] == name.shown:
        return Obstacle.SAME
    if obstacle := _obstacle(db, name, player, now):
        return obstacle
    resting.begin(db, player, rests_until)
    resting.end(db, name.folded)
    db.execute(
        "INSERT INTO former_names (player, name, until, imposed) VALUES (?, ?, ?, ?)",
        (player, row[0], now, imposed),
    )
    db.execute(
        "UPDATE players SET name = ?, folded_name = ?, skeleton = ? WHERE id = ?",
        (name.shown, name.folded, name.skeleton, player),
    )
    db.execute("UPDATE scores SET name = ? WHERE player = ?", (name.shown, player))
    return str(row[0])


def former(db: Connection, player: int) -> list[FormerName]:
    """The latest first."""
    query = "SELECT name, until, imposed FROM former_names WHERE player = ? ORDER BY rowid DESC"
    return [FormerName(name, at, bool(by)) for name, at, by in db.execute(query, (player,))]


def fill_skeletons(db: Connection, version: str, skeleton: Callable[[str], str]) -> bool:
    """Brings the next players' skeletons up to that version. Says whether to call again."""
    made_by, reached = db.execute("SELECT version, reached FROM skeleton_progress").fetchone()
    rows = db.execute(
        "SELECT id, name FROM players WHERE id > ? ORDER BY id LIMIT ?",
        (reached if made_by == version else 0, CHUNK_ROWS),
    ).fetchall()
    if rows:
        db.executemany(
            "UPDATE players SET skeleton = ?1 WHERE id = ?2 AND skeleton IS NOT ?1",
            [(skeleton(name), player) for player, name in rows],
        )
        db.execute("UPDATE skeleton_progress SET version = ?, reached = ?", (version, rows[-1][0]))
    return len(rows) == CHUNK_ROWS


def _obstacle(db: Connection, name: Name, player: int | None, now: float) -> Obstacle | None:
    """A player's own names, present or resting, are none."""

    def another_has(column: str, value: str) -> bool:
        query = f"SELECT 1 FROM players WHERE {column} = ? AND id IS NOT ?"
        return bool(db.execute(query, (value, player)).fetchone())

    if another_has("folded_name", name.folded):
        return Obstacle.TAKEN
    if resting.owner(db, name.folded, now) not in (None, player):
        return Obstacle.RESTING
    if name.exact:
        return None
    if another_has("skeleton", name.skeleton):
        return Obstacle.TWIN
    return Obstacle.RESTING if resting.has_twin(db, name.skeleton, player, now) else None
