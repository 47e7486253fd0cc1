"""The layer of rooms."""

from gamed.building.built_rooms import BuiltRooms
from gamed.persistence.handover import Handover
from gamed.rooms.admission import Admission
from gamed.rooms.deals import Dealer
from gamed.rooms.deserted import DesertedRooms
from gamed.rooms.directory import Directory
from gamed.rooms.drain import Drain
from gamed.rooms.ids import RoomIds
from gamed.rooms.index import RoomIndex, release
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.opener import Opener
from gamed.rooms.seams import Deals
from gamed.rooms.ticker import Timings
from gamed.service.assembly.people import PeopleLayer
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings


class RoomLayer:
    """The open rooms and their index, what may be opened, and the rooms that players build."""

    def __init__(self, around: Surroundings, storage: StorageLayer, people: PeopleLayer) -> None:
        clock, wall, limits, database = around.clock, around.wall, around.limits, around.database
        stores, players = storage.stores, people.players
        self.index = RoomIndex(lambda room, player: release(self.directory.handle, room, player))
        self.directory: Directory = Directory(around.seam, self.index, people.bans.of)
        people.bans.changed.append(self.directory.ban_changed)

        load, deserted = LoadGauge(clock, limits, around.budget), DesertedRooms(clock, limits)
        load.shed.append(deserted.shed)
        self.directory.observers += [
            deserted.room_changed,
            stores.checkpoints.keep,
            stores.blueprints.room_changed,
        ]
        self.timings = Timings(clock, load.tick_began)
        self.handover = Handover(self.directory, stores, deserted.forget)

        drain = Drain(clock, self.index)
        self.admission = admission = Admission(drain, load, storage.health, people.mutes.check)
        ids = RoomIds(database)
        self.opener = Opener(clock, limits, around.random, self.directory, ids, admission)
        self.deals: Deals = Dealer(limits, database, self.opener)

        self.built = BuiltRooms(
            clock, wall, limits, database, self.opener, stores.blueprints, admission
        )
        players.renamed.append(self.built.player_renamed)
        players.deleted.append(self.built.forget)
