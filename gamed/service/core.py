"""One process that is a whole site, without its sockets."""

from collections.abc import Awaitable, Mapping

from twisted.internet.defer import gatherResults

from gamed.accounts.players import Player
from gamed.admin.control import Control
from gamed.admin.service_commands import Process
from gamed.game import IGame
from gamed.persistence import unsaved
from gamed.persistence.recovery import restore_rooms
from gamed.service.assembly.rooms import RoomLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.site import Site
from gamed.sessions.session import Services, Session
from gamed.sessions.visitor import Visitor
from protocols.transport.connection import Connection, Gateway


class Core(Site[RoomLayer, Visitor]):
    """A site with its own rooms and its own connections."""

    stop_seconds = 3  # The rest of five seconds is for what is unsaved, and for the process to end.

    def __init__(self, around: Surroundings, installed: Mapping[str, IGame]) -> None:
        shared = around.clock, around.limits
        gateway = Gateway(*shared, around.settings.access, around.budget, self._new_session)
        super().__init__(around, installed, gateway)
        self.catalogue = self.hosting.catalogue
        greeter, commands = self.sessions.greeter, self.sessions.commands
        self._services = Services(
            *shared, around.budget, greeter, commands, self.tournaments.screens
        )

    def control(self, process: Process) -> Control:
        return self.admin.control(process)

    def beat(self) -> None:
        self.admin.load_history.beat()

    def set_aside_unsaved(self) -> None:
        """For a stop that cannot wait any longer."""
        unsaved.set_aside(self._around.unsaved, self.storage.writes)

    def _assemble_rooms(self) -> RoomLayer:
        bans, mutes = self.people.bans, self.people.mutes
        rooms = RoomLayer(self._around, self.games, self.storage, bans.of, mutes.check)
        bans.changed.append(rooms.directory.ban_changed)
        rooms.directory.observers.append(rooms.standing.room_changed)
        rooms.standing.read()
        return rooms

    def _new_session(self, connection: Connection) -> Session:
        return Session(self._services, connection)

    def _new_visitor(self, connection: Connection, player: Player) -> Visitor:
        return Visitor(self._around.clock, self.rooms.opener, self.lobby, connection, player)

    async def _load(self) -> None:
        await unsaved.apply(self._around.database, self._around.unsaved)
        await super()._load()
        await self.privacy.eraser.start(rooms_open=False)

    async def _restore(self) -> None:
        rooms = self.rooms
        await restore_rooms(self._around.database, rooms.opener, rooms.standing.named)
        await gatherResults([rooms.directory.handle(room).ping() for room in rooms.directory.rooms])
        await super()._restore()
        await rooms.standing.start()
        rooms.opener.ids.reserve()

    def _stop_serving(self) -> Awaitable[object]:
        """The rooms are kept as they are, with everyone in them."""
        self.storage.stores.checkpoints.stop()
        gone = self.gateway.close("stopping", "The server is stopping. Your place is saved.")
        self.rooms.admission.drain.cancel()
        for part in (self.rooms.admission.load, self.rooms.directory, self.rooms.standing):
            part.stop()
        return gone
