"""What an operator can do to players."""

from contextlib import suppress

from twisted.logger import Logger

from gamed.accounts.bans import Bans
from gamed.accounts.players import Player, Players
from gamed.lobby.lobby import Lobby
from gamed.text import checked_line
from protocols.limits.addresses import network_of
from protocols.refusal import Refusal
from storage import players
from storage.database import Database
from storage.players import StoredPlayer

LINE_CHARACTERS = 500

_log = Logger()


class Moderation:
    """
    Kicks and bans. A `target` is an address or a range if it reads
    as one, unless it is said to be a name.
    """

    def __init__(self, database: Database, online: Players, bans: Bans, lobby: Lobby) -> None:
        self._database = database
        self._players = online
        self._bans = bans
        self._lobby = lobby

    async def kick(self, name: str, reason: str) -> None:
        detail = f"An operator has removed you. {self._reason(reason)}".strip()
        stored = await self._player(name)
        if player := self._players.online.get(stored.id):
            self._remove(player, Refusal("kicked", detail))
        elif not self._lobby.remove(stored.id):
            raise Refusal("no_player", f"{stored.name} is not logged in.")

    async def ban(
        self, target: str, is_name: bool, seconds: float | None, reason: str
    ) -> list[str]:
        """Gives the names of those who were removed by it."""
        removed = []
        banned, number = await self._target(target, is_name)
        self._bans.add(banned, number, seconds, self._reason(reason))
        _log.info("Banned {target!r}", target=target)
        for player in list(self._players.online.values()):
            try:
                self._bans.check(player.id, player.connection.address if player.connection else "")
            except Refusal as refusal:
                self._remove(player, refusal)
                removed.append(player.name)
        return removed + [banned] * bool(number and self._lobby.remove(number))

    async def unban(self, target: str, is_name: bool) -> None:
        self._bans.remove(*await self._target(target, is_name))
        _log.info("Lifted the ban of {target!r}", target=target)

    def _remove(self, player: Player, why: Refusal) -> None:
        _log.info("Removed {name!r}: {reason}", name=player.name, reason=why.reason)
        if visitor := self._lobby.presence.present.get(player):
            visitor.step_out()  # Of the room that they are on their way to, as well.
        self._players.expel(player, why.reason, why.detail)
        self._lobby.remove(player.id)

    def _reason(self, text: str) -> str:
        return text.strip() and checked_line(text, LINE_CHARACTERS)

    async def _target(self, target: str, is_name: bool) -> tuple[str, int | None]:
        if not is_name:
            with suppress(ValueError):
                return str(network_of(target)), None
        player = await self._player(target)
        return player.name, player.id

    async def _player(self, name: str) -> StoredPlayer:
        if player := await self._database.run(players.by_name, self._lobby.presence.sought(name)):
            return player
        raise Refusal("no_player", f"Nobody is called {name!r:.40}.")
