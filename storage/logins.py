"""Who is logged in to a cluster, so that a token outlives the coordinator that gave it."""

from collections.abc import Hashable

from storage import players
from storage.batches import Write
from storage.database import Connection
from storage.players import StoredPlayer

PAGE = 200


class SetLogin(Write, kind="login"):
    """With no `token_hash`, it has ended."""

    player: int
    token_hash: bytes
    key_hash: bytes

    @property
    def subject(self) -> Hashable:
        return self.player

    def apply(self, db: Connection) -> None:
        db.execute("DELETE FROM logins WHERE player = ?", (self.player,))
        if self.token_hash:
            db.execute(
                "INSERT INTO logins SELECT id, ?, ? FROM players WHERE id = ?",
                (self.token_hash, self.key_hash, self.player),
            )


def page(db: Connection, after: int) -> list[tuple[StoredPlayer, bytes, bytes]]:
    """By id, each with the hashes of its token and its key. One whose key has ended is left out."""
    rows = db.execute(
        "SELECT logins.player, token_hash, key_hash FROM logins JOIN player_keys ON hash = key_hash"
        f" WHERE logins.player > ? ORDER BY logins.player LIMIT {PAGE}",
        (after,),
    ).fetchall()
    return [(one, token, key) for id, token, key in rows if (one := players.by_id(db, id))]
