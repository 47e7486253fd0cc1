"""Friendships, which are mutual, and the requests that lead to them."""

from collections.abc import Container, Hashable
from dataclasses import dataclass
from enum import Enum, auto

from storage.batches import Write
from storage.connection import Connection

_EITHER_WAY = "({0} = ?1 AND {1} = ?2) OR ({0} = ?2 AND {1} = ?1)"


class Outcome(Enum):
    """What came of asking. Only the first two change anything."""

    ASKED = auto()
    ACCEPTED = auto()
    ALREADY = auto()
    DECLINED = auto()
    OWN_FRIENDS_FULL = auto()
    THEIR_FRIENDS_FULL = auto()
    THEIR_REQUESTS_FULL = auto()
    MAY_NOT_ASK = auto()


@dataclass(frozen=True)
class Circle:
    """A player's friends, those who ask them, and those whom they have asked: names by id."""

    friends: dict[int, str]
    asking: dict[int, str]
    asked: dict[int, str]

    @property
    def everyone(self) -> set[int]:
        return {*self.friends, *self.asking, *self.asked}

    def without(self, gone: Container[int]) -> "Circle":
        groups = self.friends, self.asking, self.asked
        return Circle(*({id: name for id, name in g.items() if id not in gone} for g in groups))


class EndFriendship(Write, kind="unfriend"):
    """It also takes back the player's request, and declines the other's."""

    player: int
    other: int

    @property
    def subject(self) -> Hashable:
        return self.player, self.other

    def apply(self, db: Connection) -> None:
        end(db, self.player, self.other)


def circle(db: Connection, player: int) -> Circle:
    """Each in order of name."""

    def named(ids: str) -> dict[int, str]:
        query = f"SELECT id, name FROM players WHERE id IN ({ids}) ORDER BY +folded_name"
        return dict(db.execute(query, (player,)))

    return Circle(
        named("SELECT friend FROM friends WHERE player = ?"),
        named("SELECT asker FROM friend_requests WHERE asked = ? AND declined = 0"),
        named("SELECT asked FROM friend_requests WHERE asker = ? AND declined = 0"),
    )


def ask(
    db: Connection,
    player: int,
    other: int,
    at: float,
    most_friends: int,
    most_requests: int,
    may_ask: bool,
) -> Outcome:
    """If the other has asked too, they are friends. That needs no `may_ask`."""

    def count(rows: str, *values: int) -> int:
        return int(db.execute(f"SELECT count(*) FROM {rows}", values).fetchone()[0])

    request = "friend_requests WHERE asker = ? AND asked = ? AND declined = ?"
    if count("friends WHERE player = ? AND friend = ?", player, other):
        return Outcome.ALREADY
    if count("friends WHERE player = ?", player) >= most_friends:
        return Outcome.OWN_FRIENDS_FULL
    if count("friends WHERE player = ?", other) >= most_friends:
        return Outcome.THEIR_FRIENDS_FULL
    if count(request, other, player, False):
        _begin(db, player, other)
        return Outcome.ACCEPTED
    if count(request, player, other, False):
        return Outcome.ALREADY
    blocked = count("blocks WHERE player = ? AND blocked = ?", other, player)  # Just now.
    if blocked or count(request, player, other, True):
        return Outcome.DECLINED
    shown = "friend_requests CROSS JOIN players ON id = asker WHERE banned = 0"
    if count(f"{shown} AND asked = ? AND declined = 0", other) >= most_requests:
        return Outcome.THEIR_REQUESTS_FULL
    if not may_ask:
        return Outcome.MAY_NOT_ASK
    db.execute(
        "INSERT INTO friend_requests (asker, asked, at)"
        " SELECT a.id, b.id, ? FROM players a, players b WHERE a.id = ? AND b.id = ?",
        (at, player, other),
    )
    return Outcome.ASKED


def end(db: Connection, player: int, other: int) -> None:
    """Ends their friendship, takes back the player's request, and declines the other's."""
    pair = player, other
    db.execute(f"DELETE FROM friends WHERE {_EITHER_WAY.format('player', 'friend')}", pair)
    db.execute("DELETE FROM friend_requests WHERE asker = ? AND asked = ? AND declined = 0", pair)
    db.execute("UPDATE friend_requests SET declined = 1 WHERE asked = ? AND asker = ?", pair)


def _begin(db: Connection, player: int, other: int) -> None:
    pair = player, other
    db.execute(f"DELETE FROM friend_requests WHERE {_EITHER_WAY.format('asker', 'asked')}", pair)
    db.execute("INSERT INTO friends VALUES (?1, ?2), (?2, ?1)", pair)
