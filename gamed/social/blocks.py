"""Blocking a player, and undoing that."""

from collections.abc import Callable

from gamed.accounts.lookup import Lookup
from gamed.accounts.players import Handlers, Player
from gamed.limits import Limits
from protocols.lobby import Block
from protocols.refusal import Refusal
from storage.write_queue import WriteQueue
from storage.writes import SetBlock


class Blocks:
    """
    Changes to whom a player blocks. `added` hears who has just blocked whom. `check_write` raises
    `Refusal` when storage takes no more.
    """

    def __init__(
        self, limits: Limits, lookup: Lookup, writes: WriteQueue, check_write: Callable[[], None]
    ) -> None:
        self.handlers: Handlers = {Block: self._block}
        self.added: list[Callable[[Player, int], None]] = []
        self._limits = limits
        self._lookup = lookup
        self._writes = writes
        self._check_write = check_write

    async def _block(self, player: Player, command: Block) -> None:
        self._check_write()
        other = await self._lookup.named(command.name)
        if other.id == player.id:
            raise Refusal("no_player", "You cannot block yourself.")
        if command.blocked:
            self._add(player, other.id, other.name)
        else:
            player.blocked.pop(other.id, None)
        self._writes.put(SetBlock(player.id, other.id, command.blocked))
        player.send_account()

    def _add(self, player: Player, other: int, name: str) -> None:
        if len(player.blocked.keys() | {other}) > (most := self._limits.blocks_per_player):
            raise Refusal("blocks_per_player", f"You can block at most {most} players.")
        player.blocked[other] = name
        for listener in self.added:
            listener(player, other)
