"""
Who is logged in. A player outlives their socket.

A key says who someone is, for good. A token stands for one login, and dies when a newer one wins.
"""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.game import Json
from gamed.settings import Limits
from gamed.text import checked_name, folded
from protocols.connection import Connection
from protocols.messages import Hello
from protocols.rates import Quota
from protocols.refusal import Refusal
from storage import players
from storage.database import Database

_REPLACED = "You have logged in somewhere else."


@dataclass(eq=False)
class Player:
    id: int
    name: str
    profiles: dict[str, Json]
    token: str = field(default="", repr=False)
    connection: Connection | None = None


class Players:
    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        is_seated: Callable[[int], object],
    ) -> None:
        self.online: dict[int, Player] = {}
        self._clock = clock
        self._wall = wall
        self._limits = limits
        self._database = database
        self._is_seated = is_seated
        self._expiries: dict[int, IDelayedCall] = {}
        self._failed_logins = Quota(clock, limits.failed_logins_per_minute, 60)
        self._new_guests = Quota(clock, limits.new_guests_per_minute, 60)

    async def log_in(self, hello: Hello, connection: Connection) -> tuple[Player, str]:
        """The player, now on this connection, and their key if they are a new guest."""
        if hello.token:
            player = self.by_token(hello.token)
            self._connect(player, connection)
            return player, ""
        new_key = "" if hello.key else secrets.token_urlsafe(24)
        if new_key:
            stored = await self._new_guest(hello.name, new_key, connection.address)
        else:
            stored = await self._by_key(hello.key, connection.address)
        if not connection.open:
            if new_key:  # They never got the key, so the name would be lost to everyone.
                self._database.write(players.delete, stored.id)
            raise Refusal("disconnected", "The connection closed during login.")
        player = self.online.setdefault(stored.id, Player(stored.id, stored.name, stored.profiles))
        player.token = f"{player.id}.{secrets.token_urlsafe(24)}"
        self._connect(player, connection)
        return player, new_key

    def by_token(self, token: str) -> Player:
        # A failure here is not counted: after a restart every token fails, and none can be guessed.
        number = token.partition(".")[0]
        player = self.online.get(int(number)) if number.isdecimal() and len(number) < 20 else None
        if player is None:
            raise Refusal("expired", "That login has ended. Log in again with your key.")
        if not secrets.compare_digest(token.encode(), player.token.encode()):
            raise Refusal("replaced", _REPLACED)
        return player

    def disconnected(self, player: Player) -> None:
        """Their token stays good for as long as a seat would be held."""
        player.connection = None
        hold = self._limits.seat_hold_seconds
        self._expiries[player.id] = self._clock.callLater(hold, self._expire, player)

    def stop(self) -> None:
        while self._expiries:
            self._expiries.popitem()[1].cancel()

    def _expire(self, player: Player) -> None:
        if self._is_seated(player.id):
            self.disconnected(player)
        else:
            del self._expiries[player.id], self.online[player.id]

    def _connect(self, player: Player, connection: Connection) -> None:
        if player.connection:
            player.connection.close("replaced", _REPLACED)
        if expiry := self._expiries.pop(player.id, None):
            expiry.cancel()
        player.connection = connection

    async def _by_key(self, key: str, address: str) -> players.StoredPlayer:
        if not (self._limits.exempts(address) or self._failed_logins.allows(address)):
            raise Refusal("failed_logins_per_minute", "Too many failed logins. Wait a minute.")
        if stored := await self._database.run(players.by_key, _hashed(key)):
            return stored
        self._failed_logins.take(address)
        raise Refusal("bad_key", "This server does not know that key.")

    async def _new_guest(self, typed: str, key: str, address: str) -> players.StoredPlayer:
        name = checked_name(typed, self._limits.name_characters)
        if not (self._limits.exempts(address) or self._new_guests.take(address)):
            raise Refusal("new_guests_per_minute", "Too many new guests from here. Wait a minute.")
        creating = self._database.run(
            players.create, name, folded(name), _hashed(key), self._wall()
        )
        if stored := await creating:
            return stored
        raise Refusal("name_taken", f"Somebody is already called {name}.")


def _hashed(key: str) -> bytes:
    """A key is random and long, so a fast hash is enough."""
    return hashlib.sha256(key.encode()).digest()
