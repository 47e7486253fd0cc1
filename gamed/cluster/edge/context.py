"""What all of a node's clients share."""

from dataclasses import dataclass

from twisted.internet.interfaces import IReactorTime

from gamed.cluster.edge.seams import CoordinatorEnd
from gamed.cluster.host.routes import Routes
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.following import Following
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.links import Links
from gamed.cluster.mesh.viewers import Viewers


@dataclass(frozen=True)
class Context:
    """The node's ways to rooms, to other nodes and to the coordinator."""

    clock: IReactorTime
    lease: Lease
    links: Links
    calls: Calls
    viewers: Viewers
    routes: Routes
    following: Following

    @property
    def coordinator(self) -> CoordinatorEnd:
        return self.calls.far(CoordinatorEnd, self.following.run)  # type: ignore[type-abstract]
