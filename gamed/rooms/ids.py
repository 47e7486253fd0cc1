"""Gives out room ids, none of which is ever used twice."""

from collections import deque

from twisted.python.failure import Failure

from storage import rooms
from storage.database import Database, Unavailable

BLOCK = 1000


class RoomIds:
    """
    A stock of ids. They are reserved ahead, so that rooms still open while the database cannot be
    written.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._ids: deque[int] = deque()
        self._reserving = False

    async def next(self) -> int:
        self.reserve()
        if self._ids:
            return self._ids.popleft()
        return (await self._database.run(rooms.reserve_ids, 1))[0]

    async def standing(self, game: str, name: str) -> int:
        """A standing room's, which is the same in every run."""
        return await self._database.run(rooms.standing_id, game, name)

    def reserve(self) -> None:
        if len(self._ids) < BLOCK / 2 and not self._reserving:
            self._reserving = True
            reserving = self._database.run_next(rooms.reserve_ids, BLOCK)
            reserving.addCallbacks(self._reserved, self._failed)

    def _reserved(self, ids: range) -> None:
        self._reserving = False
        self._ids.extend(ids)

    def _failed(self, failure: Failure) -> None:
        self._reserving = False
        failure.trap(Unavailable)
