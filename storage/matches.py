"""Finished matches and their score rows."""

import json
from dataclasses import astuple, dataclass, field, replace

from storage import recordings
from storage.connection import Connection
from storage.players import DELETED
from storage.sql import marks

PAGE = 100
HISTORY = 20
BUILT_ROOM_MATCHES = 1000  # It bounds the cost of `lock`.

_SCORE = "player, name, bot, team, score, walked_out, rating, change"


@dataclass(frozen=True)
class ScoreRow:
    """A game fills in the first five."""

    player: int | None
    name: str
    bot: bool
    team: str
    score: int
    walked_out: bool = False
    rating: int | None = None
    change: int | None = None


@dataclass(frozen=True)
class Headline:
    """A match in short: each team's score, and what was played if the game's title does not say."""

    scores: dict[str, int] = field(default_factory=dict)
    title: str = ""


@dataclass(frozen=True)
class Match:
    """`id` and `replay` are known once it is stored."""

    game: str
    room: int
    finished_at: float
    scores: list[ScoreRow]
    winner: str | None = None
    rated: bool = False
    id: int = 0
    replay: bool = False
    aborted: bool = False
    conceded: str | None = None  # The team that resigned or aborted it, and stayed.
    headline: Headline = field(default_factory=Headline)
    retired: list[str] = field(default_factory=list)  # Those that resigned while others played on.


def record(
    db: Connection,
    match: Match,
    room_key: str,
    log: str | None = None,
    recording: bytes | None = None,
) -> int:
    """Gives its id."""
    headline = match.headline
    (match_id,) = db.execute(
        "INSERT INTO matches (game, room, room_key, finished_at, winner, rated, aborted, conceded,"
        " title, team_scores, retired)"
        " VALUES (:game, :room, :key, :finished_at, :winner, :rated, :aborted, :conceded, :title,"
        " :team_scores, :retired) RETURNING id",
        vars(match)
        | {"retired": json.dumps(match.retired)}
        | {"key": room_key, "title": headline.title, "team_scores": json.dumps(headline.scores)},
    ).fetchone()
    rows = [_as_named_now(db, row) for row in match.scores]
    db.executemany(
        f"INSERT INTO scores (match, {_SCORE}, in_profile) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(match_id, *astuple(row), bool(row.player and not room_key)) for row in rows],
    )
    if log is not None:
        db.execute("INSERT INTO match_logs VALUES (?, ?)", (match_id, log))
    if recording:
        recordings.save(db, match_id, match.finished_at, recording)
    _trim_built_room(db, match.room)
    return int(match_id)


def lock(db: Connection, room: int, room_key: str) -> None:
    """From now on, all the room's matches need that key."""
    db.execute(
        "UPDATE scores SET in_profile = 0 WHERE in_profile = 1"
        " AND match IN (SELECT id FROM matches WHERE room = ? AND room_key = '')",
        (room,),
    )
    db.execute("UPDATE matches SET room_key = ? WHERE room = ?", (room_key, room))


def latest(db: Connection, room: int | None, room_key: str, before: int | None) -> list[Match]:
    """A page, newest first. A private room's matches need its key."""
    filters = {"room_key = ?": room_key, "room = ?": room, "id < ?": before}
    given = {test: value for test, value in filters.items() if value is not None}
    # One query for each key, so that both read no more than a page of an index.
    page = f"SELECT id FROM matches WHERE {' AND '.join(given)} ORDER BY id DESC LIMIT {PAGE}"
    key, *others = given.values()
    either = f"SELECT id FROM ({page}) AS public UNION SELECT id FROM ({page}) AS private"
    condition = f"id IN ({either}) ORDER BY id DESC LIMIT {PAGE}"
    return _select(db, condition, "", *others, key, *others)


def by_id(db: Connection, match: int, room_key: str) -> Match | None:
    return next(iter(_select(db, "id = ? AND room_key IN ('', ?)", match, room_key)), None)


def by_id_alone(db: Connection, match: int) -> Match | None:
    """For a moderator, who needs no key."""
    return next(iter(_select(db, "id = ?", match)), None)


def unrate(db: Connection, match: int) -> None:
    db.execute("UPDATE matches SET rated = 0 WHERE id = ?", (match,))
    db.execute("UPDATE scores SET rating = NULL, change = NULL WHERE match = ?", (match,))


def last_of_room(db: Connection, room: int) -> Match | None:
    return next(iter(_select(db, "room = ? ORDER BY id DESC LIMIT 1", room)), None)


def of_player(db: Connection, player: int) -> list[Match]:
    """Their latest public ones."""
    theirs = (
        "SELECT match FROM scores WHERE player = ? AND likely(in_profile)"
        f" ORDER BY match DESC LIMIT {HISTORY}"
    )
    return _select(db, f"id IN ({theirs}) ORDER BY id DESC", player)


def _select(db: Connection, condition: str, *values: object) -> list[Match]:
    rows = db.execute(
        "SELECT id, game, room, finished_at, winner, rated, aborted, conceded, title, team_scores,"
        " retired, (SELECT bytes FROM recordings WHERE match = id)"
        f" FROM matches WHERE {condition}",
        values,
    ).fetchall()
    found, scores = [], _scores(db, [row[0] for row in rows])
    for id, game, room, at, won, rated, aborted, conceded, title, totals, retired, replay in rows:
        ending = bool(aborted), conceded, Headline(json.loads(totals), title), json.loads(retired)
        found.append(Match(game, room, at, scores[id], won, bool(rated), id, bool(replay), *ending))
    return found


def _scores(db: Connection, ids: list[int]) -> dict[int, list[ScoreRow]]:
    found: dict[int, list[ScoreRow]] = {match: [] for match in ids}
    query = f"SELECT match, {_SCORE} FROM scores WHERE match IN {marks(ids)} ORDER BY match, rowid"
    for match, player, name, bot, team, score, walked_out, *rating in db.execute(query, ids):
        found[match].append(
            ScoreRow(player, name, bool(bot), team, score, bool(walked_out), *rating)
        )
    return found


def _trim_built_room(db: Connection, room: int) -> None:
    """More than one at a time, so that a room which is far over comes down."""
    if db.execute("SELECT 1 FROM built_rooms WHERE id = ?", (room,)).fetchone():
        db.execute(
            "DELETE FROM matches WHERE id IN"
            " (SELECT id FROM matches WHERE room = ? ORDER BY id DESC LIMIT 10 OFFSET ?)",
            (room, BUILT_ROOM_MATCHES),
        )


def _as_named_now(db: Connection, row: ScoreRow) -> ScoreRow:
    """Someone may be renamed, or delete their account, while the match goes on."""
    if row.player is None:
        return row
    found = db.execute("SELECT name FROM players WHERE id = ?", (row.player,)).fetchone()
    return replace(row, name=found[0]) if found else replace(row, player=None, name=DELETED)
