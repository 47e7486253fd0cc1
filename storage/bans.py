"""The players and addresses that an operator has shut out."""

from dataclasses import dataclass
from sqlite3 import Connection


@dataclass(frozen=True)
class Ban:
    """`target` is the name of its `player`, or with none a range of addresses."""

    target: str
    player: int | None
    until: float | None
    reason: str


def add(db: Connection, ban: Ban) -> None:
    network = None if ban.player else ban.target
    db.execute(
        "REPLACE INTO bans VALUES (?, ?, ?, ?)", (ban.player, network, ban.until, ban.reason)
    )


def remove(db: Connection, ban: Ban) -> None:
    column, value = ("player", ban.player) if ban.player else ("network", ban.target)
    db.execute(f"DELETE FROM bans WHERE {column} = ?", (value,))


def load(db: Connection) -> list[Ban]:
    rows = db.execute(
        "SELECT coalesce(network, name), player, until, reason"
        " FROM bans LEFT JOIN players ON id = player ORDER BY bans.rowid"
    )
    return [Ban(*row) for row in rows]
