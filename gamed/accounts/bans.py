"""Bans: the players and addresses that may not come in."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_network

from protocols.limits.addresses import network_of
from protocols.refusal import Refusal
from storage import bans
from storage.bans import Ban
from storage.database import Database
from storage.write_queue import WriteQueue
from storage.writes import SetBan


class Bans:
    """
    The bans of players and addresses. A change holds at once, even while the database cannot be
    written.
    """

    def __init__(self, wall: Callable[[], float], database: Database, writes: WriteQueue) -> None:
        self._wall = wall
        self._database = database
        self._writes = writes
        self._bans: dict[int | str, Ban] = {}
        self._prefixes: set[int] = set()  # So that a check costs the same however many there are.

    async def load(self) -> None:
        for ban in await self._database.run(bans.load):
            self._note(ban)

    def current(self) -> list[Ban]:
        return list(filter(self._holds, self._bans.values()))

    def add(self, target: str, player: int | None, seconds: float | None, reason: str) -> None:
        self._note(ban := Ban(target, player, seconds and self._wall() + seconds, reason))
        self._writes.put(SetBan(ban, holds=True))

    def remove(self, target: str, player: int | None) -> None:
        if (ban := self._bans.pop(player or target, None)) is None:
            raise Refusal("no_ban", f"{target} has no ban of its own; see `gamedctl bans`.")
        self._writes.put(SetBan(ban, holds=False))

    def check(self, player: int | None, address: str) -> None:
        keys: list[int | str] = [player or 0]
        for prefix in self._prefixes:
            with suppress(ValueError):  # The prefix is too long for it, or it is a Unix socket's.
                keys.append(str(ip_network((address, prefix), strict=False)))
        for ban in filter(None, map(self._bans.get, keys)):
            if self._holds(ban):
                raise Refusal("banned", _explained(ban))

    def _note(self, ban: Ban) -> None:
        if ban.player:
            self._bans[ban.player] = ban
        else:
            network = network_of(ban.target)  # However it was spelt when it was stored.
            self._bans[str(network)] = ban
            self._prefixes.add(network.prefixlen)

    def _holds(self, ban: Ban) -> bool:
        return ban.until is None or ban.until > self._wall()


def expiry(ban: Ban) -> str | None:
    return f"{datetime.fromtimestamp(ban.until, UTC):%Y-%m-%d %H:%M} UTC" if ban.until else None


def _explained(ban: Ban) -> str:
    who = "You are" if ban.player else "Your address is"
    until = f" until {expiry(ban)}" if ban.until else ""
    return f"{who} banned from this server{until}. {ban.reason}".strip()
