"""The layer of games."""

from gamed.lobby.lobby import Lobby
from gamed.lobby.player_events import PlayerEvents
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.rooms import RoomSide
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.catalogue import Catalogue


class GameLayer:
    """What the site offers, and what its rooms do to players."""

    def __init__(
        self, around: Surroundings, people: PeopleLayer, rooms: RoomSide, lobby: Lobby
    ) -> None:
        self.events = PlayerEvents(people.players, lobby.aborts, lobby.player_changed)
        rooms.report_to(self.events)
        self.catalogue = Catalogue(around.settings, rooms.runtimes, rooms.standing_options)
        self.handlers = self.catalogue.handlers
