"""How full the database is: the last bound, on what players own and pruning cannot remove."""

from twisted.logger import Logger

from gamed.limits import Limits
from protocols.refusal import Refusal
from storage import pruning
from storage.database import Database

_log = Logger()


class Space:
    """The database's size. `used_bytes` is as of the last round of pruning."""

    def __init__(self, limits: Limits, database: Database) -> None:
        self.used_bytes = 0
        self._limits = limits
        self._database = database

    @property
    def full(self) -> bool:
        return self.used_bytes > self._limits.store_bytes

    def check(self) -> None:
        """Call it before anything that adds to what players own."""
        if self.full:
            raise Refusal("store_bytes", "This server's storage is full, so it takes nothing new.")

    async def measure(self) -> None:
        used = await self._database.run(pruning.used_bytes)
        was_full, self.used_bytes = self.full, used
        if self.full and not was_full:
            _log.warn("The database holds {used} bytes, which is past store_bytes", used=used)
