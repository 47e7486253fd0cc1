"""Rooms that players have built: whose they are, who may come in, and their blueprints."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

PAGE = 20
SHARED_ROOMS = 50

_LISTED = (
    "SELECT r.id, game, r.name, p.name, entry FROM built_rooms r JOIN players p ON p.id = owner"
)


class Friend(NamedTuple):
    name: str
    builder: bool


@dataclass
class Deed:
    """`friends` are by their ids."""

    room: int
    game: str
    owner: int
    owner_name: str
    name: str
    entry: str
    key: str
    friends: dict[int, Friend] = field(default_factory=dict)

    def knows(self, player: int | None) -> bool:
        return player == self.owner or player in self.friends

    def lets_build(self, player: int | None) -> bool:
        return player == self.owner or (player in self.friends and self.friends[player].builder)


Listed = tuple[int, str, str, str, str]  # The id, game, name, owner's name and entry.


def create(db: Connection, deed: Deed, blueprint: bytes, now: float) -> None:
    db.execute(
        "INSERT INTO built_rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (deed.room, deed.game, deed.owner, deed.name, deed.entry, deed.key, now, blueprint),
    )


def count(db: Connection, owner: int) -> int:
    query = "SELECT count(*) FROM built_rooms WHERE owner = ?"
    return int(db.execute(query, (owner,)).fetchone()[0])


def deed_of(db: Connection, room: int) -> Deed | None:
    row = db.execute(
        "SELECT r.id, game, owner, p.name, r.name, entry, key"
        " FROM built_rooms r JOIN players p ON p.id = owner WHERE r.id = ?",
        (room,),
    ).fetchone()
    if row is None:
        return None
    deed = Deed(*row)
    query = "SELECT id, name, builder FROM room_friends JOIN players ON id = player WHERE room = ?"
    for player, name, builder in db.execute(query, (room,)):
        deed.friends[player] = Friend(name, bool(builder))
    return deed


def blueprint_of(db: Connection, room: int) -> bytes | None:
    row = db.execute("SELECT blueprint FROM built_rooms WHERE id = ?", (room,)).fetchone()
    return bytes(row[0]) if row else None


def save_blueprint(db: Connection, room: int, name: str, blueprint: bytes, now: float) -> None:
    query = "UPDATE built_rooms SET name = ?, blueprint = ?, saved_at = ? WHERE id = ?"
    db.execute(query, (name, blueprint, now, room))


def arrange(db: Connection, room: int, name: str, entry: str, key: str) -> None:
    db.execute("UPDATE built_rooms SET name = ?, entry = ? WHERE id = ?", (name, entry, room))
    _set_key(db, room, key)


def befriend(db: Connection, room: int, player: int, friend: Friend | None, key: str) -> None:
    _set_key(db, room, key)
    db.execute("DELETE FROM room_friends WHERE room = ? AND player = ?", (room, player))
    if friend:
        db.execute(
            "INSERT INTO room_friends SELECT r.id, p.id, ? FROM built_rooms r, players p"
            " ON r.id = ? AND p.id = ?",
            (friend.builder, room, player),
        )


def delete(db: Connection, room: int, owner: int | None) -> bool:
    """With no owner given, whoever's it is. False if there was none."""
    query = "DELETE FROM built_rooms WHERE id = ? AND owner = coalesce(?, owner)"
    return bool(db.execute(query, (room, owner)).rowcount)


def listings(db: Connection, player: int, page: int) -> list[list[Listed]]:
    """Their own, those shared with them, and one more than a page of the others."""
    queries = (
        "WHERE owner = :me ORDER BY saved_at DESC",
        "JOIN room_friends ON room = r.id WHERE player = :me"
        " AND owner NOT IN (SELECT blocked FROM blocks WHERE blocks.player = :me)"
        f" ORDER BY saved_at DESC LIMIT {SHARED_ROOMS}",
        "WHERE entry = 'everyone' AND owner != :me"
        " AND r.id NOT IN (SELECT room FROM room_friends WHERE player = :me)"
        f" ORDER BY saved_at DESC LIMIT {PAGE + 1} OFFSET :skipped",
    )
    values = {"me": player, "skipped": page * PAGE}
    return [db.execute(f"{_LISTED} {query}", values).fetchall() for query in queries]


def _set_key(db: Connection, room: int, key: str) -> None:
    """A private room's matches follow its key, but opening the room does not publish them."""
    query = "UPDATE built_rooms SET key = ?1 WHERE id = ?2 AND key != ?1"
    if db.execute(query, (key, room)).rowcount and key:
        db.execute("UPDATE matches SET room_key = ? WHERE room = ?", (key, room))
