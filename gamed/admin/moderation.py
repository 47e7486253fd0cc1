"""What an operator can do to players."""

import secrets
from contextlib import suppress

from twisted.logger import Logger

from gamed.accounts.players import Player
from gamed.service.core import Core
from gamed.text import checked_line
from protocols.limits.addresses import network_of
from protocols.lobby import Notice
from protocols.refusal import Refusal
from storage import players
from storage.players import StoredPlayer

LINE_CHARACTERS = 500

_log = Logger()


class Moderation:
    """A `target` is an address or a range if it reads as one, unless it is said to be a name."""

    def __init__(self, core: Core) -> None:
        self._core = core

    async def kick(self, name: str, reason: str) -> None:
        detail = f"An operator has removed you. {self._reason(reason)}".strip()
        stored = await self._player(name)
        if player := self._core.players.online.get(stored.id):
            self._remove(player, Refusal("kicked", detail))
        elif not self._unseat(stored.id):
            raise Refusal("no_player", f"{stored.name} is not logged in.")

    async def ban(
        self, target: str, is_name: bool, seconds: float | None, reason: str
    ) -> list[str]:
        """Gives the names of those who were removed by it."""
        core, removed = self._core, []
        banned, number = await self._target(target, is_name)
        core.bans.add(banned, number, seconds, self._reason(reason))
        _log.info("Banned {target!r}", target=target)
        for player in list(core.players.online.values()):
            try:
                core.bans.check(player.id, player.connection.address if player.connection else "")
            except Refusal as refusal:
                self._remove(player, refusal)
                removed.append(player.name)
        return removed + [banned] * bool(number and self._unseat(number))

    async def unban(self, target: str, is_name: bool) -> None:
        self._core.bans.remove(*await self._target(target, is_name))
        _log.info("Lifted the ban of {target!r}", target=target)

    def announce(self, text: str) -> int:
        """Says how many were told."""
        notice = Notice("announcement", checked_line(text, LINE_CHARACTERS))
        for player in (present := self._core.lobby.presence.present):
            player.send(notice)
        return len(present)

    async def reset_password(self, name: str) -> str:
        player, password = await self._player(name), secrets.token_urlsafe(12)
        await self._core.logins.reset_password(player.id, password)
        _log.info("Reset the password of {name!r}", name=player.name)
        return password

    def _remove(self, player: Player, why: Refusal) -> None:
        core = self._core
        _log.info("Removed {name!r}: {reason}", name=player.name, reason=why.reason)
        core.players.expel(player, why.reason, why.detail)
        core.lobby.forget(player)
        self._unseat(player.id)

    def _unseat(self, player: int) -> bool:
        """After a restart, a seat may be held for someone who is not logged in."""
        if room := self._core.directory.seating(player):
            room.release(player)
        return room is not None

    def _reason(self, text: str) -> str:
        return text.strip() and checked_line(text, LINE_CHARACTERS)

    async def _target(self, target: str, is_name: bool) -> tuple[str, int | None]:
        if not is_name:
            with suppress(ValueError):
                return str(network_of(target)), None
        player = await self._player(target)
        return player.name, player.id

    async def _player(self, name: str) -> StoredPlayer:
        core = self._core
        if player := await core.database.run(players.by_name, core.lobby.presence.sought(name)):
            return player
        raise Refusal("no_player", f"Nobody is called {name!r:.40}.")
