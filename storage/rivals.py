"""Whom each player has lately met in rated matches."""

from dataclasses import astuple, dataclass

from storage.connection import Connection
from storage.sql import replacing

KEPT = 100  # For each player and game.


@dataclass(frozen=True)
class Rival:
    """Someone who has been met that many times `since` then, and last at that `place`."""

    player: int
    place: str
    since: float
    meetings: int


def of_player(db: Connection, player: int, game: str) -> list[Rival]:
    query = (
        "SELECT rival, place, since, meetings FROM rivals WHERE player = ? AND game = ?"
        " ORDER BY rival"
    )
    return [Rival(*row) for row in db.execute(query, (player, game))]


def save(db: Connection, player: int, game: str, met: list[Rival]) -> None:
    db.executemany(
        "INSERT INTO rivals SELECT id, ?, ?, ?, ?, ? FROM players WHERE id = ?"
        + replacing("player, game, rival", "place, since, meetings"),
        [(game, *astuple(rival), player) for rival in met],
    )
    db.execute(
        "DELETE FROM rivals WHERE player = ?1 AND game = ?2 AND rival IN (SELECT rival FROM rivals"
        f" WHERE player = ?1 AND game = ?2 ORDER BY since DESC, rival LIMIT -1 OFFSET {KEPT})",
        (player, game),
    )


def unmeet(db: Connection, player: int, game: str, met: list[int], at: float) -> list[Rival]:
    """Takes back a meeting with each, if it is still counted. Gives those met no other time."""
    db.executemany(
        "UPDATE rivals SET meetings = meetings - 1"
        " WHERE player = ? AND game = ? AND rival = ? AND since <= ?",
        [(player, game, rival, at) for rival in met],
    )
    rows = db.execute(
        "DELETE FROM rivals WHERE player = ? AND game = ? AND meetings <= 0"
        " RETURNING rival, place, since, meetings",
        (player, game),
    )
    return [Rival(*row) for row in rows]
