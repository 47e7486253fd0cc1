"""The notices that wait for a player."""

from collections.abc import Hashable
from dataclasses import astuple, dataclass

from storage.batches import Write
from storage.connection import Connection

KEPT = 20  # For each player.
KEPT_DAYS = 30


@dataclass(frozen=True)
class Waiting:
    at: float
    reason: str
    detail: str


class SetNotices(Write, kind="notices"):
    """All that waits for one player."""

    player: int
    notices: list[Waiting]

    @property
    def subject(self) -> Hashable:
        return self.player

    def apply(self, db: Connection) -> None:
        db.execute("DELETE FROM notices WHERE player = ?", (self.player,))
        db.executemany(
            "INSERT INTO notices (player, at, reason, detail)"
            " SELECT id, ?, ?, ? FROM players WHERE id = ?",
            [(*astuple(notice), self.player) for notice in self.notices],
        )


def load(db: Connection) -> dict[int, list[Waiting]]:
    """By player, in the order in which they were last changed."""
    found: dict[int, list[Waiting]] = {}
    query = "SELECT player, at, reason, detail FROM notices ORDER BY rowid"
    for player, *notice in db.execute(query):
        found.setdefault(player, []).append(Waiting(*notice))
    return found
