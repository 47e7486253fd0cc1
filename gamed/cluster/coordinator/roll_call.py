"""The coordinator's bringing of each node into line: as it starts, and after each broken link."""

from collections.abc import Callable
from contextlib import suppress

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamed.cluster.coordinator.placement import Placement
from gamed.cluster.coordinator.restrictions import RestrictionSync
from gamed.cluster.edge.edge import Edge
from gamed.cluster.host.reporter import Reporter
from gamed.cluster.mesh.calls import Calls, unreachable
from gamed.cluster.mesh.following import Following
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.links import Links
from protocols.refusal import Refusal

RETRY_SECONDS = 0.05


class RollCall:
    """Nodes report their rooms first. Their clients are let in only once all have."""

    def __init__(
        self,
        clock: IReactorTime,
        lease: Lease,
        links: Links,
        calls: Calls,
        placement: Placement,
        restrictions: RestrictionSync,
        forget: Callable[[int], None],
    ) -> None:
        self._clock = clock
        self._lease = lease
        self._links = links
        self._calls = calls
        self._placement = placement
        self._restrictions = restrictions
        self._forget = forget
        self._calling: dict[int, object] = {}
        self._reported: set[int] = set()
        self._open = self._ready = self._stopped = False
        links.lost.append(self._lost)
        links.found.append(self._found)

    async def gather(self) -> None:
        """Waits until the index has every room."""
        while self._lease.roster.arriving:
            self._lease.hurry()
            await self._rest()
        self._open = True
        for run in self._links.up:
            self._found(run)
        while self._lease.roster.nodes.keys() - self._reported:
            await self._rest()

    def let_in(self) -> None:
        self._ready = True

    def stop(self) -> None:
        if not self._stopped:
            self._stopped = True
            self._links.lost.remove(self._lost)
            self._links.found.remove(self._found)
            for run in self._links.up:
                self._calls.far(Following, run).resign(self._lease.run)

    def _found(self, run: int) -> None:
        if self._open:
            self._calling[run] = call = object()
            Deferred.fromCoroutine(self._call(run, call))

    def _lost(self, run: int) -> None:
        self._calling.pop(run, None)
        self._placement.out_of_touch(run)
        self._forget(run)

    async def _call(self, run: int, call: object) -> None:
        reported = False
        with suppress(Refusal):  # The coordinator has stopped.
            while self._calling.get(run) is call:
                with suppress(Refusal):
                    if not reported:
                        self._restrictions.send_all(run)
                        self._placement.reported(run, await self._calls.far(Reporter, run).report())
                        self._reported.add(run)
                        reported = True
                    if self._ready and not self._stopped:
                        await self._calls.ask(run, 0, Edge, "attach_all")
                        return
                await self._rest()

    async def _rest(self) -> None:
        await deferLater(self._clock, RETRY_SECONDS)
        if self._stopped:
            raise unreachable()
