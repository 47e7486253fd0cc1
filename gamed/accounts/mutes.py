"""Mutes: the players who may write nothing that others would read."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from gamed.accounts.players import Player, Players
from gamed.accounts.restrictions import explained, holds, is_guest, joined
from protocols.moderation import Muted
from protocols.refusal import Refusal
from storage import mentions, mutes
from storage.database import Database
from storage.mutes import Mute, SetMute
from storage.write_queue import WriteQueue

HEIRS = 100  # The most that one mute follows.


class Mutes:
    """
    The mutes, by player. One also reaches any guest on that player's devices, and stays with a
    guest who is made on one, or adds a password there. A change holds at once, and those whom it
    reaches are sent `Muted`, and given to the `changed` listeners.
    """

    def __init__(
        self, wall: Callable[[], float], database: Database, writes: WriteQueue, players: Players
    ) -> None:
        self.changed: list[Callable[[Player], None]] = []
        self._wall = wall
        self._database = database
        self._writes = writes
        self._online = players.online
        self._mutes: dict[int, Mute] = {}
        self._reach: dict[int | str, set[int]] = {}  # Whose mutes reach each heir and each device.

    async def load(self) -> None:
        for mute in await self._database.run(mutes.load):
            self._note(mute.player, mute)

    def current(self) -> list[Mute]:
        return [mute for mute in self._mutes.values() if holds(mute, self._wall())]

    def of(self, player: int) -> Mute | None:
        """Their own, or else, unless they have a role, one that reaches them from somebody else."""
        owners, online = [player], self._online.get(player)
        if not (online and online.role):
            owners += self._reach.get(player, ())
        if online and is_guest(online):
            owners += self._reach.get(online.device, ())
        return next(filter(None, map(self._holding, owners)), None)

    def check(self, player: int) -> None:
        if mute := self.of(player):
            raise Refusal("muted", mute_told(mute, player))

    def check_own(self, player: int) -> None:
        if self._holding(player):
            self.check(player)

    def add(self, mute: Mute) -> None:
        """It takes the place of an earlier one of that player, and keeps what that one reached."""
        if earlier := self._holding(mute.player):
            mute = _reaching(replace(mute, heirs=earlier.heirs), *earlier.devices)
        self._change(mute.player, mute)

    def remove(self, player: int) -> None:
        self._change(player, None)

    def drop_ended(self, now: float) -> None:
        for mute in list(self._mutes.values()):
            if not holds(mute, now):
                self.remove(mute.player)

    def pass_on(self, guest: int, device: str) -> None:
        for mute in filter(None, map(self._holding, list(self._reach.get(device, ())))):
            if guest not in (mute.player, *mute.heirs):
                self._store(mute.player, replace(mute, heirs=(*mute.heirs, guest)[-HEIRS:]))

    def forget_names(self, player: int, names: list[str]) -> None:
        if mute := self._mutes.get(player):
            self._store(player, replace(mute, reason=mentions.without(names, mute.reason)))

    def arrived(self, player: Player) -> None:
        if mute := self.of(player.id):
            if (wider := _reaching(mute, player.device)) != mute:
                self._store(mute.player, wider)
            player.send(Muted(mute_told(mute, player.id), self._seconds_left(mute)))

    def _change(self, owner: int, mute: Mute | None) -> None:
        before = self._reached(owner)
        self._store(owner, mute)
        for player in before | self._reached(owner):
            now = self.of(player.id)
            detail = mute_told(now, player.id) if now else ""
            player.send(Muted(detail, self._seconds_left(now) if now else 0))
            for listener in self.changed:
                listener(player)

    def _reached(self, owner: int) -> set[Player]:
        if (mute := self._mutes.get(owner)) is None:
            return set()
        people = {owner, *mute.heirs}
        return {
            player
            for player in self._online.values()
            if player.id in people or (player.device in mute.devices and is_guest(player))
        }

    def _store(self, owner: int, mute: Mute | None) -> None:
        self._note(owner, mute)
        self._writes.put(SetMute(owner, mute))

    def _note(self, owner: int, mute: Mute | None) -> None:
        for key in _keys(self._mutes.pop(owner, None)):
            if others := self._reach.pop(key) - {owner}:
                self._reach[key] = others
        for key in _keys(mute):
            self._reach.setdefault(key, set()).add(owner)
        if mute:
            self._mutes[owner] = mute

    def _holding(self, owner: int) -> Mute | None:
        mute = self._mutes.get(owner)
        return mute if mute and holds(mute, self._wall()) else None

    def _seconds_left(self, mute: Mute) -> int:
        return min(ceil(mute.until - self._wall()), 2**32 - 1) if mute.until else 0


def mute_told(mute: Mute, player: int) -> str:
    who = "You are" if player == mute.player else "Guests of this browser are"
    return explained(f"{who} muted", mute)


def _reaching(mute: Mute, *devices: str) -> Mute:
    return replace(mute, devices=joined(mute.devices, *devices))


def _keys(mute: Mute | None) -> list[int | str]:
    return [*mute.devices, *mute.heirs] if mute else []
