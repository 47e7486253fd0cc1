"""Makes new players, within each address's quota."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.credentials import Key
from gamed.accounts.names import Names
from gamed.accounts.raid import Raid
from gamed.limits import Limits
from protocols.limits.rates import AddressQuota
from protocols.refusal import Refusal
from storage import players
from storage.write_queue import WriteQueue
from storage.writes import DeletePlayer


class Guests:
    """The making of new players. `check_space` raises `Refusal` when storage takes nothing new."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        names: Names,
        writes: WriteQueue,
        check_space: Callable[[], None],
        raid: Raid,
    ) -> None:
        self._names = names
        self._writes = writes
        self._check_space = check_space
        self._raid = raid
        self._new_guests = AddressQuota(clock, limits.exempts, lambda: limits.new_guests_per_minute)

    def abandon(self, player: int) -> None:
        """Deletes a guest who never got their key, or the name would be lost to everyone."""
        self._writes.put(DeletePlayer(player))

    async def admit(self, typed: str, key: Key, address: str) -> players.StoredPlayer:
        self._raid.check_guest()
        name = self._names.checked(typed)  # A slip should not count as a guest.
        self._check_space()
        if not self._new_guests.take(address):
            raise Refusal(
                "new_guests_per_minute", "Your address has made too many new guests. Wait a minute."
            )
        return await self._names.create(name, key.hash)
