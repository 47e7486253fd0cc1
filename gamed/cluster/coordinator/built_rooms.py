"""The coordinator's way to built rooms, whichever node has them."""

from dataclasses import replace

from twisted.internet.interfaces import IReactorTime

from gamed.building.built_rooms import BuiltRooms, too_many_builds
from gamed.cluster.coordinator.everywhere import Everywhere
from gamed.cluster.coordinator.placement import Placement
from gamed.cluster.mesh.calls import Calls
from gamed.limits import Limits
from gamed.rooms.access import check_deed
from gamed.rooms.seams import Entrant
from protocols import building
from protocols.building import Entry, Trust
from protocols.limits.budget import NOBODY, Payer
from protocols.limits.fair_queue import FairQueue
from protocols.limits.rates import AddressQuota
from storage import built
from storage.database import Database
from storage.players import DAY_SECONDS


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
        check_deed(deed, player.id, key)  # Any other refusal would show that it exists.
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
