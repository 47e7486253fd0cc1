"""Finished matches and their score rows."""

from dataclasses import astuple, dataclass
from sqlite3 import Connection

PAGE = 100


@dataclass(frozen=True)
class ScoreRow:
    player: int | None
    name: str
    bot: bool
    team: str
    score: int


@dataclass(frozen=True)
class Match:
    game: str
    room: int
    finished_at: float
    scores: list[ScoreRow]
    winner: str | None = None


def record(db: Connection, match: Match, room_key: str, log: str | None = None) -> None:
    match_id = db.execute(
        "INSERT INTO matches (game, room, room_key, finished_at, winner) VALUES (?, ?, ?, ?, ?)",
        (match.game, match.room, room_key, match.finished_at, match.winner),
    ).lastrowid
    db.executemany(
        "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?)",
        [(match_id, *astuple(row)) for row in match.scores],
    )
    if log is not None:
        db.execute("INSERT INTO match_logs VALUES (?, ?)", (match_id, log))


def latest(db: Connection, room: int | None, room_key: str, before: int | None) -> dict[int, Match]:
    """A page by id, newest first. A private room's matches need its key."""
    filters = {"room_key IN ('', ?)": room_key, "room = ?": room, "id < ?": before}
    given = {test: value for test, value in filters.items() if value is not None}
    rows = db.execute(
        f"SELECT id, game, room, finished_at, winner FROM matches WHERE {' AND '.join(given)}"
        f" ORDER BY id DESC LIMIT {PAGE}",
        list(given.values()),
    ).fetchall()
    return {id: Match(game, room, at, _scores(db, id), won) for id, game, room, at, won in rows}


def _scores(db: Connection, match: int) -> list[ScoreRow]:
    rows = db.execute(
        "SELECT player, name, bot, team, score FROM scores WHERE match = ? ORDER BY rowid", (match,)
    )
    return [
        ScoreRow(player, name, bool(bot), team, score) for player, name, bot, team, score in rows
    ]
