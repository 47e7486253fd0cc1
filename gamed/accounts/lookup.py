"""Finds a stored player by the name that somebody typed."""

from collections.abc import Callable

from gamed.limits import Limits
from gamed.text import sought
from protocols.refusal import Refusal
from storage import players, resting
from storage.database import Database
from storage.players import StoredPlayer


class Lookup:
    """The players by name, whether or not they are logged in."""

    def __init__(self, wall: Callable[[], float], limits: Limits, database: Database) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database

    async def named(self, name: str) -> StoredPlayer:
        wanted = sought(name, self._limits.name_characters)
        if player := await self._database.run(players.by_name, wanted):
            return player
        raise Refusal("no_player", f"Nobody is called {name!r:.40}.")

    async def last_owner(self, name: str) -> int:
        """The id of whoever has that name, or had it while it rests. They may have been deleted."""
        wanted = sought(name, self._limits.name_characters)
        former = await self._database.run(resting.owner, wanted, self._wall())
        return former or (await self.named(name)).id

    async def numbered(self, player: int) -> StoredPlayer:
        if found := await self._database.run(players.by_id, player):
            return found
        raise Refusal("no_player", "That account has been deleted.")
