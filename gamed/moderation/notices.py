"""Tells a player something at once, or else at their next login."""

from collections.abc import Callable

from gamed.accounts.players import Handlers, Player, Players
from protocols.lobby import Notice
from protocols.moderation import Acknowledge
from storage import notices
from storage.database import Database
from storage.notices import SetNotices, Waiting
from storage.players import DAY_SECONDS
from storage.write_queue import WriteQueue

WARNING = "warning"


class Notices:
    """
    The notices that players have yet to get. One whose reason is `WARNING` comes again at each
    login until it is acknowledged. They are held in memory too, so a login reads nothing.
    """

    def __init__(
        self, wall: Callable[[], float], database: Database, writes: WriteQueue, players: Players
    ) -> None:
        self.handlers: Handlers = {Acknowledge: self._acknowledge}
        self._wall = wall
        self._database = database
        self._writes = writes
        self._online = players.online
        self._waiting: dict[int, list[Waiting]] = {}  # The longest unchanged come first.
        players.deleted.append(lambda player: self._waiting.pop(player, None))

    async def load(self) -> None:
        self._waiting = await self._database.run(notices.load)

    def tell(self, player: int, reason: str, detail: str) -> None:
        """`detail` may be stored, so it must not name another player."""
        online = self._online.get(player)
        if online:
            online.send(Notice(reason, detail))
        if reason == WARNING or not (online and online.connection):
            self._keep(player, [*self.of(player), Waiting(self._wall(), reason, detail)])

    def of(self, player: int) -> list[Waiting]:
        oldest = self._wall() - notices.KEPT_DAYS * DAY_SECONDS
        return [notice for notice in self._waiting.get(player, ()) if notice.at >= oldest]

    def deliver(self, player: Player) -> None:
        waiting = self.of(player.id)
        for notice in waiting:
            player.send(Notice(notice.reason, notice.detail))
        self._keep(player.id, [notice for notice in waiting if notice.reason == WARNING])

    async def _acknowledge(self, player: Player, command: Acknowledge) -> None:
        self._keep(player.id, [])

    def _keep(self, player: int, waiting: list[Waiting]) -> None:
        if waiting == self._waiting.get(player, []):
            return
        if len(waiting) > notices.KEPT:  # No warning gives way to mere news.
            waiting.remove(min(waiting, key=lambda notice: notice.reason == WARNING))
        self._waiting.pop(player, None)
        if waiting:
            self._waiting[player] = waiting
        self._writes.put(SetNotices(player, waiting))
        while (first := next(iter(self._waiting), None)) and not self.of(first):
            del self._waiting[first]
