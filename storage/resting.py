"""Freed names, which rest before anyone else may take them. Only hashes of them are kept."""

from hashlib import sha256

from storage.connection import Connection
from storage.sql import replacing


def begin(db: Connection, player: int, until: float) -> None:
    """Their present name is about to be freed."""
    query = "SELECT folded_name, coalesce(skeleton, folded_name) FROM players WHERE id = ?"
    if row := db.execute(query, (player,)).fetchone():
        db.execute(
            "INSERT INTO resting_names VALUES (?, ?, ?, ?)"
            + replacing("name_hash", "skeleton_hash, player, until"),
            (*map(_hash, row), player, until),
        )


def end(db: Connection, folded_name: str) -> None:
    db.execute("DELETE FROM resting_names WHERE name_hash = ?", (_hash(folded_name),))


def owner(db: Connection, folded_name: str, now: float) -> int | None:
    """Who last had that name, if it rests. Their account may be gone."""
    query = "SELECT player FROM resting_names WHERE name_hash = ? AND until > ?"
    row = db.execute(query, (_hash(folded_name), now)).fetchone()
    return int(row[0]) if row else None


def has_twin(db: Connection, skeleton: str, but: int | None, now: float) -> bool:
    """Whether a name that looks like that rests, other than one of that player's."""
    query = "SELECT 1 FROM resting_names WHERE skeleton_hash = ? AND player IS NOT ? AND until > ?"
    return bool(db.execute(query, (_hash(skeleton), but, now)).fetchone())


def _hash(text: str) -> bytes:
    return sha256(text.encode()).digest()
