"""The players and addresses that have been shut out."""

import json
from dataclasses import dataclass

from storage.connection import Connection

SPARES_NOBODY = 3  # Above the role of any player.

_COLUMNS = "player, network, until, reason, devices, origin, spares"


@dataclass(frozen=True)
class Ban:
    """
    Of a `player` and their `devices`, or else of the range of addresses that is its `target`. The
    latter may have come with the ban of a player, its `origin`, and it lets in the role that it
    `spares` and those above.
    """

    target: str
    player: int | None
    until: float | None
    reason: str
    devices: tuple[str, ...] = ()
    origin: int | None = None
    spares: int = SPARES_NOBODY


def add(db: Connection, ban: Ban) -> None:
    remove(db, ban)
    db.execute(
        f"INSERT INTO bans ({_COLUMNS})"
        " VALUES (:player, :target, :until, :reason, :devices, :origin, :spares)",
        vars(ban)
        | {"target": None if ban.player else ban.target, "devices": json.dumps(ban.devices)},
    )


def remove(db: Connection, ban: Ban) -> None:
    column, value = ("player", ban.player) if ban.player else ("network", ban.target)
    db.execute(f"DELETE FROM bans WHERE {column} = ?", (value,))


def load(db: Connection) -> list[Ban]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM bans ORDER BY rowid")
    return [
        Ban(network or "", player, until, reason, tuple(json.loads(devices)), origin, spares)
        for player, network, until, reason, devices, origin, spares in rows
    ]
