"""Makes new players, within each address's quota."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.credentials import Key
from gamed.limits import Limits
from gamed.text import checked_name, folded
from protocols.limits.rates import AddressQuota
from protocols.refusal import Refusal
from storage import players
from storage.database import Database
from storage.write_queue import WriteQueue
from storage.writes import DeletePlayer


class Guests:
    """The making of new players. `check_space` raises `Refusal` when storage takes nothing new."""

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        writes: WriteQueue,
        check_space: Callable[[], None],
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database
        self._writes = writes
        self._check_space = check_space
        self._new_guests = AddressQuota(clock, limits.exempts, lambda: limits.new_guests_per_minute)

    def abandon(self, player: int) -> None:
        """Deletes a guest who never got their key, or the name would be lost to everyone."""
        self._writes.put(DeletePlayer(player))

    async def admit(self, typed: str, key: Key, address: str) -> players.StoredPlayer:
        checked_name(typed, self._limits.name_characters)  # A slip should not count as a guest.
        self._check_space()
        if not self._new_guests.take(address):
            raise Refusal("new_guests_per_minute", "Too many new guests from here. Wait a minute.")
        return await self.create(typed, key)

    async def create(self, typed: str, key: Key) -> players.StoredPlayer:
        name = checked_name(typed, self._limits.name_characters)
        if folded(name) == players.DELETED:
            raise Refusal("bad_name", "That name stands for deleted accounts.")
        creating = self._database.run(players.create, name, folded(name), key.hash, self._wall())
        if stored := await creating:
            return stored
        raise Refusal("name_taken", f"Somebody is already called {name}.")
