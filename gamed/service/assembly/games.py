"""The layer of games."""

from functools import partial

from gamed.game import IGame
from gamed.host import Host
from gamed.lobby.lobby import Lobby
from gamed.lobby.player_events import PlayerEvents
from gamed.persistence.room_store import RoomStore
from gamed.rooms.games import ByGame
from gamed.rooms.room import Room, Runtime
from gamed.rooms.seams import IPlayerEvents
from gamed.rooms.standing import StandingRooms
from gamed.rooms.ticker import Ticker
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.catalogue import Catalogue


class GameLayer:
    """Gives the opener what each game's rooms run on, and keeps the standing rooms open."""

    def __init__(
        self,
        around: Surroundings,
        games: ByGame[IGame],
        storage: StorageLayer,
        people: PeopleLayer,
        rooms: RoomLayer,
        lobby: Lobby,
    ) -> None:
        clock, settings, runtimes = around.clock, around.settings, rooms.opener.runtimes
        self.events = events = PlayerEvents(people.players, lobby.aborts, lobby.player_changed)

        def store(room: Room) -> RoomStore:
            listeners = around.seam(IPlayerEvents, events, room.charter.id)
            return RoomStore(storage.stores, room, listeners)

        for name, game in games.items():
            options = settings.games[name]
            lent = around.offload, around.wall, settings.check_words, around.share
            runtimes[name] = Runtime(
                game,
                Host(settings.data, options, *lent),
                clock,
                around.limits,
                around.budget,
                rooms.admission,
                Ticker(clock, game, around.budget, rooms.timings),
                store,
                rooms.directory.room_changed,
            )
        self.translators = {
            dialect.name: partial(dialect.translator, runtime.host)
            for runtime in runtimes.values()
            for dialect in runtime.game.dialects
            if dialect.name in settings.endpoints
        }
        self.standing = StandingRooms(clock, rooms.opener)
        rooms.directory.observers.append(self.standing.room_changed)
        self.catalogue = Catalogue(settings.site, runtimes, self.translators, self.standing)
        self.handlers = self.catalogue.handlers
