"""The layer of rooms."""

from collections.abc import Callable
from typing import Protocol

from gamed.building.built_rooms import BuiltRooms
from gamed.building.seams import Building
from gamed.game import IGame
from gamed.host import Host, Json
from gamed.persistence.handover import Handover
from gamed.persistence.room_store import RoomStore
from gamed.privacy.eraser import OpenRooms
from gamed.rooms.admission import Admission
from gamed.rooms.deals import Dealer
from gamed.rooms.deserted import DesertedRooms
from gamed.rooms.directory import Directory
from gamed.rooms.drain import Drain
from gamed.rooms.forgetting import Forgetting
from gamed.rooms.games import ByGame
from gamed.rooms.ids import RoomIds
from gamed.rooms.index import RoomIndex, release
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room, Runtime
from gamed.rooms.seams import Deals, IPlayerEvents, Rooms
from gamed.rooms.standing import StandingRooms
from gamed.rooms.ticker import Ticker, Timings
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings


class RoomSide(Protocol):
    """The rooms, as the layers above them have them: those of this process, or of all nodes."""

    index: RoomIndex
    admission: Admission
    timings: Timings
    runtimes: ByGame[Runtime]

    @property
    def opener(self) -> Rooms: ...

    @property
    def deals(self) -> Deals: ...

    @property
    def built(self) -> Building: ...

    @property
    def forgetting(self) -> OpenRooms: ...

    def report_to(self, events: IPlayerEvents) -> None: ...

    def standing_options(self, game: str) -> dict[int, Json]: ...


class RoomLayer:
    """The rooms of this process, what they run on, and what may be opened."""

    def __init__(
        self,
        around: Surroundings,
        games: ByGame[IGame],
        storage: StorageLayer,
        is_banned: Callable[[int], object],
        check_voice: Callable[[int], None],
    ) -> None:
        clock, wall, limits, database = around.clock, around.wall, around.limits, around.database
        self._around, self._stores = around, (stores := storage.stores)
        self.index = RoomIndex(lambda room, player: release(self.directory.handle, room, player))
        self.directory: Directory = Directory(around.seam, self.index, is_banned)

        load, deserted = LoadGauge(clock, limits, around.budget), DesertedRooms(clock, limits)
        load.shed.append(deserted.shed)
        self.directory.observers += [
            deserted.room_changed,
            stores.checkpoints.keep,
            stores.blueprints.room_changed,
        ]
        self.timings = Timings(clock, load.tick_began)

        drain, ids = Drain(clock, self.index), RoomIds(database)
        self.admission = admission = Admission(drain, load, storage.health, check_voice)
        self.opener = opener = Opener(clock, limits, around.random, self.directory, ids, admission)
        self.runtimes = opener.runtimes
        self.runtimes.update({name: self._runtime_of(game) for name, game in games.items()})

        self.standing = StandingRooms(clock, opener)
        self.deals = Dealer(limits, database, opener)
        self.built = BuiltRooms(clock, wall, limits, database, opener, stores.blueprints, admission)
        self.forgetting = Forgetting(self.directory)
        self.handover = Handover(opener, stores, deserted.forget)

    def report_to(self, events: IPlayerEvents) -> None:
        """Call it before any room opens."""
        self._events = events

    def standing_options(self, game: str) -> dict[int, Json]:
        return self.standing.options(game, self.directory.rooms)

    def _runtime_of(self, game: IGame) -> Runtime:
        around, settings = self._around, self._around.settings
        lent = around.offload, around.wall, settings.check_words, around.share
        return Runtime(
            game,
            Host(settings.data, settings.games[game.name], *lent),
            around.clock,
            around.limits,
            around.budget,
            self.admission,
            Ticker(around.clock, game, around.budget, self.timings),
            self._store_of,
            self.directory.room_changed,
        )

    def _store_of(self, room: Room) -> RoomStore:
        events = self._around.seam(IPlayerEvents, self._events, room.charter.id)
        return RoomStore(self._stores, room, events)
