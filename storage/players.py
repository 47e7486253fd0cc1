"""
Players, those whom they block, and what each game remembers of them.

A write for a player who has just been deleted does nothing.
"""

import json
from dataclasses import dataclass
from typing import Any

from storage import keys, mentions, ratings, resting
from storage.connection import Connection
from storage.mentions import DELETED as DELETED
from storage.sql import marks, replacing

HOUR_SECONDS = 3600
DAY_SECONDS = 24 * HOUR_SECONDS


@dataclass(frozen=True)
class StoredPlayer:
    """`password` is a hash, and `blocked` has names by id."""

    id: int
    name: str
    password: str | None
    profiles: dict[str, dict[str, Any]]
    ratings: dict[str, ratings.Rating]
    blocked: dict[int, str]
    created_at: float
    role: int


def create(
    db: Connection, name: str, folded_name: str, key_hash: bytes, now: float
) -> StoredPlayer | None:
    """None if the name is taken."""
    row = db.execute(
        "INSERT INTO players (name, folded_name, created_at, seen_at) VALUES (?1, ?2, ?3, ?3)"
        " ON CONFLICT DO NOTHING RETURNING id",
        (name, folded_name, now),
    ).fetchone()
    if row is None:
        return None
    keys.add(db, row[0], None, key_hash, now)
    return StoredPlayer(row[0], name, None, {}, {}, {}, now, role=0)


def note_visit(db: Connection, key_hash: bytes, now: float) -> None:
    """The owner of that key has been seen. It writes only for a guest, and once a day."""
    player = keys.owner(db, key_hash)
    query = "SELECT 1 FROM players WHERE id = ? AND password IS NULL AND seen_at < ?"
    if db.execute(query, (player, now - DAY_SECONDS)).fetchone():
        db.execute("UPDATE players SET seen_at = ? WHERE id = ?", (now, player))


def delete(db: Connection, player: int, rests_until: float | None = None) -> list[str]:
    """
    Their matches are others' too, so those stay, without the name; `erasures` has what is left to
    do. With no `rests_until`, the name is free at once. Gives the names that they have had.
    """
    if rests_until:
        resting.begin(db, player, rests_until)
    names = mentions.forget(db, player)
    db.execute("UPDATE scores SET name = ? WHERE player = ?", (DELETED, player))
    db.execute("INSERT INTO deletions SELECT id FROM players WHERE id = ?", (player,))
    db.execute("DELETE FROM players WHERE id = ?", (player,))
    return names


def delete_owner(db: Connection, key_hash: bytes, rests_until: float) -> list[str]:
    """Gives no names if the key has ended."""
    player = keys.owner(db, key_hash)
    return delete(db, player, rests_until) if player else []


def last_id(db: Connection) -> int:
    """The highest that has been given, even to someone who is gone."""
    query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'players'"
    return int(db.execute(query).fetchone()[0])


def names_and_roles(db: Connection, ids: list[int]) -> dict[int, tuple[str, int]]:
    query = f"SELECT id, name, role FROM players WHERE id IN {marks(ids)}"
    return {player: (name, role) for player, name, role in db.execute(query, ids)}


def by_id(db: Connection, player: int | None) -> StoredPlayer | None:
    return _load(db, "id = ?", player)


def by_key(db: Connection, key_hash: bytes) -> StoredPlayer | None:
    return by_id(db, keys.owner(db, key_hash))


def by_name(db: Connection, folded_name: str) -> StoredPlayer | None:
    return _load(db, "folded_name = ?", folded_name)


def by_any_name(db: Connection, folded_name: str, now: float) -> StoredPlayer | None:
    """Their present name, or one that rests."""
    return by_name(db, folded_name) or by_id(db, resting.owner(db, folded_name, now))


def set_password(db: Connection, key_hash: bytes, password: str, code_hash: bytes) -> bool:
    """For the owner of that key, who loses every other. False if the key has ended."""
    if (player := keys.owner(db, key_hash)) is None:
        return False
    reset_password(db, player, password, key_hash)
    return set_code(db, key_hash, code_hash)


def reset_password(db: Connection, player: int, password: str, kept_key: bytes = b"") -> None:
    """Their recovery code ends too, since whoever knew the old password could have had it."""
    db.execute("UPDATE players SET password = ?, recovery = NULL WHERE id = ?", (password, player))
    keys.end_all(db, player, but=kept_key)


def set_code(db: Connection, key_hash: bytes, code_hash: bytes) -> bool:
    """The recovery code of that key's owner. False if the key has ended."""
    change = "UPDATE players SET recovery = ? WHERE id = ?"
    return bool(db.execute(change, (code_hash, keys.owner(db, key_hash))).rowcount)


def code_owner(db: Connection, code_hash: bytes) -> int | None:
    row = db.execute("SELECT id FROM players WHERE recovery = ?", (code_hash,)).fetchone()
    return int(row[0]) if row else None


def recover(
    db: Connection, code_hash: bytes, password: str, key_hash: bytes, now: float
) -> StoredPlayer | None:
    """Uses up a recovery code. Its owner is left with that password and that key."""
    if player := code_owner(db, code_hash):
        reset_password(db, player, password)
        keys.add(db, player, password, key_hash, now)
    return by_id(db, player)


def set_block(db: Connection, player: int, other: int, blocked: bool) -> None:
    db.execute(
        "INSERT INTO blocks SELECT a.id, b.id FROM players a, players b WHERE a.id = ? AND b.id = ?"
        " ON CONFLICT DO NOTHING"
        if blocked
        else "DELETE FROM blocks WHERE player = ? AND blocked = ?",
        (player, other),
    )


def blocks(db: Connection, player: int, other: int) -> bool:
    query = "SELECT 1 FROM blocks WHERE player = ? AND blocked = ?"
    return bool(db.execute(query, (player, other)).fetchone())


def save_profile(db: Connection, player: int, game: str, profile: str) -> None:
    db.execute(
        "INSERT INTO profiles SELECT id, ?, ? FROM players WHERE id = ?"
        + replacing("player, game", "profile"),
        (game, profile, player),
    )


def _load(db: Connection, condition: str, value: object) -> StoredPlayer | None:
    query = f"SELECT id, name, password, created_at, role FROM players WHERE {condition}"
    if (row := db.execute(query, (value,)).fetchone()) is None:
        return None
    player, name, password, created_at, role = row
    rows = db.execute("SELECT game, profile FROM profiles WHERE player = ?", (player,))
    profiles = {game: json.loads(profile) for game, profile in rows}
    blocked = db.execute(
        "SELECT id, name FROM blocks JOIN players ON id = blocked WHERE player = ?"
        " ORDER BY blocked",
        (player,),
    )
    held = ratings.of_player(db, player)
    return StoredPlayer(player, name, password, profiles, held, dict(blocked), created_at, role)
