"""The daemon without its sockets: its layers, and how they start and stop."""

from collections.abc import Mapping

from twisted.internet.defer import Deferred, gatherResults

from gamed.accounts.players import Player
from gamed.game import IGame
from gamed.persistence import unsaved
from gamed.persistence.recovery import restore_rooms
from gamed.rooms.games import ByGame
from gamed.service.api import Api
from gamed.service.assembly.admin import AdminLayer
from gamed.service.assembly.games import GameLayer
from gamed.service.assembly.lobby import assemble_lobby
from gamed.service.assembly.moderation import ModerationLayer
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.privacy import PrivacyLayer
from gamed.service.assembly.rooms import RoomLayer
from gamed.service.assembly.sessions import SessionLayer
from gamed.service.assembly.social import SocialLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.assembly.tournaments import TournamentLayer
from gamed.service.history import History
from protocols.chat import LOBBY
from storage import ratings


class Core:
    """The layers of `gamed.service.assembly`, from the bottom up, and the HTTP API over them."""

    def __init__(self, around: Surroundings, installed: Mapping[str, IGame]) -> None:
        site = around.settings.site
        self._around = around
        self.games = games = ByGame({n: game for n, game in installed.items() if site.offers(n)})

        self.storage = storage = StorageLayer(around)
        self.people = people = PeopleLayer(around, storage, self._is_awaited)
        self.rooms = rooms = RoomLayer(around, storage, people)
        self.lobby = lobby = assemble_lobby(around, games, storage, people, rooms)
        self.hosting = hosting = GameLayer(around, games, storage, people, rooms, lobby)
        self.social = social = SocialLayer(around, storage, people, rooms, lobby)
        self.moderation = moderation = ModerationLayer(around, storage, people, lobby, social)
        self.tournaments = events = TournamentLayer(
            around, games, storage, people, rooms, lobby, hosting, social
        )
        self.privacy = privacy = PrivacyLayer(around, installed, storage, people, rooms, lobby)
        handlers = (
            people.handlers
            | hosting.handlers
            | social.handlers
            | moderation.handlers
            | events.handlers
        )
        self.sessions = sessions = SessionLayer(
            around, people, rooms, lobby, social, events.screens, handlers
        )
        self.admin = admin = AdminLayer(
            around,
            storage,
            people,
            rooms,
            lobby,
            social,
            moderation,
            events,
            privacy,
            sessions.gateway,
        )

        history = History(
            around.wall,
            around.database,
            rooms.opener.runtimes,
            people.players,
            lobby,
            around.limits,
            privacy.stored_names,
            social.search,
        )
        uploads, exports = sessions.uploads, privacy.exports
        self.api = Api(
            admin.status,
            rooms.opener,
            uploads,
            exports,
            hosting.catalogue,
            history,
            events.api,
            admin.console,
        )

    async def start(self) -> None:
        """Logins wait until it is done."""
        async with self.sessions.greeter.starting:
            await unsaved.apply(self._around.database, self._around.unsaved)
            await self._load()
            await self.privacy.eraser.start()  # Before a checkpoint can bring a name back.
            await self.tournaments.registry.load()
            await self._restore()
            await self.tournaments.registry.start()
            await self.tournaments.schedules.start()
            self.people.pruning.start()
            self.privacy.eraser.resume()
            Deferred.fromCoroutine(self.people.names.start())
            self.admin.status.ready = True

    async def stop(self) -> None:
        """The rooms are kept as they are with everyone in them, and the database closes last."""
        await self.sessions.greeter.starting.run(lambda: None)
        self.admin.status.ready = False
        self.tournaments.schedules.stop()
        self.tournaments.screens.stop()
        self.tournaments.registry.stop()
        self.storage.stores.checkpoints.stop()
        gone = self.sessions.gateway.close(
            "stopping", "The server is stopping. Your place is saved."
        )
        self.rooms.admission.drain.cancel()
        for part in (
            self.rooms.admission.load,
            self.rooms.directory,
            self.hosting.standing,
            self.lobby,
            self.people.players,
            self.people.pruning,
            self.people.names,
            self.privacy.eraser,
            self.privacy.open_pages,
        ):
            part.stop()
        await gone
        await self.storage.writes.drained()
        await self._around.database.close()

    def set_aside_unsaved(self) -> None:
        """For a stop that cannot wait any longer."""
        unsaved.set_aside(self.storage.writes, self._around.unsaved)

    async def _load(self) -> None:
        """Reads what is held in memory as well as stored."""
        limits = self._around.limits
        await self._around.database.run(ratings.relist, limits.listed_matches, limits.listed_rivals)
        for part in (
            self.moderation.staff,
            self.people.bans,
            self.people.mutes,
            self.people.raid,
            self.moderation.notices,
            self.social.record,
        ):
            await part.load()
        self.social.channels.open(LOBBY)
        await self.moderation.reports.recount()

    async def _restore(self) -> None:
        """Brings back the rooms, the teams and the queues of the last run."""
        directory, opener = self.rooms.directory, self.rooms.opener
        await restore_rooms(self._around.database, opener, self.hosting.standing.named)
        # The index must have heard who sits where before anyone asks it.
        await gatherResults([directory.handle(room).ping() for room in directory.rooms])
        await self.lobby.restore_teams()
        await self.lobby.queues.restore(self.games)
        await self.hosting.standing.start()
        opener.ids.reserve()

    def _is_awaited(self, player: Player) -> bool:
        """During a storage fault everyone is, since what is stored of them may be out of date."""
        held = player in self.lobby.teams.of or player in self.lobby.queues.of
        return bool(held or self.rooms.index.seating(player.id) or self.storage.writes.fault)
