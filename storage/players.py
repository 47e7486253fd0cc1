"""Players, the keys that they are known by, and what each game remembers of them."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any


@dataclass(frozen=True)
class StoredPlayer:
    id: int
    name: str
    profiles: dict[str, dict[str, Any]]


def create(
    db: Connection, name: str, folded_name: str, key_hash: bytes, now: float
) -> StoredPlayer | None:
    """None if the name is taken."""
    row = db.execute(
        "INSERT INTO players (name, folded_name, created_at) VALUES (?, ?, ?)"
        " ON CONFLICT DO NOTHING RETURNING id",
        (name, folded_name, now),
    ).fetchone()
    if row is None:
        return None
    db.execute("INSERT INTO player_keys VALUES (?, ?)", (key_hash, row[0]))
    return StoredPlayer(row[0], name, {})


def delete(db: Connection, player: int) -> None:
    db.execute("DELETE FROM players WHERE id = ?", (player,))


def by_key(db: Connection, key_hash: bytes) -> StoredPlayer | None:
    query = "SELECT id, name FROM players JOIN player_keys ON player = id WHERE hash = ?"
    return _load(db, db.execute(query, (key_hash,)).fetchone())


def by_name(db: Connection, folded_name: str) -> StoredPlayer | None:
    query = "SELECT id, name FROM players WHERE folded_name = ?"
    return _load(db, db.execute(query, (folded_name,)).fetchone())


def save_profile(db: Connection, player: int, game: str, profile: dict[str, Any]) -> None:
    db.execute("REPLACE INTO profiles VALUES (?, ?, ?)", (player, game, json.dumps(profile)))


def _load(db: Connection, row: tuple[int, str] | None) -> StoredPlayer | None:
    if row is None:
        return None
    profiles = db.execute("SELECT game, profile FROM profiles WHERE player = ?", row[:1])
    return StoredPlayer(*row, {game: json.loads(profile) for game, profile in profiles})
