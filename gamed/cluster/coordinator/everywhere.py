"""The coordinator's ways to built rooms, deals and names in rooms, whichever node has them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamed.building.built_rooms import BuiltRooms, too_many_builds
from gamed.cluster.coordinator.placement import Placement
from gamed.cluster.host.orders import Erasing
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.lease import BEAT_SECONDS, Lease
from gamed.host import Json
from gamed.limits import Limits
from gamed.rooms.deals import Dealer
from gamed.rooms.forgetting import Scrub
from gamed.rooms.seams import Entrant
from protocols import building
from protocols.building import Entry, Trust
from protocols.limits.budget import NOBODY, Payer
from protocols.limits.fair_queue import FairQueue
from protocols.limits.rates import AddressQuota
from protocols.refusal import Refusal
from storage import built
from storage.database import Database
from storage.players import DAY_SECONDS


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


class AllBuiltRooms:
    """The `Building`. An open room's node does what is asked of it, and `own` does the rest."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        database: Database,
        calls: Calls,
        placement: Placement,
        everywhere: Everywhere,
        own: BuiltRooms,
    ) -> None:
        self._calls = calls
        self._placement = placement
        self._open = placement.index.rooms
        self._everywhere = everywhere
        self._own = own
        self._database = database
        self._builds = AddressQuota(
            clock, limits.exempts, lambda: limits.builds_per_day, lambda: DAY_SECONDS
        )
        self._queue = FairQueue(clock, width=1)  # So that none opens twice, or as it is deleted.

    async def found(self, owner: Entrant, order: building.Build, address: str) -> int:
        async with self._queue.turn(owner.payer):
            self._placement.check_allowance(owner.payer, built=True)
            if not self._builds.allows(address):
                raise too_many_builds()
            room = await self._placement.place(
                order.game, BuiltRooms, lambda far: far.found(owner, order, address)
            )
            self._builds.take(address)
        return room

    async def open(self, player: Entrant, number: int, key: str) -> bool:
        if number in self._open or not (deed := await self._database.run(built.deed_of, number)):
            return False
        async with self._queue.turn(player.payer):
            if number in self._open:
                return False
            self._placement.check_allowance(player.payer, built=True)
            return await self._placement.place(
                deed.game, BuiltRooms, lambda far: far.open(player, number, key)
            )

    async def arrange(self, owner: Entrant, number: int, typed: str, entry: Entry) -> None:
        await (await self._keeper_of(number)).arrange(owner, number, typed, entry)

    async def befriend(self, owner: Entrant, number: int, name: str, trust: Trust) -> None:
        await (await self._keeper_of(number)).befriend(owner, number, name, trust)

    async def set_unlisted(self, number: int, unlisted: bool) -> bool:
        async with self._queue.turn(NOBODY):
            return await (await self._keeper_of(number)).set_unlisted(number, unlisted)

    async def demolish(self, number: int, owner: int | None, payer: Payer = NOBODY) -> None:
        async with self._queue.turn(payer):
            await (await self._keeper_of(number)).demolish(number, owner, payer)

    async def browse(self, player: Entrant, page: int) -> building.BuiltRooms:
        def counted(rooms: list[building.BuiltRoom]) -> list[building.BuiltRoom]:
            found = ((room, self._open.get(room.id)) for room in rooms)
            return [replace(room, players=len(live.people) if live else 0) for room, live in found]

        rooms = await self._own.browse(player, page)
        lists = rooms.own, rooms.shared, rooms.others
        return building.BuiltRooms(rooms.page, rooms.more, *map(counted, lists))

    def forget(self, player: int) -> None:
        self._everywhere.call(BuiltRooms, "forget", player)

    def player_renamed(self, player: int, old: str, new: str) -> None:
        self._everywhere.call(BuiltRooms, "player_renamed", player, old, new)

    async def _keeper_of(self, number: int) -> BuiltRooms:
        if number in self._open:
            await self._placement.handle(number).ping()  # It may be on its way.
            return self._calls.far(BuiltRooms, self._placement.run_of(number))
        return self._own
