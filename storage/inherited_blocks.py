"""Blocks that pass to a new guest from those who were lately on the same device."""

from storage.connection import Connection

FORERUNNERS = 20  # Only so many of a device's latest players are looked at.

_BLOCKERS = f"""
WITH earlier AS (
    SELECT player AS id FROM traces WHERE kind = 'device' AND value = ?
    ORDER BY rowid DESC LIMIT {FORERUNNERS}
)
SELECT player FROM blocks WHERE blocked IN (SELECT id FROM earlier)
UNION SELECT player FROM lapsed_blocks WHERE blocked IN (SELECT id FROM earlier)
"""


def inherit(db: Connection, guest: int, device: str, most: int) -> dict[int, str]:
    """Adds them, for those with fewer than `most` blocks. Gives the guest's name for each."""
    if not (row := db.execute("SELECT name FROM players WHERE id = ?", (guest,)).fetchone()):
        return {}
    add = (
        "INSERT INTO blocks SELECT ?1, ?2"
        " WHERE (SELECT count(*) FROM blocks WHERE player = ?1) < ?3 ON CONFLICT DO NOTHING"
    )
    return {
        blocker: row[0]
        for (blocker,) in db.execute(_BLOCKERS, (device,)).fetchall()
        if db.execute(add, (blocker, guest, most)).rowcount
    }
