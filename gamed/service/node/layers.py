"""The two layers that every node has: its ways to the others, and its rooms."""

from collections.abc import Callable, Mapping

from gamed.cluster.host.arrivals import Arrivals
from gamed.cluster.host.departures import Departures
from gamed.cluster.host.orders import Erasing, Restrictions, StandingOpener
from gamed.cluster.host.ownership import Ownership
from gamed.cluster.host.reception import Reception
from gamed.cluster.host.reporter import Reporter
from gamed.cluster.host.routes import Routes
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.following import Following
from gamed.cluster.mesh.lease import Lease
from gamed.cluster.mesh.links import Bus, Links
from gamed.cluster.mesh.viewers import Viewers
from gamed.game import IGame
from gamed.host import Json
from gamed.privacy.stored_names import StoredNames
from gamed.service.assembly.rooms import RoomLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.site import offered
from storage.database import Database
from storage.nodes import Report


class MeshLayer:
    """The lease, and the links and calls between nodes."""

    def __init__(
        self, around: Surroundings, database: Database, bus: Bus, report: Callable[[], Report]
    ) -> None:
        self.lease = lease = Lease(around.clock, database, report)
        self.links = links = Links(around.clock, bus, lease)
        self.calls = calls = Calls(links, around.budget)
        self.viewers = Viewers(around.clock, lease, links, calls)
        self.following = Following(lease, links)
        calls.offer(self.following)


class HostLayer:
    """This node's rooms, their comings and goings, and what other nodes may ask of them."""

    def __init__(
        self, around: Surroundings, installed: Mapping[str, IGame], mesh: MeshLayer
    ) -> None:
        clock, database, games = around.clock, around.database, offered(around, installed)
        lease, links, calls, viewers = mesh.lease, mesh.links, mesh.calls, mesh.viewers
        self.storage = storage = StorageLayer(around)
        bans = Restrictions(around.wall)
        self.rooms = rooms = RoomLayer(around, games, storage, bans.is_banned, bans.check_voice)
        directory, handover, standing = rooms.directory, rooms.handover, rooms.standing
        bans.changed.append(directory.ban_changed)

        ownership = Ownership(lease, storage.stores)
        rooms.built.claim = ownership.claim
        self.routes = routes = Routes(clock, database, lease, links, calls, directory)
        arrivals = Arrivals(
            clock, database, lease, ownership, rooms.opener, standing, handover, viewers
        )
        ways = lease, links, calls, viewers
        self.departures = departures = Departures(
            *ways, routes, ownership, directory, rooms.index, handover, storage.writes
        )
        directory.observers += [ownership.room_changed, departures.room_changed]
        reception = Reception(lease, links, calls, directory, ownership, departures, around.budget)

        self.reporter = Reporter(calls, mesh.following, rooms.index, arrivals)
        rooms.report_to(self.reporter.events)
        names = StoredNames(database, around.offload, installed)
        erasing = Erasing(rooms.forgetting, names.scrub_recording)
        arrivals.opened += [reception.room_arrived, erasing.room_arrived]

        calls.offer(rooms.opener, rooms.built, rooms.deals, bans, erasing, self.reporter)
        calls.offer(arrivals, departures, reception)
        calls.offer(StandingOpener(database, standing, directory, ownership))

    def standing_options(self, game: str) -> dict[int, Json]:
        return self.rooms.standing.options(game, self.rooms.standing.names)

    def stop(self) -> None:
        """The rooms that are still here are kept as they are, and nobody in them is told."""
        rooms = self.rooms
        self.storage.stores.checkpoints.stop()
        rooms.directory.stopped = True
        for room in list(rooms.directory.rooms.values()):
            rooms.handover.abandon(room)
        rooms.admission.drain.cancel()
        rooms.admission.load.stop()
