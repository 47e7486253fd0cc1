"""One stay of a node in its cluster, from joining to leaving."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from math import inf

from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.task import LoopingCall, deferLater
from twisted.logger import Logger

from gamed.admin.status import Status
from gamed.cluster.edge.context import Context
from gamed.cluster.edge.edge import Edge
from gamed.cluster.edge.tokens import Tokens
from gamed.cluster.mesh.links import Bus
from gamed.game import IGame
from gamed.persistence.pruning import ROUND_SECONDS
from gamed.privacy.eraser import Eraser
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.node.coordinator import Coordinator
from gamed.service.node.layers import HostLayer, MeshLayer
from gamed.sessions.session import Services
from protocols.refusal import Refusal
from protocols.transport.connection import Gateway
from storage import nodes
from storage.database import Connection, Database, DatabaseClosed, Unavailable
from storage.nodes import LEASE_SECONDS, Report, Roster
from storage.write_queue import WriteQueue

GRACE_SECONDS = 2  # For clients to go over to other nodes.
LOOK_SECONDS = 0.05
LOAD_SECONDS = 5  # About how far back a node's load looks.

_log = Logger()


@dataclass(frozen=True)
class Ties:
    """
    What ties a node to its cluster. `connect` gives a database of its own whose transactions begin
    with that guard, and `work_seconds` is the processor time of the whole process.
    """

    name: str
    bus: Bus
    connect: Callable[[Callable[[Connection], None] | None], Database]
    work_seconds: Callable[[], float]


class Run:
    """A node's rooms and clients, and maybe the coordinator. `ousted` fires if it cannot stay."""

    tokens: Tokens

    def __init__(
        self, around: Surroundings, installed: Mapping[str, IGame], ties: Ties, gateway: Gateway
    ) -> None:
        self.leaving = False
        self.coordinator: Coordinator | None = None
        self.ousted: Deferred[None] = Deferred()
        self._installed, self._ties, self._gateway = installed, ties, gateway
        self._for_lease = ties.connect(None)
        self.mesh = mesh = MeshLayer(around, self._for_lease, ties.bus, self._report)
        self.around = around = replace(around, database=ties.connect(self._guard))
        self.host = host = HostLayer(around, installed, mesh)
        ways = mesh.lease, mesh.links, mesh.calls, mesh.viewers, host.routes, mesh.following
        self.edge = edge = Edge(Context(clock := around.clock, *ways))
        mesh.calls.offer(edge)
        self.services = Services(clock, around.limits, around.budget, edge, edge, edge.screens)
        rooms, health = host.rooms, host.storage.health
        self.status = Status(
            gateway,
            edge.visitors,
            rooms.index,
            rooms.admission,
            health,
            rooms.timings,
            self._reports,
            around.last_backup,
        )
        self._measuring = LoopingCall(lambda: Deferred.fromCoroutine(self._measure_space()))
        self._measuring.clock = clock
        self._load, self._worked = 0.0, (clock.seconds(), ties.work_seconds())
        self._alone_since = inf
        self.stopped = False
        edge.called += [self._called, self._wake_eraser]
        host.storage.stores.unerased.append(self._wake_eraser)
        mesh.lease.renewed.append(self._follow)
        mesh.lease.lost.addCallback(self._fenced_off)

    @property
    def on_bus(self) -> bool:
        return self._ties.bus.connected

    @property
    def queues(self) -> list[WriteQueue]:
        return [part.storage.writes for part in (self.host, self.coordinator) if part]

    async def start(self) -> None:
        """It is ready once a coordinator has called."""
        rooms, lease = self.host.rooms, self.mesh.lease
        self._gateway.open()
        rooms.standing.read()
        admitted = await lease.join(self._ties.name, version("gamed"), list(rooms.runtimes))
        self.tokens = Tokens(admitted.secret)
        await rooms.standing.load_ids()
        if self.stopped:
            return
        rooms.opener.ids.reserve()
        self._measuring.start(ROUND_SECONDS)
        self.mesh.links.start(admitted.cluster)
        lease.start()
        _log.info("Joined the cluster as {node}", node=self._ties.name)

    async def hand_over(self) -> None:
        """Moves the rooms to other nodes, and gives the clients a moment to follow."""
        self.leaving, self.status.ready = True, False
        ends = Deferred.fromCoroutine(self._send_all_away()), self.mesh.lease.lost
        await DeferredList(ends, fireOnOneCallback=True, fireOnOneErrback=True)

    async def stop(self) -> None:
        """What is still here is stored, unless the run has been fenced off."""
        self.leaving, self.status.ready, self.stopped = True, False, True
        self.host.stop()
        gone = self._gateway.close("stopping", "This server is stopping. Your place is saved.")
        if self._measuring.running:
            self._measuring.stop()
        await self.host.storage.writes.drained()
        if not self.mesh.lease.lost.called:
            await self._wait(
                GRACE_SECONDS, lambda: self.mesh.following.run and self.host.reporter.untold
            )
            self.mesh.links.flush()
        if self.coordinator:
            await self.coordinator.stop()
        await self.mesh.lease.leave()
        for part in (self.mesh.links, self.mesh.viewers, self.edge):
            part.stop()
        await gone
        await self.around.database.close()
        await self._for_lease.close()

    async def _send_all_away(self) -> None:
        with suppress(Unavailable):
            await self.mesh.lease.begin_leaving()
            self.mesh.lease.hurry()
            await self.host.departures.move_all()
        if self.mesh.lease.others:
            self.edge.send_away()
            await self._wait(GRACE_SECONDS, lambda: self._gateway.connections)
            await self.host.departures.move_all()  # One may have been opening meanwhile.

    def _fenced_off(self, _: None) -> None:
        """It may be stopping already, and waiting for writes that can never be stored."""
        for writes in self.queues:
            writes.abandon()
        self._oust("the others have ended its lease")

    def _called(self) -> None:
        self.status.ready = not self.leaving

    def _wake_eraser(self) -> None:
        """A result that was stored here, perhaps while out of touch, may hold a deleted name."""
        self.mesh.calls.far(Eraser, self.mesh.following.run).wake()

    def _guard(self, db: Connection) -> None:
        nodes.check(db, self.mesh.lease.run)

    def _follow(self, roster: Roster) -> None:
        lease, now = self.mesh.lease, self.around.clock.seconds()
        if roster.nodes[lease.run].coordinator and not (self.coordinator or self.leaving):
            Deferred.fromCoroutine(self._coordinate())
        alone = not self._ties.bus.connected and any(node.report.on_bus for node in lease.others)
        self._alone_since = min(self._alone_since, now) if alone else inf
        if (
            now > self._alone_since + 1.5 * LEASE_SECONDS
        ):  # A dead node's last word is gone by then.
            self._oust("it cannot reach the bus, and the others can")

    async def _coordinate(self) -> None:
        around = replace(self.around, database=self._ties.connect(self._guard))
        parts = self._gateway, self.mesh, self.host, self.tokens
        self.coordinator = coordinator = Coordinator(around, self._installed, *parts)
        try:
            await coordinator.start()
        except Exception as error:
            if not isinstance(error, Refusal | Unavailable | DatabaseClosed):
                _log.failure("The coordinator could not start")
            if not self.stopped:
                await coordinator.stop()
                self.coordinator = None  # The next roster starts another.
        else:
            _log.info("This node coordinates")

    def _oust(self, why: str) -> None:
        if not (self.ousted.called or self.leaving):
            _log.warn("This node gives up its rooms and its clients: {why}", why=why)
            self.ousted.callback(None)

    def _report(self) -> Report:
        (then, before), self._worked = (
            self._worked,
            (self.around.clock.seconds(), self._ties.work_seconds()),
        )
        seconds, worked = self._worked[0] - then, self._worked[1] - before
        self._load = (self._load * LOAD_SECONDS + worked) / (LOAD_SECONDS + seconds)
        rooms, connections = self.host.rooms, len(self._gateway.connections)
        full, load = rooms.admission.load.full, round(self._load, 3)
        return Report(self._ties.bus.connected, full, load, len(rooms.directory.rooms), connections)

    def _reports(self) -> int:
        return self.coordinator.moderation.reports.open_count() if self.coordinator else 0

    async def _measure_space(self) -> None:
        with suppress(Unavailable):
            await self.host.storage.space.measure()

    async def _wait(self, seconds: float, pending: Callable[[], object]) -> None:
        look = partial(deferLater, self.around.clock, LOOK_SECONDS)
        for _ in range(round(seconds / LOOK_SECONDS)):
            await look()
            if not pending():
                return
