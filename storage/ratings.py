"""Each player's rating in each game."""

from dataclasses import astuple, dataclass
from sqlite3 import Connection

PAGE = 50
PAGES = 200  # No more are listed, since a page costs as much as all those before it.

_COLUMNS = "mu, sigma, points, matches, wins"


@dataclass(frozen=True)
class Rating:
    mu: float
    sigma: float
    points: int
    matches: int
    wins: int


def of_player(db: Connection, player: int) -> dict[str, Rating]:
    rows = db.execute(f"SELECT game, {_COLUMNS} FROM ratings WHERE player = ?", (player,))
    return {game: Rating(*rating) for game, *rating in rows}


def save(db: Connection, player: int, game: str, rating: Rating) -> None:
    db.execute(
        "REPLACE INTO ratings SELECT id, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?",
        (game, *astuple(rating), player),
    )


def leaders(db: Connection, game: str, page: int) -> list[tuple[str, Rating]]:
    """Names and ratings, best first. The pages before are skipped in the index alone."""
    if page >= PAGES:
        return []
    rows = db.execute(
        f"SELECT name, {_COLUMNS} FROM ratings JOIN players ON id = player"
        " WHERE game = :game AND player IN (SELECT player FROM ratings WHERE game = :game"
        f"  ORDER BY points DESC, player LIMIT {PAGE} OFFSET :skipped)"
        " ORDER BY +points DESC, player",
        {"game": game, "skipped": page * PAGE},
    )
    return [(name, Rating(*rating)) for name, *rating in rows]
