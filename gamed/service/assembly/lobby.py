"""The layer of the lobby, which puts its own parts together."""

from gamed.game import IGame
from gamed.lobby.lobby import Lobby
from gamed.lobby.room_access import RoomAccess
from gamed.rooms.games import ByGame
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings


def assemble_lobby(
    around: Surroundings,
    games: ByGame[IGame],
    storage: StorageLayer,
    people: PeopleLayer,
    rooms: RoomSide,
) -> Lobby:
    clock, wall, limits, database = around.clock, around.wall, around.limits, around.database
    access = RoomAccess(games, rooms.opener, rooms.index, rooms.admission, around.budget)
    lobby = Lobby(clock, wall, limits, database, storage.writes, access, people.players)
    people.players.renamed.append(lobby.player_renamed)
    people.players.deleted.append(lobby.remove)
    return lobby
