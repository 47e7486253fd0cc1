"""Finds players by the start of a name."""

from storage.connection import Connection

PAGE = 20

_LAST_CHARACTER = "\U0010ffff"


def players(db: Connection, start: str, with_banned: bool = False) -> list[tuple[int, str]]:
    """The ids and names of a page of those whose folded name begins so, in order of that."""
    among = "WHERE" if with_banned else "INDEXED BY players_unbanned WHERE banned = 0 AND"
    rows = db.execute(
        f"SELECT id, name FROM players {among} folded_name BETWEEN ? AND ?"
        f" ORDER BY folded_name LIMIT {PAGE}",
        (start, start + _LAST_CHARACTER),
    )
    return rows.fetchall()
