"""What the coordinator has every node do: end a deal, or take a deleted name out of its rooms."""

from collections.abc import Mapping
from contextlib import suppress

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamed.cluster.host.orders import Erasing
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.lease import BEAT_SECONDS, Lease
from gamed.host import Json
from gamed.rooms.deals import Dealer
from gamed.rooms.forgetting import Scrub
from protocols.refusal import Refusal


class Everywhere:
    """Makes a call at every node, again and again until that has answered or is gone."""

    def __init__(self, clock: IReactorTime, lease: Lease, calls: Calls) -> None:
        self._unanswered = 0
        self._clock = clock
        self._lease = lease
        self._calls = calls
        self._stopped = False

    def call(self, kind: type, name: str, *args: object) -> None:
        for run in self._lease.roster.nodes:
            Deferred.fromCoroutine(self._insist(run, kind, name, args))

    async def has_been_answered(self) -> bool:
        """By all, within a moment."""
        await deferLater(self._clock, BEAT_SECONDS)
        return not self._unanswered

    def stop(self) -> None:
        self._stopped = True

    async def _insist(self, run: int, kind: type, name: str, args: tuple[object, ...]) -> None:
        self._unanswered += 1
        while run in self._lease.roster.nodes and not self._stopped:
            with suppress(Refusal):
                await self._calls.ask(run, 0, kind, name, *args)
                break
            await deferLater(self._clock, BEAT_SECONDS)
        self._unanswered -= 1


class AllOpenRooms:
    """The eraser's `OpenRooms`. Each node scrubs its own recordings."""

    def __init__(self, everywhere: Everywhere) -> None:
        self._everywhere = everywhere

    async def has_caught_up(self) -> bool:
        return await self._everywhere.has_been_answered()

    def forget(self, player: int) -> None:
        self._everywhere.call(Erasing, "forget", player)

    async def scrub_next(self, scrub: Scrub) -> bool:
        return False


class AllDeals:
    """The `Deals`. They are made here, and end in the rooms of every node."""

    def __init__(self, dealer: Dealer, everywhere: Everywhere) -> None:
        self._dealer = dealer
        self._everywhere = everywhere

    async def check(self, game: str, values: Mapping[str, str], size: int, trusted: bool) -> None:
        await self._dealer.check(game, values, size, trusted)

    async def deal(
        self, game: str, values: Mapping[str, str], size: int, trusted: bool, id: str, number: int
    ) -> Json:
        return await self._dealer.deal(game, values, size, trusted, id, number)

    async def end(self, id: str) -> None:
        await self._dealer.end(id)
        self._everywhere.call(Dealer, "end", id)
