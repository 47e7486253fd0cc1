"""The layer of players' data."""

from collections.abc import Mapping

from gamed.game import IGame
from gamed.lobby.lobby import Lobby
from gamed.privacy.eraser import Eraser
from gamed.privacy.exports import Exports
from gamed.privacy.open_pages import OpenPages
from gamed.privacy.stored_names import StoredNames
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings


class PrivacyLayer:
    """Erasing and exporting. `installed` has every game that may have stored a name."""

    def __init__(
        self,
        around: Surroundings,
        installed: Mapping[str, IGame],
        storage: StorageLayer,
        people: PeopleLayer,
        rooms: RoomSide,
        lobby: Lobby,
    ) -> None:
        clock, database, players = around.clock, around.database, people.players
        self.stored_names = StoredNames(database, around.offload, installed)
        self.eraser = Eraser(clock, database, storage.writes, rooms.forgetting, self.stored_names)
        storage.stores.unerased.append(self.eraser.wake)
        self.open_pages = OpenPages(clock, lobby.presence, players.online)
        # The name goes before the seat does, which may end a match.
        players.deleted[:0] = [self.eraser.player_deleted, self.open_pages.player_deleted]
        self.exports = Exports(clock, around.limits, database, players)
