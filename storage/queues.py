"""Places in the lobby's queues, kept so that a restart does not end a wait."""

from collections.abc import Hashable
from itertools import groupby

from storage import players
from storage.batches import Write
from storage.connection import Connection
from storage.players import StoredPlayer
from storage.sql import replacing


class SetQueuePlace(Write, kind="queue_place"):
    """With no `game`, the player has none. A mode's queue is named `GAME/MODE`."""

    player: int
    game: str = ""
    party: int = 0
    since: float = 0

    @property
    def subject(self) -> Hashable:
        return self.player

    def apply(self, db: Connection) -> None:
        if self.game:
            db.execute(
                "INSERT INTO queue_places"
                " SELECT id, :game, :party, :since FROM players WHERE id = :player"
                + replacing("player", "game, party, since"),
                vars(self),
            )
        else:
            db.execute("DELETE FROM queue_places WHERE player = ?", (self.player,))


def load(db: Connection) -> list[tuple[str, float, list[StoredPlayer]]]:
    """Each party's game, the start of its wait and its players, with the longest wait first."""
    rows = db.execute(
        "SELECT game, since, party, player FROM queue_places"
        " ORDER BY since, party, player != party, player"
    )
    return [
        (game, since, [player for row in party if (player := players.by_id(db, row[3]))])
        for (game, since, _), party in groupby(rows.fetchall(), key=lambda row: row[:3])
    ]
