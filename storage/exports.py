"""What is stored of a player, in sections that are read a page at a time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from storage.connection import Connection
from storage.players import DELETED

PAGE = 200

Place = tuple[int, int]
START: Place = 0, 0

_FLAGS = {"has_password", "has_recovery_code", "friends_only", "imposed", "listed", "rated"}
_FLAGS |= {"aborted", "walked_out", "builder", "unlisted", "removed", "directs"}
# The other actions on a player may tell that they were reported, or by whom.
_SANCTIONS = (
    *("warn", "mute", "unmute", "kick", "ban", "unban", "rename"),
    *("remove_line", "unlist", "relist", "demolish"),
)
_JSON = {"profile", "blueprint", "friends"}


@dataclass(frozen=True)
class Section:
    """
    A query of the `:player`'s rows in those tables. One with no small bound is `paged`: its first
    two columns are its order, and it goes on after `:a` and `:b`. Times end in `at` or `until`.
    """

    tables: str
    query: str
    paged: int = 0


def _name(column: str) -> str:
    return f"coalesce((SELECT name FROM players WHERE id = {column}), '{DELETED}')"


SECTIONS = {
    "account": Section(
        "players friends_only",
        "SELECT id, name, created_at, seen_at, password IS NOT NULL AS has_password,"
        " recovery IS NOT NULL AS has_recovery_code,"
        " CASE role WHEN 2 THEN 'admin' WHEN 1 THEN 'moderator' ELSE 'player' END AS role,"
        " EXISTS (SELECT 1 FROM friends_only WHERE player = id) AS friends_only"
        " FROM players WHERE id = :player",
    ),
    "former_names": Section(
        "former_names",
        "SELECT name, until, imposed FROM former_names WHERE player = :player ORDER BY rowid",
    ),
    "logins": Section("player_keys", "SELECT created_at FROM player_keys WHERE player = :player"),
    "profiles": Section("profiles", "SELECT game, profile FROM profiles WHERE player = :player"),
    "ratings": Section(
        "ratings",
        "SELECT game, points AS rating, mu, sigma, matches, wins, listed FROM ratings"
        " WHERE player = :player",
    ),
    "rivals": Section(
        "rivals",
        f"SELECT game, {_name('rival')} AS name, meetings FROM rivals WHERE player = :player",
    ),
    "matches": Section(
        "scores",
        "SELECT scores.rowid, 0, id, game, finished_at, winner, rated, aborted, team, score,"
        " walked_out, rating, change FROM scores CROSS JOIN matches ON id = match"
        " WHERE player = :player AND scores.rowid > :a ORDER BY scores.rowid",
        PAGE,
    ),
    "achievements": Section(
        "achievements", "SELECT game, name, progress FROM achievements WHERE player = :player"
    ),
    "board_entries": Section(
        "board_entries",
        "SELECT game, board, value, posted_at FROM board_entries WHERE player = :player",
    ),
    "team": Section("team_members", "SELECT game, place FROM team_members WHERE player = :player"),
    "queue": Section("queue_places", "SELECT game FROM queue_places WHERE player = :player"),
    "tournaments": Section(
        "tournament_players",
        "SELECT tournament, 0, id, head, directs, team"
        " FROM tournament_players CROSS JOIN tournaments ON id = tournament"
        " WHERE player = :player AND tournament > :a ORDER BY tournament",
        PAGE,
    ),
    "tournament_wins": Section(
        "tournament_wins",
        "SELECT tournament, name, game, format, team, teams, ended_at FROM tournament_wins"
        " WHERE player = :player",
    ),
    "friends": Section(
        "friends", f"SELECT {_name('friend')} AS name FROM friends WHERE player = :player"
    ),
    "friend_requests": Section(
        "friend_requests",
        f"SELECT {_name('asker')} AS asker, {_name('asked')} AS asked, at FROM friend_requests"
        " WHERE asker = :player OR asked = :player",
    ),
    "blocks": Section(
        "blocks", f"SELECT {_name('blocked')} AS name FROM blocks WHERE player = :player"
    ),
    "messages_sent": Section(
        "messages threads",
        f"SELECT recipient, id, {_name('recipient')} AS recipient, at, text FROM messages"
        " WHERE sender = :player AND (recipient, id) > (:a, :b) ORDER BY 1, 2",
        PAGE,
    ),
    "messages_received": Section(
        "messages threads",
        f"SELECT other, id, {_name('other')} AS sender, at, text FROM threads"
        " CROSS JOIN messages ON sender = other AND recipient = player"
        " WHERE player = :player AND other >= :a AND (other > :a OR id > :b) ORDER BY 1, 2",
        PAGE,
    ),
    "built_rooms": Section(
        "built_rooms",
        "SELECT id, 0, id, game, name, entry, unlisted, saved_at, blueprint,"
        f" (SELECT json_group_array({_name('player')}) FROM (SELECT player FROM room_friends"
        "  WHERE room = built_rooms.id ORDER BY player) AS invited) AS friends"
        " FROM built_rooms WHERE owner = :player AND id > :a ORDER BY id",
        1,  # A blueprint may be large.
    ),
    "shared_rooms": Section(
        "room_friends",
        "SELECT room, 0, room AS id, name, builder FROM room_friends CROSS JOIN built_rooms"
        " ON id = room WHERE player = :player AND room > :a ORDER BY room",
        PAGE,
    ),
    "chat": Section(
        "chat_lines",
        "SELECT id, 0, at, text, removed FROM chat_lines WHERE author = :player AND id > :a"
        " ORDER BY id",
        PAGE,
    ),
    "reports_made": Section(
        "complaints",
        f"SELECT complaints.rowid, 0, at, {_name('player')} AS about, offence, complaints.note"
        " FROM complaints CROSS JOIN reports ON id = report"
        " WHERE reporter = :player AND complaints.rowid > :a ORDER BY complaints.rowid",
        PAGE,
    ),
    "sanctions": Section(
        "audit",
        "SELECT id, 0, at, action, reason, until FROM audit WHERE player = :player AND id > :a"
        f" AND action IN {_SANCTIONS} ORDER BY id",
        PAGE,
    ),
    "bans": Section("bans", "SELECT until, reason FROM bans WHERE player = :player"),
    "mutes": Section("mutes", "SELECT until, reason FROM mutes WHERE player = :player"),
    "addresses": Section(
        "traces",
        "SELECT value AS address, seen_at FROM traces WHERE player = :player AND kind = 'address'",
    ),
    "notices": Section(
        "notices", "SELECT at, detail FROM notices WHERE player = :player ORDER BY rowid"
    ),
}

LEFT_OUT = {
    "appearances": "It repeats their matches and their names.",
    "deletions": "It is only of players who are gone.",
    "lapsed_blocks": "Those were of players who have since been deleted.",
    "logins": "It has only hashes of the secrets of their present login.",
    "rating_steps": "It is the arithmetic behind each match's `change`.",
    "reports": "Those about them would tell who had reported them.",
    "resting_names": "It has hashes of their former names.",
}


def page(db: Connection, name: str, player: int, after: Place) -> tuple[list[str], Place | None]:
    """Each row as JSON, and where to go on from, if there may be more."""
    section = SECTIONS[name]
    query = f"{section.query} LIMIT {section.paged or -1}"
    cursor = db.execute(query, {"player": player, "a": after[0], "b": after[1]})
    rows, first = cursor.fetchall(), 2 if section.paged else 0
    columns = [column[0] for column in cursor.description[first:]]
    records = (dict(_fields(columns, row[first:])) for row in rows)
    more = section.paged and len(rows) == section.paged
    return [json.dumps(r, ensure_ascii=False) for r in records], rows[-1][:2] if more else None


def _fields(columns: list[str], row: tuple[Any, ...]) -> Iterator[tuple[str, object]]:
    for column, value in zip(columns, row, strict=True):
        if column == "head":  # A tournament's.
            yield from ((name, json.loads(value)[name]) for name in ("name", "state"))
        else:
            yield column, _plain(column, value)


def _plain(column: str, value: float | str | bytes | None) -> object:
    if isinstance(value, str | bytes):
        return json.loads(value) if column in _JSON else value
    if value is not None and column.rpartition("_")[2] in ("at", "until"):
        return datetime.fromtimestamp(value, UTC).isoformat("T", "seconds") if value else None
    return bool(value) if column in _FLAGS else value
