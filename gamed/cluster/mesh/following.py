"""Which node this one follows as its coordinator."""

from collections.abc import Callable

from gamed.cluster.mesh.calls import unreachable
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.links import Links


class Following:
    """A coordinator calls each node when it is ready. `lost` hear when it has gone."""

    def __init__(self, lease: Lease, links: Links) -> None:
        self.run = 0
        self.lost: list[Callable[[], None]] = []
        self._lease = lease
        links.lost.insert(0, self.resign)  # Whoever's call fails with that link must know why.

    def check(self, caller: int) -> int:
        """The roster decides, since one that has been fenced off may not know it."""
        if not ((node := self._lease.roster.nodes.get(caller)) and node.coordinator):
            self._lease.hurry()
            raise unreachable()
        self.run = caller
        return caller

    def resign(self, run: int) -> None:
        if run == self.run:
            self.run = 0
            for listener in self.lost:
                listener()
