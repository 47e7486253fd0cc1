"""All that needs a single order: the layers above the rooms, and how they start and stop."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Mapping
from typing import Any, Generic, TypeVar

from twisted.internet.defer import Deferred

from gamed.accounts.players import Player
from gamed.game import IGame
from gamed.rooms.games import ByGame
from gamed.service.api import Api
from gamed.service.assembly.admin import AdminLayer
from gamed.service.assembly.games import GameLayer
from gamed.service.assembly.lobby import assemble_lobby
from gamed.service.assembly.moderation import ModerationLayer
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.privacy import PrivacyLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.sessions import SessionLayer
from gamed.service.assembly.social import SocialLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.assembly.tournaments import TournamentLayer
from gamed.service.history import History
from gamed.sessions.greeter import C
from protocols.chat import LOBBY
from protocols.transport.connection import Gateway
from storage import ratings

R = TypeVar("R", bound=RoomSide)


def offered(around: Surroundings, installed: Mapping[str, IGame]) -> ByGame[IGame]:
    return ByGame(
        {name: game for name, game in installed.items() if around.settings.site.offers(name)}
    )


class Site(ABC, Generic[R, C]):
    """
    The layers of `gamed.service.assembly`, from the bottom up, and the HTTP API over them. A
    subclass says where its rooms and its visitors are.
    """

    def __init__(
        self, around: Surroundings, installed: Mapping[str, IGame], gateway: Gateway
    ) -> None:
        self._around = around
        self.gateway = gateway
        self.games = games = offered(around, installed)

        self.storage = storage = StorageLayer(around)
        self.people = people = PeopleLayer(around, storage, self._is_awaited)
        self.rooms = rooms = self._assemble_rooms()
        people.players.renamed.append(rooms.built.player_renamed)
        people.players.deleted.append(rooms.built.forget)
        self.lobby = lobby = assemble_lobby(around, games, storage, people, rooms)
        self.hosting = hosting = GameLayer(around, people, rooms, lobby)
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
            around, people, rooms, lobby, social, events.screens, handlers, self._new_visitor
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
            gateway,
        )

        history = History(
            around.wall,
            around.database,
            rooms.runtimes,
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
            admin.probes,
        )

    async def start(self) -> None:
        """Logins wait until it is done."""
        async with self.sessions.greeter.starting:
            await self._load()
            await self.tournaments.registry.load()
            await self._restore()
            await self.tournaments.registry.start()
            await self.tournaments.schedules.start()
            self.people.pruning.start()
            self.privacy.eraser.resume()
            Deferred.fromCoroutine(self.people.names.start())
            self.admin.status.ready = True

    async def stop(self) -> None:
        """The database closes last."""
        await self.sessions.greeter.starting.run(lambda: None)
        self.admin.status.ready = False
        self.tournaments.schedules.stop()
        self.tournaments.screens.stop()
        self.tournaments.registry.stop()
        gone = self._stop_serving()
        for part in (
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

    @abstractmethod
    def _assemble_rooms(self) -> R: ...

    @abstractmethod
    def _new_visitor(self, connection: Any, player: Player) -> C: ...

    @abstractmethod
    def _stop_serving(self) -> Awaitable[object]:
        """Lets go of the rooms and the visitors. Its answer comes when those have gone."""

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
        """Brings back the teams and the queues, once the index knows who sits where."""
        await self.lobby.restore_teams()
        await self.lobby.queues.restore(self.games)

    def _is_awaited(self, player: Player) -> bool:
        """During a storage fault everyone is, since what is stored of them may be out of date."""
        held = player in self.lobby.teams.of or player in self.lobby.queues.of
        return bool(held or self.rooms.index.seating(player.id) or self.storage.writes.fault)
