"""The site, as the one node that coordinates runs it for all."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from twisted.internet.defer import Deferred, DeferredLock, succeed
from twisted.internet.task import LoopingCall

from gamed.accounts.players import Player
from gamed.cluster.coordinator.built_rooms import AllBuiltRooms
from gamed.cluster.coordinator.everywhere import AllDeals, AllOpenRooms, Everywhere
from gamed.cluster.coordinator.far_clients import FarConnection, FarVisitor
from gamed.cluster.coordinator.placement import Placement
from gamed.cluster.coordinator.restrictions import RestrictionSync
from gamed.cluster.coordinator.roll_call import RollCall
from gamed.cluster.coordinator.sessions import FarSessions
from gamed.cluster.edge.seams import CoordinatorEnd
from gamed.cluster.edge.tokens import Tokens
from gamed.cluster.host.orders import StandingOpener
from gamed.cluster.host.reporter import Summaries
from gamed.game import IGame
from gamed.host import Json
from gamed.rooms.admission import Admission
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.seams import IPlayerEvents
from gamed.rooms.standing import REOPEN_SECONDS
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.node.documents import Documents, Replays
from gamed.service.node.layers import HostLayer, MeshLayer
from gamed.service.node.site_commands import PlacingCommands, SiteFigures
from gamed.service.site import Site
from protocols.refusal import Refusal
from protocols.transport.connection import Gateway
from storage import logins
from storage.logins import SetLogin


class AllRooms:
    """The `RoomSide` of a cluster."""

    def __init__(
        self,
        around: Surroundings,
        storage: StorageLayer,
        mesh: MeshLayer,
        host: HostLayer,
        check_voice: Callable[[int], None],
    ) -> None:
        clock, limits, database, own = around.clock, around.limits, around.database, host.rooms
        ways = mesh.lease, mesh.calls, host.routes
        self.opener = placement = Placement(clock, limits, database, *ways)
        self.index, self.timings, self.runtimes = placement.index, own.timings, own.runtimes
        load = LoadGauge(clock, limits, around.budget)
        drain = own.admission.drain  # Only the last node drains, and so the site does.
        self.admission = Admission(drain, load, storage.health, check_voice)
        self.everywhere = everywhere = Everywhere(clock, mesh.lease, mesh.calls)
        self.deals = AllDeals(own.deals, everywhere)
        self.forgetting = AllOpenRooms(everywhere)
        self.built = AllBuiltRooms(
            clock, limits, database, mesh.calls, placement, everywhere, own.built
        )
        self._host = host

    def report_to(self, events: IPlayerEvents) -> None:
        self.opener.events = events

    def standing_options(self, game: str) -> dict[int, Json]:
        return self._host.standing_options(game)


class Coordinator(Site[AllRooms, FarVisitor]):
    """Its state comes from the database and from the nodes, so any node can become the next."""

    def __init__(
        self,
        around: Surroundings,
        installed: Mapping[str, IGame],
        gateway: Gateway,
        mesh: MeshLayer,
        host: HostLayer,
        tokens: Tokens,
    ) -> None:
        self._mesh, self._host = mesh, host
        super().__init__(around, installed, gateway)
        people, sessions, placement = self.people, self.sessions, self.rooms.opener
        players, links, calls = people.players, mesh.links, mesh.calls
        players.new_token = tokens.new_token
        players.login_changed.append(self._store_login)
        self._far_sessions = FarSessions(
            calls,
            mesh.viewers,
            around.budget,
            players,
            people.bans,
            self.lobby,
            sessions.greeter,
            sessions.commands,
            self.tournaments.screens,
        )
        restrictions = RestrictionSync(links, calls, players, people.bans, people.mutes)
        self.lobby.presence.arrived.append(restrictions.review)
        traces = self.moderation.traces
        self._far_sessions.relocated += [traces.note, people.mutes.arrived, restrictions.review]
        self._far_sessions.watching.append(self.social.room_blocks.review)
        placement.reconnected.append(self.tournaments.screens.room_reconnected)
        self._roll_call = RollCall(
            around.clock,
            mesh.lease,
            links,
            calls,
            placement,
            restrictions,
            self._far_sessions.forget,
        )
        admin, name = self.admin, mesh.lease.roster.nodes[mesh.lease.run].name
        admin.commands.add(
            PlacingCommands(placement, admin.room_commands, self.moderation.audit),
            SiteFigures(name, admin.status, admin.load_history),
        )
        self._offered: list[type] = []
        self._stopping, self._stopped = DeferredLock(), False
        self._upkeep = LoopingCall(lambda: Deferred.fromCoroutine(self._open_standing_rooms()))
        self._upkeep.clock = around.clock

    async def start(self) -> None:
        await super().start()
        calls, api = self._mesh.calls, self.api
        calls.offer_each(CoordinatorEnd, lambda _: self._far_sessions)
        free = self.admin.commands, self.privacy.eraser, Replays(api.history)
        rationed = api, api.history, api.tournaments, Documents(api.tournaments), api.console
        calls.offer(*free)
        calls.ration(*rationed)
        self._offered += [CoordinatorEnd, *map(type, free + rationed)]
        self._roll_call.let_in()
        self._upkeep.start(REOPEN_SECONDS)

    async def stop(self) -> None:
        """A second call only waits for the first."""
        async with self._stopping:
            if not self._stopped:
                self._stopped = True
                self._roll_call.stop()  # Or a start that waits for another node would never end.
                await super().stop()

    def beat(self) -> None:
        staying = [node for node in self._mesh.lease.roster.nodes.values() if not node.leaving]
        self.rooms.admission.load.set_full(bool(staying) and all(n.report.full for n in staying))
        self.admin.load_history.beat()

    def _assemble_rooms(self) -> AllRooms:
        return AllRooms(self._around, self.storage, self._mesh, self._host, self.people.mutes.check)

    def _new_visitor(self, connection: FarConnection, player: Player) -> FarVisitor:
        return FarVisitor(self.rooms.opener, self.lobby.enter_hall, connection, player)

    async def _load(self) -> None:
        await super()._load()
        await self.privacy.eraser.start(rooms_open=True)

    async def _restore(self) -> None:
        self._mesh.calls.offer(Summaries(self.rooms.opener.room_changed), self.hosting.events)
        self._offered += [Summaries, type(self.hosting.events)]
        await self._roll_call.gather()
        await super()._restore()
        await self._restore_logins()
        await self._open_standing_rooms()

    async def _restore_logins(self) -> None:
        players, after = self.people.players, 0
        while page := await self._around.database.run(logins.page, after):
            for stored, token_hash, key_hash in page:
                player = players.online.get(after := stored.id) or players.expect(stored)
                player.token_hash, player.key_hash = token_hash, key_hash

    async def _open_standing_rooms(self) -> None:
        placement = self.rooms.opener
        for room, (game, _) in self._host.rooms.standing.names.items():
            if room not in placement.index.rooms:
                with suppress(Refusal):
                    await placement.place(game, StandingOpener, lambda far: far.open(room))  # noqa: B023

    def _store_login(self, player: Player) -> None:
        self.storage.writes.put(SetLogin(player.id, player.token_hash, player.key_hash))

    def _is_awaited(self, player: Player) -> bool:
        """Anyone may be connected to a node that is out of reach."""
        return super()._is_awaited(player) or not self._mesh.links.whole

    def _stop_serving(self) -> Awaitable[object]:
        self._mesh.calls.withdraw(*self._offered)
        if self._upkeep.running:
            self._upkeep.stop()
        self._far_sessions.forget(None)
        self.rooms.everywhere.stop()
        self.rooms.opener.stop()
        return succeed(None)
