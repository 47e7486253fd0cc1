"""Rooms that players have built: whose they are, who may come in, and their blueprints."""

from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from storage import matches
from storage.connection import Connection

PAGE = 20
SHARED_ROOMS = 50
PUBLIC_ROOMS = 2000  # Only so many are listed, since a page costs as much as all those before it.


class Friend(NamedTuple):
    name: str
    builder: bool


@dataclass
class Deed:
    """`friends` are by their ids. It is `unlisted` by a moderator."""

    room: int
    game: str
    owner: int
    owner_name: str
    name: str
    entry: str
    key: str
    unlisted: bool = False
    friends: dict[int, Friend] = field(default_factory=dict)

    def knows(self, player: int | None) -> bool:
        return player == self.owner or player in self.friends

    def lets_build(self, player: int | None) -> bool:
        return player == self.owner or (player in self.friends and self.friends[player].builder)


Listed = tuple[int, str, str, str, str]  # The id, game, name, owner's name and entry.


def create(db: Connection, deed: Deed, blueprint: bytes, now: float) -> None:
    db.execute(
        "INSERT INTO built_rooms (id, game, owner, name, entry, key, saved_at, blueprint)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (deed.room, deed.game, deed.owner, deed.name, deed.entry, deed.key, now, blueprint),
    )


def count(db: Connection, owner: int) -> int:
    query = "SELECT count(*) FROM built_rooms WHERE owner = ?"
    return int(db.execute(query, (owner,)).fetchone()[0])


def owned_by(db: Connection, owner: int) -> list[dict[str, object]]:
    shown = "id", "game", "name", "entry", "unlisted"
    query = f"SELECT {', '.join(shown)} FROM built_rooms WHERE owner = ? ORDER BY id"
    rows = db.execute(query, (owner,))
    return [dict(zip(shown, row, strict=True)) | {"unlisted": bool(row[-1])} for row in rows]


def deed_of(db: Connection, room: int) -> Deed | None:
    row = db.execute(
        "SELECT r.id, game, owner, p.name, r.name, entry, key, unlisted"
        " FROM built_rooms r JOIN players p ON p.id = owner WHERE r.id = ?",
        (room,),
    ).fetchone()
    if row is None:
        return None
    deed = Deed(*row)
    query = (
        "SELECT id, name, builder FROM room_friends JOIN players ON id = player WHERE room = ?"
        " ORDER BY player"
    )
    for player, name, builder in db.execute(query, (room,)):
        deed.friends[player] = Friend(name, bool(builder))
    return deed


def blueprint_of(db: Connection, room: int) -> bytes | None:
    row = db.execute("SELECT blueprint FROM built_rooms WHERE id = ?", (room,)).fetchone()
    return bytes(row[0]) if row else None


def save_blueprint(db: Connection, room: int, name: str, blueprint: bytes, now: float) -> None:
    query = "UPDATE built_rooms SET name = ?, blueprint = ?, saved_at = ? WHERE id = ?"
    db.execute(query, (name, blueprint, now, room))
    db.execute("UPDATE room_friends SET saved_at = ? WHERE room = ?", (now, room))


def arrange(db: Connection, room: int, name: str, entry: str, key: str) -> None:
    db.execute("UPDATE built_rooms SET name = ?, entry = ? WHERE id = ?", (name, entry, room))
    _set_key(db, room, key)


def set_unlisted(db: Connection, room: int, unlisted: bool) -> bool:
    """Says whether that changed anything."""
    query = "UPDATE built_rooms SET unlisted = ?1 WHERE id = ?2 AND unlisted != ?1"
    return bool(db.execute(query, (unlisted, room)).rowcount)


def befriend(db: Connection, room: int, player: int, friend: Friend | None, key: str) -> None:
    _set_key(db, room, key)
    db.execute("DELETE FROM room_friends WHERE room = ? AND player = ?", (room, player))
    if friend:
        db.execute(
            "INSERT INTO room_friends SELECT r.id, p.id, ?, saved_at FROM built_rooms r, players p"
            " WHERE r.id = ? AND p.id = ?",
            (friend.builder, room, player),
        )


def delete(db: Connection, room: int, owner: int | None) -> bool:
    """With no owner given, whoever's it is. False if there was none."""
    query = "DELETE FROM built_rooms WHERE id = ? AND owner = coalesce(?, owner)"
    return bool(db.execute(query, (room, owner)).rowcount)


def listings(db: Connection, player: int, page: int) -> list[list[Listed]]:
    """Their own, those shared with them, and one more than a page of the others."""
    own = db.execute(
        "SELECT id FROM built_rooms WHERE owner = ? ORDER BY saved_at DESC, id", (player,)
    )
    shared = db.execute(
        "SELECT room FROM room_friends f CROSS JOIN built_rooms ON id = room WHERE player = ?1"
        " AND owner NOT IN (SELECT blocked FROM blocks WHERE blocks.player = ?1)"
        f" ORDER BY f.saved_at DESC, room LIMIT {SHARED_ROOMS}",
        (player,),
    )
    parts = [room for (room,) in own], [room for (room,) in shared], _others(db, player, page)
    return [[_listed(db, room) for room in part] for part in parts]


def _others(db: Connection, player: int, page: int) -> list[int]:
    if (skipped := page * PAGE) >= PUBLIC_ROOMS:
        return []
    public = db.execute(
        "SELECT id, id IN (SELECT id FROM built_rooms WHERE owner = ?1)"
        " OR EXISTS (SELECT 1 FROM room_friends WHERE room = id AND player = ?1)"
        " FROM built_rooms WHERE entry = 'everyone' AND banned = 0 AND unlisted = 0"
        f" ORDER BY saved_at DESC, id LIMIT {PUBLIC_ROOMS}",
        (player,),
    )
    with closing(public):
        others = (room for room, theirs in public if not theirs)
        return list(islice(others, skipped, skipped + PAGE + 1))


def _listed(db: Connection, room: int) -> Listed:
    row: Listed = db.execute(
        "SELECT r.id, game, r.name, p.name, entry"
        " FROM built_rooms r JOIN players p ON p.id = owner WHERE r.id = ?",
        (room,),
    ).fetchone()
    return row


def _set_key(db: Connection, room: int, key: str) -> None:
    """A private room's matches follow its key, but opening the room does not publish them."""
    query = "UPDATE built_rooms SET key = ?1 WHERE id = ?2 AND key != ?1"
    if db.execute(query, (key, room)).rowcount and key:
        matches.lock(db, room, key)
