"""The lobby's way to rooms: their games, their summaries, and the opening of new ones."""

from dataclasses import dataclass

from gamed.game import IGame
from gamed.rooms.admission import Admission
from gamed.rooms.games import ByGame
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import Rooms
from protocols.limits.budget import Budget


@dataclass(frozen=True)
class RoomAccess:
    """What the lobby is given of the rooms."""

    games: ByGame[IGame]
    rooms: Rooms
    index: RoomIndex
    admission: Admission
    budget: Budget
