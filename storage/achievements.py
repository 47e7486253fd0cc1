"""Each player's progress in each game's achievements."""

from storage.connection import Connection


def advance(db: Connection, player: int, game: str, name: str, steps: int = 1) -> int:
    """Gives the new progress, or 0 for a player who has been deleted."""
    row = db.execute(
        "INSERT INTO achievements SELECT id, ?1, ?2, ?3 FROM players WHERE id = ?4"
        " ON CONFLICT (player, game, name) DO UPDATE SET progress = achievements.progress + ?3"
        " RETURNING progress",
        (game, name, steps, player),
    ).fetchone()
    return int(row[0]) if row else 0


def of_player(db: Connection, player: int) -> dict[tuple[str, str], int]:
    """Progress by game and name."""
    rows = db.execute("SELECT game, name, progress FROM achievements WHERE player = ?", (player,))
    return {(game, name): progress for game, name, progress in rows}
