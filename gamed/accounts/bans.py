"""Bans: the players, devices and addresses that may not come in."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_network

from gamed.accounts.restrictions import Person, explained, holds, is_guest, joined
from gamed.accounts.roles import Role
from gamed.site import SiteSettings
from protocols.limits.addresses import network_of
from protocols.refusal import Refusal
from storage import bans, mentions
from storage.bans import Ban
from storage.database import Database
from storage.write_queue import WriteQueue
from storage.writes import SetBan


class Bans:
    """
    The bans, by a player's id or by a range. A change holds at once, even while the database cannot
    be written. `changed` hears of each player whose ban begins or ends.
    """

    def __init__(
        self, wall: Callable[[], float], database: Database, writes: WriteQueue, site: SiteSettings
    ) -> None:
        self.changed: list[Callable[[int], None]] = []
        self._wall = wall
        self._database = database
        self._writes = writes
        self._site = site
        self._bans: dict[int | str, Ban] = {}
        # These two are so that a check costs the same however many bans there are.
        self._prefixes: set[int] = set()
        self._devices: dict[str, set[int]] = {}

    async def load(self) -> None:
        for ban in await self._database.run(bans.load):
            self._note(ban)

    def current(self) -> list[Ban]:
        return [ban for ban in self._bans.values() if holds(ban, self._wall())]

    def of(self, key: int | str) -> Ban | None:
        ban = self._bans.get(key)
        return ban if ban and holds(ban, self._wall()) else None

    def add(self, ban: Ban) -> None:
        """It takes the place of an earlier one of that player or range."""
        self._forget(ban.player or ban.target)
        self._note(ban)
        self._changed(ban, begun=True)

    def remove(self, key: int | str) -> None:
        """The ranges that were banned with a player go too."""
        for each in [key, *(ban.target for ban in self._bans.values() if ban.origin == key)]:
            if ban := self._forget(each):
                self._changed(ban, begun=False)

    def follow(self, player: int, device: str) -> None:
        """That device holds their key, though it may have left no trace."""
        if (ban := self.of(player)) and (devices := joined(ban.devices, device)) != ban.devices:
            self.add(replace(ban, devices=devices))

    def forget_names(self, player: int, names: list[str]) -> None:
        if player in self._bans:
            for ban in [
                each for each in self._bans.values() if player in (each.player, each.origin)
            ]:
                self.add(replace(ban, reason=mentions.without(names, ban.reason)))

    def drop_ended(self, now: float) -> None:
        for key, ban in list(self._bans.items()):
            if not holds(ban, now):
                self._forget(key)
                self._changed(ban, begun=False)

    def check(self, person: Person | None, address: str, device: str) -> None:
        """For someone who is known, or else for a guest to be."""
        if person and (ban := self.of(person.id)):
            raise self._refusal("You are", ban)
        self.check_address(address, person.role if person else Role.PLAYER)
        owners = self._devices.get(device, ()) if is_guest(person) else ()
        for ban in filter(None, map(self.of, owners)):
            raise self._refusal("Guests of this browser are", ban)

    def check_address(self, address: str, role: int) -> None:
        for ban in filter(None, map(self.of, self._ranges(address))):
            if role < ban.spares:
                raise self._refusal("Your address is", ban)

    def _ranges(self, address: str) -> Iterator[str]:
        for prefix in self._prefixes:
            with suppress(ValueError):  # The prefix is too long for it, or it is a Unix socket's.
                yield str(ip_network((address, prefix), strict=False))

    def _note(self, ban: Ban) -> None:
        if ban.player:
            self._bans[ban.player] = ban
            for device in ban.devices:
                self._devices.setdefault(device, set()).add(ban.player)
        else:
            network = network_of(ban.target)  # However it was spelt when it was stored.
            self._bans[str(network)] = ban
            self._prefixes.add(network.prefixlen)

    def _forget(self, key: int | str) -> Ban | None:
        ban = self._bans.pop(key, None)
        for device in ban.devices if ban else ():
            if others := self._devices.pop(device) - {key}:
                self._devices[device] = others
        return ban

    def _changed(self, ban: Ban, begun: bool) -> None:
        self._writes.put(SetBan(ban, holds=begun))
        if ban.player:
            for listener in self.changed:
                listener(ban.player)

    def _refusal(self, who: str, ban: Ban) -> Refusal:
        told = explained(f"{who} banned from this server", ban)
        if contact := self._site.contact:
            told = f"{told}{'' if told[-1] in '.!?' else '.'} Contact: {contact}"
        return Refusal("banned", told)
