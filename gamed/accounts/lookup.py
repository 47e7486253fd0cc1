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

    async def former_owner(self, name: str) -> int | None:
        """The id of whoever had that name, while it rests. They are renamed, or deleted."""
        wanted = sought(name, self._limits.name_characters)
        return await self._database.run(resting.owner, wanted, self._wall())

    async def numbered(self, player: int) -> StoredPlayer:
        if found := await self._database.run(players.by_id, player):
            return found
        raise Refusal("no_player", "That player's account has been deleted.")
