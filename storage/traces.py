"""The addresses and devices that each player has lately used. They outlast the account."""

from collections.abc import Hashable

from storage.batches import Write
from storage.connection import Connection
from storage.sql import replacing

KEPT = 5  # Of each kind, for each player.
ADDRESS, DEVICE = "address", "device"


class NoteTrace(Write, kind="trace"):
    """`values` are by kind."""

    player: int
    values: dict[str, str]
    at: float

    @property
    def subject(self) -> Hashable:
        return self.player

    def apply(self, db: Connection) -> None:
        for kind, value in self.values.items():
            db.execute(
                "INSERT INTO traces (player, kind, value, seen_at) VALUES (?, ?, ?, ?)"
                + replacing("player, kind, value", "seen_at, rowid"),
                (self.player, kind, value, self.at),
            )
            db.execute(
                "DELETE FROM traces WHERE rowid IN (SELECT rowid FROM traces"
                f" WHERE player = ? AND kind = ? ORDER BY +rowid DESC LIMIT -1 OFFSET {KEPT})",
                (self.player, kind),
            )


def of_player(db: Connection, player: int, kind: str) -> list[str]:
    """The latest first."""
    query = "SELECT value FROM traces WHERE player = ? AND kind = ? ORDER BY +rowid DESC"
    return [value for (value,) in db.execute(query, (player, kind))]
