"""The lowest layer: the ways into storage."""

from gamed.persistence.blueprints import Blueprints
from gamed.persistence.checkpoints import Checkpoints
from gamed.persistence.health import StorageHealth
from gamed.persistence.room_store import Stores
from gamed.persistence.space import Space
from gamed.service.assembly.surroundings import Surroundings
from storage.write_queue import WriteQueue


class StorageLayer:
    """The queue of writes, how storage is doing, and where rooms are kept."""

    def __init__(self, around: Surroundings) -> None:
        clock, wall, limits, database = around.clock, around.wall, around.limits, around.database
        self.writes = writes = WriteQueue(clock, database, around.budget.stored)
        self.space = Space(limits, database)
        self.health = StorageHealth(limits, database, writes, self.space, around.settings.data)
        blueprints = Blueprints(clock, wall, database, writes)
        self.stores = Stores(wall, database, writes, Checkpoints(clock, writes), blueprints)
