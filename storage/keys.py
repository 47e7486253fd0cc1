"""The hashes of the keys that players are known by: one for each device."""

from storage.connection import Connection

KEYS_PER_PLAYER = 20


def owner(db: Connection, key_hash: bytes) -> int | None:
    row = db.execute("SELECT player FROM player_keys WHERE hash = ?", (key_hash,)).fetchone()
    return int(row[0]) if row else None


def add(db: Connection, player: int, password: str | None, key_hash: bytes, now: float) -> None:
    """Only if that is still their password's hash. Their oldest key makes way."""
    db.execute(
        "INSERT INTO player_keys SELECT ?, id, ? FROM players WHERE id = ? AND password IS ?",
        (key_hash, now, player, password),
    )
    db.execute(
        "DELETE FROM player_keys WHERE hash IN (SELECT hash FROM player_keys WHERE player = ?"
        f" ORDER BY hash = ? DESC, created_at DESC, hash LIMIT -1 OFFSET {KEYS_PER_PLAYER})",
        (player, key_hash),
    )


def any_of(db: Connection, player: int, spare: bytes, now: float) -> bytes:
    """Their newest. If they have none, `spare` becomes one."""
    query = "SELECT hash FROM player_keys WHERE player = ? ORDER BY created_at DESC, hash"
    if row := db.execute(query, (player,)).fetchone():
        return bytes(row[0])
    db.execute("INSERT INTO player_keys VALUES (?, ?, ?)", (spare, player, now))
    return spare


def end(db: Connection, key_hash: bytes) -> None:
    db.execute("DELETE FROM player_keys WHERE hash = ?", (key_hash,))


def end_all(db: Connection, player: int, but: bytes = b"") -> None:
    db.execute("DELETE FROM player_keys WHERE player = ? AND hash != ?", (player, but))
