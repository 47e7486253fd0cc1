"""Finds players by the start of a name."""

from sqlite3 import Connection

PAGE = 20

_LAST_CHARACTER = "\U0010ffff"


def players(db: Connection, start: str, with_banned: bool = False) -> list[tuple[int, str]]:
    """The ids and names of a page of those whose folded name begins so, in order of that."""
    rows = db.execute(
        "SELECT id, name FROM players WHERE folded_name BETWEEN ? AND ?"
        " AND (? OR NOT EXISTS (SELECT 1 FROM bans WHERE player = players.id))"
        f" ORDER BY folded_name LIMIT {PAGE}",
        (start, start + _LAST_CHARACTER, with_banned),
    )
    return rows.fetchall()
