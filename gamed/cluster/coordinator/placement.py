"""The coordinator's `Rooms`: where each room is, and where a new one is to open."""

from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamed.cluster.host.departures import Departures
from gamed.cluster.host.routes import Route, Routes
from gamed.cluster.mesh.calls import UNREACHABLE, Calls, unreachable
from gamed.cluster.mesh.lease import BEAT_SECONDS, Lease
from gamed.host import Json
from gamed.limits import Limits
from gamed.rooms.access import no_such_room
from gamed.rooms.allowance import Tenant, Tenants
from gamed.rooms.index import RoomIndex, release
from gamed.rooms.opener import Opener
from gamed.rooms.seams import Entrant, IPlayerEvents, IRoomHandle, RoomSummary
from gamed.table import Fixture
from protocols.limits.budget import NOBODY, Payer
from protocols.refusal import Refusal
from storage import fixtures
from storage.database import Database, DatabaseClosed, Unavailable
from storage.nodes import Node

LOAD_OF_A_ROOM = 0.005  # On top of a node's own figure, which does not show its newest rooms yet.

T = TypeVar("T")
U = TypeVar("U")


class _Placing(NamedTuple):
    """The way to a room, the run that last told of it, and what that told."""

    route: Route
    run: int
    summary: RoomSummary


class Placement:
    """
    A room whose node has died stays in the `index` until it is back, or is known to be gone.
    `reconnected` hear of a room that is in touch again after a move, a crash or a broken link.
    """

    events: IPlayerEvents

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        database: Database,
        lease: Lease,
        calls: Calls,
        routes: Routes,
    ) -> None:
        self.index = RoomIndex(lambda room, player: release(self.handle, room, player))
        self.reconnected: list[Callable[[RoomSummary], None]] = []
        self._clock = clock
        self._limits = limits
        self._database = database
        self._lease = lease
        self._calls = calls
        self._routes = routes
        self._placed: dict[int, _Placing] = {}
        self._counts: Counter[int] = Counter()
        self._tenants = Tenants()
        self._fixtures: dict[str, int] = {}
        self._reporting: set[int] = set()  # A room that opened at any other run would go unheard.
        routes.changed.append(self._route_changed)

    def stop(self) -> None:
        self._routes.changed.remove(self._route_changed)

    def handle(self, room: int) -> IRoomHandle:
        return self._placing(room).route.handle

    def run_of(self, room: int) -> int:
        return self._placing(room).run

    def node_of(self, room: int) -> str | None:
        node = self._lease.roster.nodes.get(self.run_of(room))
        return node.name if node else None

    async def open(
        self,
        game: str,
        values: Mapping[str, str],
        bots: int = 0,
        owner: Payer = NOBODY,
        key: str = "",
    ) -> int:
        self.check_allowance(owner)
        self._tenants.add(tenant := Tenant(owner.player, owner.subnet))  # Until it is reported.
        try:
            return await self._open(game, lambda far: far.open(game, values, bots, owner, key))
        finally:
            self._tenants.remove(tenant)

    async def arrange(
        self, game: str, values: Mapping[str, str], sides: list[list[int]], bots: int, payer: Payer
    ) -> int:
        return await self._open(game, lambda far: far.arrange(game, values, sides, bots, payer))

    async def open_fixture(
        self,
        game: str,
        values: Mapping[str, str],
        fixture: Fixture,
        deal: Json,
        present: Sequence[Entrant],
        payer: Payer = NOBODY,
        key: str = "",
    ) -> int:
        if room := self._fixtures.get(fixture.id):
            return room
        order = game, values, fixture, deal, present, payer, key
        return await self.place(game, Opener, lambda far: far.open_fixture(*order))

    async def place(self, game: str, kind: type[T], opening: Callable[[T], Awaitable[U]]) -> U:
        """Has that service open a room, at the least loaded node that has the game."""
        nodes = self._lease.roster.nodes.values()
        if not (able := [n for n in nodes if n.run in self._reporting and not n.leaving]):
            raise unreachable()
        run = min(able, key=lambda node: self._burden(node, game)).run
        self._counts[run] += 1
        try:
            return await opening(self._calls.far(kind, run))
        finally:
            self._counts[run] -= 1

    async def move(self, room: int, name: str, ordered: Callable[[], None]) -> None:
        """`ordered` is called once nothing here refuses it, before the room's node is asked."""
        nodes = {node.name: node for node in self._lease.roster.nodes.values()}
        if (node := nodes.get(name)) is None:
            raise Refusal("no_node", f"There is no node {name!r:.40}; try {', '.join(nodes)}.")
        if room not in self.index.rooms:
            raise Refusal("no_room", f"There is no room {room}.")
        if (game := self.index.rooms[room].listing.game) not in node.games:
            raise Refusal("no_game", f"Node {name} does not have {game}.")
        if node.leaving:
            raise Refusal("draining", f"Node {name} is stopping.")
        ordered()
        if (run := self.run_of(room)) != node.run:
            await self._calls.far(Departures, run).move(room, node.run)

    def check_allowance(self, opener: Payer, built: bool = False) -> None:
        if opener is not NOBODY:
            self._tenants.check_allowance(self._limits, opener, built)

    def room_changed(self, summary: RoomSummary) -> None:
        run = self._calls.caller
        route = None if summary.closed else self._routes.to(summary.id, run)  # While we hold it.
        before = self._forget(summary.id)
        if route:
            self._placed[summary.id] = _Placing(route, run, summary)
            self._counts[run] += 1
            self._tenants.add(summary.tenant)
            if summary.fixture:
                self._fixtures[summary.fixture] = summary.id
        self.index.room_changed(summary)
        if before == run and run in self._reporting:
            return
        for listener in self.reconnected if before else ():
            listener(summary)
        if summary.decided:
            Deferred.fromCoroutine(self._fetch_result(summary.fixture))

    def reported(self, run: int, rooms: list[int]) -> None:
        """Any other room that it had has moved or closed unheard."""
        self._reporting.add(run)
        listed = set(rooms)
        for room, (route, told_by, _) in list(self._placed.items()):
            if told_by == run and room not in listed and not route.held:
                self._routes.seek(route)

    def out_of_touch(self, run: int) -> None:
        self._reporting.discard(run)

    async def _open(self, game: str, opening: Callable[[Opener], Awaitable[int]]) -> int:
        """If its node is lost meanwhile, another is asked. A spare room stays empty, and closes."""
        try:
            return await self.place(game, Opener, opening)
        except Refusal as refusal:
            if refusal.reason != UNREACHABLE:
                raise
        await deferLater(self._clock, 0)  # Until all have heard of the broken link.
        return await self.place(game, Opener, opening)

    def _placing(self, room: int) -> _Placing:
        if room not in self._placed:
            raise no_such_room()
        return self._placed[room]

    def _forget(self, room: int) -> int:
        """Gives the run that had it, or 0."""
        if (placing := self._placed.pop(room, None)) is None:
            return 0
        self._counts[placing.run] -= 1
        self._tenants.remove(placing.summary.tenant)
        self._fixtures.pop(placing.summary.fixture, None)
        return placing.run

    def _burden(self, node: Node, game: str) -> tuple[bool, bool, float]:
        """If none has the game, whichever is asked will say so."""
        load = node.report.load + LOAD_OF_A_ROOM * self._counts[node.run]
        return bool(game) and game not in node.games, node.report.full, load

    def _route_changed(self, route: Route, in_doubt: bool) -> None:
        if not (route.run or route.sought) and route.room in self._placed:
            Deferred.fromCoroutine(self._close(self.index.rooms[route.room]))

    async def _close(self, room: RoomSummary) -> None:
        decided = room.decided or (bool(room.fixture) and await self._fetch_result(room.fixture))
        if self.index.rooms.get(room.id) is room:
            self._forget(room.id)
            self.index.room_changed(replace(room, closed=True, wanted=False, decided=decided))

    async def _fetch_result(self, fixture: str) -> bool:
        """Its node may have died between storing a fixture's result and telling of it."""
        with suppress(DatabaseClosed):
            while True:
                with suppress(Unavailable):
                    results = await self._database.run(fixtures.results, [fixture])
                    for result in results.values():
                        self.events.fixture_ended(result)
                    return bool(results)
                await deferLater(self._clock, BEAT_SECONDS)
        return False
