"""Keeps those whom a player blocks out of the rooms that the player hosts or owns."""

from collections.abc import Mapping
from contextlib import suppress

from gamed.accounts.players import Player
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import Rooms
from protocols.refusal import Refusal
from storage import built, players
from storage.database import Database


class RoomBlocks:
    """Blocks, as they bear on rooms. An owner's are read from storage unless `online`."""

    def __init__(
        self, database: Database, online: Mapping[int, Player], rooms: Rooms, index: RoomIndex
    ) -> None:
        self._database = database
        self._online = online
        self._rooms = rooms
        self._index = index

    async def is_blocked(self, player: Player, room: int) -> bool:
        """Whether that room's host or owner blocks them."""
        if summary := self._index.rooms.get(room):
            keepers = summary.keepers
        else:  # A built room may have opened too lately to be in the index.
            deed = await self._database.run(built.deed_of, room)
            keepers = {deed.owner} if deed else set()
        for keeper in keepers:
            if await self._blocks(keeper, player.id):
                return True
        return False

    def block_added(self, player: Player, other: int) -> None:
        for room in [room.id for room in self._index.rooms.values() if player.id in room.keepers]:
            with suppress(Refusal):  # It has closed since.
                self._rooms.handle(room).follow_block(player.id, other)

    def review(self, player: Player, room: int) -> None:
        """For a spectator who has come back by themselves, and may have been blocked meanwhile."""
        summary = self._index.rooms.get(room)
        for keeper in filter(None, map(self._online.get, summary.keepers if summary else ())):
            if player.id in keeper.blocked:
                self.block_added(keeper, player.id)

    async def _blocks(self, player: int, other: int) -> bool:
        if online := self._online.get(player):
            return other in online.blocked
        return await self._database.run(players.blocks, player, other)
