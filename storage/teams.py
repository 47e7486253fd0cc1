"""The lobby's teams, kept so that a restart does not split them."""

from itertools import groupby

from storage import players
from storage.connection import Connection
from storage.players import StoredPlayer
from storage.sql import replacing


def join(db: Connection, player: int, key: str, game: str, place: int) -> None:
    db.execute(
        "INSERT INTO team_members SELECT id, ?, ?, ? FROM players WHERE id = ?"
        + replacing("player", "team_key, game, place"),
        (key, game, place, player),
    )


def leave(db: Connection, player: int) -> None:
    db.execute("DELETE FROM team_members WHERE player = ?", (player,))


def load(db: Connection) -> list[tuple[str, str, list[StoredPlayer]]]:
    """Each team's key, game and members."""
    rows = db.execute("SELECT team_key, game, player FROM team_members ORDER BY team_key, place")
    return [
        (key, game, [player for row in members if (player := players.by_id(db, row[2]))])
        for (key, game), members in groupby(rows.fetchall(), key=lambda row: row[:2])
    ]
