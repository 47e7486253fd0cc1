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

    async def load(self) -> list[tuple[str, str, float, list[Player]]]:
        """Each party's game and mode, the seconds that it has waited, and its players."""
        online, expect, now = self._players.online, self._players.expect, self._wall()
        waits = []
        for queue, since, party in await self._database.run(queues.load):
            game, _, mode = queue.partition("/")
            players = [online.get(one.id) or expect(one) for one in party]
            waits.append((game, mode, max(0, now - since), players))
        return waits

    def add(self, game: str, mode: str, party: Sequence[Player]) -> None:
        now, queue = self._wall(), f"{game}/{mode}" if mode else game
        self._writes.put(*(SetQueuePlace(one.id, queue, party[0].id, now) for one in party))

    def remove(self, party: Iterable[Player]) -> None:
        self._writes.put(*(SetQueuePlace(one.id) for one in party))
