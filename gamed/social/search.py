"""Finds players by the start of a name."""

from gamed.accounts.players import Handlers, Player, Players
from gamed.lobby.presence import Presence
from protocols.friends import FindPlayers, FoundPlayer, FoundPlayers
from storage import search
from storage.database import Database


class Search:
    """The search that anyone may make, over HTTP or a connection. It leaves out the banned."""

    def __init__(self, database: Database, players: Players, presence: Presence) -> None:
        self.handlers: Handlers = {FindPlayers: self._answer}
        self._database = database
        self._online = players.online
        self._presence = presence

    async def find(self, start: str) -> list[FoundPlayer]:
        start, present = self._presence.sought(start), self._presence.present
        found = await self._database.run(search.players, start) if start else []
        return [FoundPlayer(name, self._online.get(id) in present) for id, name in found]

    async def _answer(self, player: Player, command: FindPlayers) -> None:
        player.send(FoundPlayers(await self.find(command.start)))
