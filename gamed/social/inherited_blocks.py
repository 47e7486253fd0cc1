"""Makes a block follow its target to a new guest name in the same browser."""

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from gamed.accounts.players import Players
from gamed.limits import Limits
from storage import inherited_blocks
from storage.database import Database, Unavailable

_log = Logger()


class InheritedBlocks:
    """They fill at most half of a player's list, so that a pest cannot use all of it up."""

    def __init__(self, limits: Limits, database: Database, players: Players) -> None:
        self._limits = limits
        self._database = database
        self._online = players.online

    def guest_made(self, guest: int, device: str) -> None:
        if device:
            Deferred.fromCoroutine(self._inherit(guest, device))

    async def _inherit(self, guest: int, device: str) -> None:
        most = self._limits.blocks_per_player // 2
        try:
            names = await self._database.run(inherited_blocks.inherit, guest, device, most)
        except Unavailable:
            _log.warn("No blocks could be passed on to player {player}", player=guest)
            return
        for blocker in names.keys() & self._online.keys():
            self._online[blocker].blocked[guest] = names[blocker]
            self._online[blocker].send_account()
