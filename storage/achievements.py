"""Each player's progress in each game's achievements."""

from sqlite3 import Connection


def advance(db: Connection, player: int, game: str, name: str) -> int:
    """Adds one, and gives the new progress."""
    (progress,) = db.execute(
        "INSERT INTO achievements VALUES (?, ?, ?, 1)"
        " ON CONFLICT DO UPDATE SET progress = progress + 1 RETURNING progress",
        (player, game, name),
    ).fetchone()
    return int(progress)


def of_player(db: Connection, player: int) -> dict[tuple[str, str], int]:
    """Progress by game and name."""
    rows = db.execute("SELECT game, name, progress FROM achievements WHERE player = ?", (player,))
    return {(game, name): progress for game, name, progress in rows}
