"""Each player's rating in each game."""

from dataclasses import astuple, dataclass

from storage.connection import Connection
from storage.sql import replacing

PAGE = 50
PAGES = 200  # No more are listed, since a page costs as much as all those before it.
COURSE = 100
COURSES = 1000  # The matches that are read to find each game's course.

_COLUMNS = "mu, sigma, points, matches, wins, counted, rivals, listed"


@dataclass(frozen=True)
class Rating:
    """They are `listed` once enough of their matches have `counted`, against enough `rivals`."""

    mu: float
    sigma: float
    points: int
    matches: int
    wins: int
    counted: int = 0
    rivals: int = 0
    listed: bool = False


def of_player(db: Connection, player: int) -> dict[str, Rating]:
    rows = db.execute(f"SELECT game, {_COLUMNS} FROM ratings WHERE player = ?", (player,))
    return {game: Rating(*rating) for game, *rating in rows}


def courses(db: Connection, player: int) -> dict[str, list[tuple[float, int]]]:
    """By game, the time of each of their latest rated matches and the points after, in order."""
    rows = db.execute(
        "SELECT game, finished_at, rating FROM scores CROSS JOIN matches ON id = match"
        " WHERE player = ? AND likely(in_profile) AND rating IS NOT NULL"
        f" ORDER BY match DESC LIMIT {COURSES}",
        (player,),
    )
    found: dict[str, list[tuple[float, int]]] = {}
    for game, at, points in rows:
        found.setdefault(game, []).append((at, points))
    return {game: course[:COURSE][::-1] for game, course in found.items()}


def save(db: Connection, player: int, game: str, rating: Rating) -> None:
    db.execute(
        f"INSERT INTO ratings (player, banned, game, {_COLUMNS})"
        " SELECT id, banned, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?"
        + replacing("player, game", _COLUMNS),
        (game, *astuple(rating), player),
    )


def delete(db: Connection, player: int, game: str) -> None:
    db.execute("DELETE FROM ratings WHERE player = ? AND game = ?", (player, game))


def relist(db: Connection, matches: int, rivals: int) -> None:
    """Lists those who have that many of each, and no others. It writes only if it must."""
    wrong = "listed != CAST(counted >= ? AND rivals >= ? AS INTEGER)"
    if db.execute(f"SELECT 1 FROM ratings WHERE {wrong}", (matches, rivals)).fetchone():
        db.execute(f"UPDATE ratings SET listed = 1 - listed WHERE {wrong}", (matches, rivals))


def leaders(db: Connection, game: str, page: int) -> list[tuple[str, Rating]]:
    """The listed and unbanned, best first. The pages before are skipped in the index alone."""
    if page >= PAGES:
        return []
    rows = db.execute(
        f"SELECT name, {_COLUMNS} FROM ratings JOIN players ON id = player"
        " WHERE game = :game AND player IN (SELECT player FROM ratings WHERE game = :game"
        "  AND listed = 1 AND banned = 0"
        f"  ORDER BY points DESC, player LIMIT {PAGE} OFFSET :skipped)"
        " ORDER BY +points DESC, player",
        {"game": game, "skipped": page * PAGE},
    )
    return [(name, Rating(*rating)) for name, *rating in rows]
