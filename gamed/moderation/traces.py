"""Remembers where each player has lately logged in from, for a ban or a mute to follow."""

from collections.abc import Callable

from gamed.accounts.players import Player, Players
from storage import traces
from storage.database import Database
from storage.traces import ADDRESS, DEVICE, NoteTrace
from storage.write_queue import WriteQueue


class Traces:
    """The latest few addresses and devices of each player."""

    def __init__(
        self, wall: Callable[[], float], database: Database, writes: WriteQueue, players: Players
    ) -> None:
        self._wall = wall
        self._database = database
        self._writes = writes
        self._online = players.online

    def note(self, player: Player) -> None:
        if not self._writes.is_full:
            self._writes.put(NoteTrace(player.id, _values(player), self._wall()))

    async def of(self, player: int, kind: str) -> tuple[str, ...]:
        """The latest first. Their present login may not be stored yet, or no longer."""
        stored = await self._database.run(traces.of_player, player, kind)
        present = _values(online).get(kind) if (online := self._online.get(player)) else None
        return (*dict.fromkeys(filter(None, [present, *stored])),)[: traces.KEPT]


def _values(player: Player) -> dict[str, str]:
    both = {ADDRESS: player.address, DEVICE: player.device}
    return {kind: value for kind, value in both.items() if value}
