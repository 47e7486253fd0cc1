"""
Who is logged in. A player outlives their socket.

A key says who someone is, for good. A token stands for one login, and dies when a newer one wins.
"""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.ratings import NEWCOMER
from gamed.game import Json
from gamed.limits import Limits
from gamed.rooms.seams import Entrant
from protocols.limits.budget import NOBODY, Payer
from protocols.messages import Account
from protocols.refusal import Refusal
from protocols.transport.interfaces import Peer
from protocols.vocabulary import Command, Event, Packet
from storage.players import StoredPlayer
from storage.ratings import Rating

LOGGED_OUT = "logged_out", "You have been logged out."
_REPLACED = "You have logged in somewhere else."


@dataclass(eq=False)
class Player:
    """Someone who is logged in: what is stored of them, and their login."""

    id: int
    name: str
    password: str | None = field(repr=False)
    profiles: dict[str, Json]
    ratings: dict[str, Rating]
    blocked: dict[int, str]
    created_at: float
    role: int
    key_hash: bytes = field(default=b"", repr=False)
    token_hash: bytes = field(default=b"", repr=False)  # It is empty once their login has ended.
    token: str = field(default="", repr=False)
    connection: Peer | None = None
    # These four are as of their last connection.
    address: str = ""
    device: str = field(default="", repr=False)
    payer: Payer = field(default=NOBODY, repr=False)
    unplayable: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.id, self.name, self.profiles, self.payer, staff=bool(self.role))

    def points(self, game: str) -> int:
        return self.ratings.get(game, NEWCOMER).points

    def send(self, event: Event) -> None:
        if self.connection:
            self.connection.send(Packet(event))

    def send_account(self) -> None:
        self.send(Account(bool(self.password), sorted(self.blocked.values())))


Handlers = dict[type[Command], Callable[[Player, Any], Awaitable[None]]]


class Players:
    """
    The players who are logged in. `is_awaited` says whether a seat, a team or an unsaved change is
    being kept for someone.

    Whatever holds a player's id or name outside the database listens to `renamed` and `deleted`.
    They hear of a stored change, whether or not that player is logged in. `login_changed` hear of
    each login's beginning and end.
    """

    def __init__(
        self, clock: IReactorTime, limits: Limits, is_awaited: Callable[[Player], object]
    ) -> None:
        self.online: dict[int, Player] = {}
        self.renamed: list[Callable[[int, str, str], None]] = []  # The id, old name and new name.
        self.deleted: list[Callable[[int], object]] = []
        self.login_changed: list[Callable[[Player], None]] = []
        self.new_token = _new_token
        self._clock = clock
        self._limits = limits
        self._is_awaited = is_awaited
        self._expiries: dict[int, IDelayedCall] = {}

    def admit(self, stored: StoredPlayer, key_hash: bytes, connection: Peer) -> Player:
        player = self.online.setdefault(stored.id, Player(**vars(stored)))
        player.key_hash, player.token = key_hash, self.new_token(player.id)
        self._set_login(player, _hashed(player.token))
        return self._connect(player, connection)

    def expect(self, stored: StoredPlayer) -> Player:
        """Someone who was here before a restart."""
        player = self.online[stored.id] = Player(**vars(stored))
        self.disconnected(player)
        return player

    def resume(self, player: Player, connection: Peer) -> Player:
        return self._connect(player, connection)

    def by_token(self, token: str) -> Player:
        # A failure here is not counted: after a restart every token fails, and none can be guessed.
        number = token.partition(".")[0]
        player = self.online.get(int(number)) if number.isdecimal() and len(number) < 20 else None
        if player is None or not player.token_hash:
            raise Refusal("expired", "That login has ended. Log in again with your key.")
        if not secrets.compare_digest(_hashed(token), player.token_hash):
            raise Refusal("replaced", _REPLACED)
        player.token = token  # Another coordinator may have given it.
        return player

    def expel(self, player: Player, reason: str, detail: str) -> None:
        self._set_login(player, b"")
        if player.connection:
            player.connection.close(reason, detail)

    def disconnected(self, player: Player) -> None:
        """Their token stays good for as long as a seat would be held."""
        player.connection = None
        hold = self._limits.seat_hold_seconds
        self._expiries[player.id] = self._clock.callLater(hold, self._expire, player)

    def stop(self) -> None:
        while self._expiries:
            self._expiries.popitem()[1].cancel()

    def _expire(self, player: Player) -> None:
        if self._is_awaited(player):
            self.disconnected(player)
        else:
            del self._expiries[player.id], self.online[player.id]
            self._set_login(player, b"")

    def _set_login(self, player: Player, token_hash: bytes) -> None:
        player.token_hash = token_hash
        for listener in self.login_changed:
            listener(player)

    def _connect(self, player: Player, connection: Peer) -> Player:
        if player.connection:
            player.connection.close("replaced", _REPLACED)
        if expiry := self._expiries.pop(player.id, None):
            expiry.cancel()
        player.connection, player.address = connection, connection.address
        player.device, player.unplayable = connection.device, {}
        player.payer = connection.payer = connection.payer._replace(player=player.id)
        return player


def _new_token(player: int) -> str:
    return f"{player}.{secrets.token_urlsafe(24)}"


def _hashed(token: str) -> bytes:
    return sha256(token.encode()).digest()
