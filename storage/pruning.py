"""
Removes what is past its bound, oldest first.

Each call does one small chunk, so that other work never waits long, and says whether to call again.
"""

from collections.abc import Container

from storage import mentions
from storage.connection import Connection

CHUNK_ROWS = 25
CHUNK_BYTES = 1024 * 1024

# All that a guest could lose, or that others would miss.
_TIES = (
    ("scores", "player"),
    ("appearances", "player"),
    ("ratings", "player"),
    ("achievements", "player"),
    ("built_rooms", "owner"),
    ("room_friends", "player"),
    ("team_members", "player"),
    ("bans", "player"),
    ("mutes", "player"),
    ("blocks", "player"),
    ("blocks", "blocked"),
    ("friends", "player"),
    ("tournament_players", "player"),
    ("tournament_wins", "player"),
)
_UNTIED = " AND ".join(f"NOT EXISTS (SELECT 1 FROM {t} WHERE {c} = players.id)" for t, c in _TIES)


def used_bytes(db: Connection) -> int:
    return db.used_bytes()


def recordings(db: Connection, saved_before: float, most_bytes: int) -> bool:
    return _chunk(
        db,
        "DELETE FROM recordings"
        " WHERE match = (SELECT match FROM recordings ORDER BY saved_at, match LIMIT 1)"
        " AND (saved_at < ? OR (SELECT recording_bytes FROM totals) > ?)",
        saved_before,
        most_bytes,
    )


def logs(db: Connection, most_bytes: int) -> bool:
    return _chunk(
        db,
        "DELETE FROM match_logs WHERE match = (SELECT min(match) FROM match_logs)"
        " AND (SELECT log_bytes FROM totals) > ?",
        most_bytes,
    )


def matches(db: Connection, rated: bool, most: int) -> bool:
    """Their scores, logs and recordings go with them."""
    return _chunk(
        db,
        # Given `rated = ?1`, PostgreSQL would read through all the older ones of the other kind.
        "DELETE FROM matches WHERE rated = ?1"
        " AND id = (SELECT id FROM matches WHERE rated >= ?1 ORDER BY rated, id LIMIT 1)"
        f" AND (SELECT {'rated_matches' if rated else 'unrated_matches'} FROM totals) > ?2",
        rated,
        most,
    )


def traces(db: Connection, seen_before: float) -> bool:
    return _older(db, "traces", "seen_at", seen_before)


def notices(db: Connection, made_before: float) -> bool:
    return _older(db, "notices", "at", made_before)


def resting_names(db: Connection, now: float) -> bool:
    return _chunk(
        db,
        "DELETE FROM resting_names"
        " WHERE name_hash = (SELECT name_hash FROM resting_names WHERE until <= ? LIMIT 1)",
        now,
    )


def audit(db: Connection, made_before: float) -> bool:
    return _chunk(
        db, "DELETE FROM audit WHERE id = (SELECT min(id) FROM audit) AND at < ?", made_before
    )


def board_entries(db: Connection, posted_before: float) -> bool:
    return _older(db, "board_entries", "posted_at", posted_before)


def messages(db: Connection, sent_before: float, most: int) -> bool:
    """A thread goes with its last."""
    return _chunk(
        db,
        "DELETE FROM messages WHERE id = (SELECT min(id) FROM messages)"
        " AND (at < ? OR id <= (SELECT max(id) FROM messages) - ?)",
        sent_before,
        most,
    )


def tournaments(db: Connection, ended_before: float, most: int) -> bool:
    """One at a time, since they may be large. Their wins stay."""
    gone = db.execute(
        "DELETE FROM tournaments WHERE id = (SELECT id FROM tournaments"
        " WHERE ended_at IS NOT NULL AND busy = 0 ORDER BY ended_at LIMIT 1)"
        " AND (ended_at < ? OR id <= (SELECT max(id) FROM tournaments) - ?)",
        (ended_before, most),
    )
    return bool(gone.rowcount)


def friend_requests(db: Connection, made_before: float) -> bool:
    return _older(db, "friend_requests", "at", made_before)


def guests(
    db: Connection, after: int, now: float, seen_before: float, online: Container[int]
) -> int | None:
    """
    Looks through the next players after that id, and deletes the idle guests who have nothing to
    lose. Whoever is `online` is seen now. Gives the id to go on after, or None at the end.
    """
    query = "SELECT id FROM players WHERE id > ? ORDER BY id LIMIT ?"
    ids: list[int] = [player for (player,) in db.execute(query, (after, CHUNK_ROWS))]
    if not ids:
        return None
    db.executemany(
        "UPDATE players SET seen_at = ?1 WHERE id = ?2 AND seen_at < ?1",
        [(now, player) for player in ids if player in online],
    )
    idle = db.execute(
        "SELECT id FROM players"
        f" WHERE id BETWEEN ? AND ? AND password IS NULL AND seen_at < ? AND {_UNTIED}",
        (ids[0], ids[-1], seen_before),
    )
    for (player,) in idle.fetchall():
        mentions.forget(db, player)
        db.execute("DELETE FROM players WHERE id = ?", (player,))
    return ids[-1]


def _older(db: Connection, table: str, time: str, before: float) -> bool:
    one = f"SELECT rowid FROM {table} WHERE {time} < ? LIMIT 1"
    return _chunk(db, f"DELETE FROM {table} WHERE rowid = ({one})", before)


def _chunk(db: Connection, delete_one: str, *values: object) -> bool:
    before = _large_bytes(db)
    for _ in range(CHUNK_ROWS):
        if not db.execute(delete_one, values).rowcount:
            return False
        if before - _large_bytes(db) >= CHUNK_BYTES:
            break
    return True


def _large_bytes(db: Connection) -> int:
    return int(db.execute("SELECT log_bytes + recording_bytes FROM totals").fetchone()[0])
