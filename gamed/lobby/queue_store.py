"""The stored copy of the queues, from which a restart brings them back."""

from collections.abc import Callable, Iterable, Sequence

from gamed.accounts.players import Player, Players
from storage import queues
from storage.database import Database
from storage.queues import SetQueuePlace
from storage.write_queue import WriteQueue


class QueueStore:
    """Stores each party's wait, by the wall clock."""

    def __init__(
        self, wall: Callable[[], float], database: Database, writes: WriteQueue, players: Players
    ) -> None:
        self._wall = wall
        self._database = database
        self._writes = writes
        self._players = players

    async def load(self) -> list[tuple[str, float, list[Player]]]:
        """Each party's game, the seconds that it has waited, and its players."""
        online, expect, now = self._players.online, self._players.expect, self._wall()
        return [
            (game, max(0, now - since), [online.get(one.id) or expect(one) for one in party])
            for game, since, party in await self._database.run(queues.load)
        ]

    def add(self, game: str, party: Sequence[Player]) -> None:
        now = self._wall()
        self._writes.put(*(SetQueuePlace(one.id, game, party[0].id, now) for one in party))

    def remove(self, party: Iterable[Player]) -> None:
        self._writes.put(*(SetQueuePlace(one.id) for one in party))
