"""Finds a stored player by the name that somebody typed."""

from gamed.limits import Limits
from gamed.text import sought
from protocols.refusal import Refusal
from storage import players
from storage.database import Database
from storage.players import StoredPlayer


class Lookup:
    """The players by name, whether or not they are logged in."""

    def __init__(self, limits: Limits, database: Database) -> None:
        self._limits = limits
        self._database = database

    async def named(self, name: str) -> StoredPlayer:
        wanted = sought(name, self._limits.name_characters)
        if player := await self._database.run(players.by_name, wanted):
            return player
        raise Refusal("no_player", f"Nobody is called {name!r:.40}.")
