"""Games' boards, such as the times of one day's puzzle. Each player has one entry on a board."""

from dataclasses import dataclass

from storage.connection import Connection

SHOWN = 20
KEPT_DAYS = 30


@dataclass(frozen=True)
class Place:
    """Equal values share a rank."""

    rank: int
    name: str
    value: int


@dataclass(frozen=True)
class Ranking:
    """A board's count of entries, the best of them, and one player's own."""

    entries: int
    best: list[Place]
    own: Place | None


def post(db: Connection, game: str, board: str, player: int, value: int, now: float) -> None:
    """A player's first entry stands."""
    db.execute(
        "INSERT INTO board_entries (game, board, player, value, posted_at, banned)"
        " SELECT ?, ?, id, ?, ?, banned FROM players WHERE id = ? ON CONFLICT DO NOTHING",
        (game, board, value, now, player),
    )


def ranking(db: Connection, game: str, board: str, player: int | None) -> Ranking:
    on_board = "FROM board_entries WHERE game = :game AND board = :board AND banned = 0"
    places = (
        f"SELECT 1 + (SELECT count(*) {on_board} AND value < entry.value),"
        f" (SELECT name FROM players WHERE id = player), value FROM (SELECT * {on_board}) AS entry"
    )
    given = {"game": game, "board": board, "player": player}
    (entries,) = db.execute(f"SELECT count(*) {on_board}", given).fetchone()
    best = db.execute(f"{places} ORDER BY value, posted_at LIMIT {SHOWN}", given).fetchall()
    own = db.execute(f"{places} WHERE player = :player", given).fetchone()
    return Ranking(entries, [Place(*row) for row in best], own and Place(*own))
