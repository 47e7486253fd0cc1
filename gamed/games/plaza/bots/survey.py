"""What a bot makes of a scene."""

from gamed.games.plaza.messages import Furniture, Pose, Scene
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.football import GOAL
from gamed.games.plaza.rules.furniture import ARENAS, Item
from gamed.games.plaza.rules.geometry import Tile


def tile_of(thing: Pose | Furniture) -> Tile:
    return Tile(thing.x, thing.y)


class Survey:
    """The parts of a room that do not move in play, so it is made once."""

    def __init__(self, scene: Scene) -> None:
        items = {
            f.id: Item(f.id, scene.kinds[f.kind].name, tile_of(f), f.rotation, f.z)
            for f in scene.items
        }
        self.floor = Floor(scene.plan)
        for item in items.values():
            self.floor.add(item)
        self.goals = [item for item in items.values() if item.kind.startswith(GOAL)]
        self.gates: dict[str, list[Tile]] = {}  # By the kit that they hand out.
        for kit in scene.kits:
            self.gates.setdefault(kit.figure, []).append(items[kit.gate].tile)
        fields = {f"{arena}_field": set[Tile]() for arena in ARENAS}
        for item in items.values():
            if item.kind in fields:
                fields[item.kind].update(t for t in item.tiles if self.floor.top(t) is item)
        self.arenas = [tiles for tiles in fields.values() if tiles]

    def steps_from(self, here: Tile, occupied: set[Tile]) -> list[Tile]:
        height, terrain = self.floor.height(here), self.floor.terrain
        return [
            here.ahead(way) for way in range(8) if terrain.can_step(here, height, way, occupied)
        ]
