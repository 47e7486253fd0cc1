"""Takes a player's names out of what reporters and moderators have written about them."""

import re
from collections.abc import Collection

from storage.connection import Connection

DELETED = "(deleted)"

_LETTER = r"[^\W_\u0e00-\U0010ffff]"  # From Thai on, most scripts put no space between words.
_IN_REPORTS = "report IN (SELECT id FROM reports WHERE player = :player)"
_TEXTS = (
    ("complaints", "rowid", "note", _IN_REPORTS),
    ("complaints", "rowid", "room_name", _IN_REPORTS),
    ("reports", "id", "note", "player = :player"),
    ("audit", "id", "reason", "player = :player"),
    ("mutes", "player", "reason", "player = :player"),
    ("bans", "rowid", "reason", "player = :player OR origin = :player"),
)


def without(names: Collection[str], text: str) -> str:
    """A name counts in any letter case, but only as a whole word."""
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(f"(?i)(?<!{_LETTER})({either})(?!{_LETTER})", DELETED, text) if names else text


def forget(db: Connection, player: int) -> list[str]:
    """For someone who is about to be deleted. Gives all the names that they have had."""
    query = (
        "SELECT name FROM players WHERE id = ?1"
        " UNION ALL SELECT name FROM former_names WHERE player = ?1"
    )
    names = [name for (name,) in db.execute(query, (player,))]
    for table, key, column, theirs in _TEXTS:
        query = f"SELECT {key}, {column} FROM {table} WHERE ({theirs}) AND {column} != ''"
        rows = db.execute(query, {"player": player}).fetchall()
        db.executemany(
            f"UPDATE {table} SET {column} = ? WHERE {key} = ?",
            [(without(names, text), row) for row, text in rows],
        )
    return names
