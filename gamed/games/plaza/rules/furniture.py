"""The catalogue of furniture, and the items that stand in a room. Heights are in quarter units."""

from dataclasses import dataclass
from enum import StrEnum

from gamed.games.plaza.rules.geometry import Tile

COLOURS = ("red", "green", "blue", "yellow")
ARENAS = ("icetag", "rollerskate", "bunnyrun")


class Action(StrEnum):
    """What can be done with an item."""

    KICK = "kick"
    START = "start"
    PAUSE = "pause"
    STEP = "step"
    ADD = "add"
    SUBTRACT = "subtract"
    RESET = "reset"


@dataclass(frozen=True)
class Kind:
    """`width` runs across the way that the item faces, and `depth` along it."""

    width: int = 1
    depth: int = 1
    height: int = 0
    walkable: bool = False
    stackable: bool = False
    loose: bool = False  # It lies on whatever is there, and is in nobody's way.
    actions: tuple[Action, ...] = ()


_FLOORING = Kind(walkable=True, stackable=True)
_COUNTER = Kind(height=8, actions=(Action.ADD, Action.SUBTRACT, Action.RESET))

KINDS = {
    "football": Kind(loose=True, actions=(Action.KICK,)),
    **{f"football_goal_{colour}": Kind(width=3, walkable=True) for colour in COLOURS},
    **{f"football_counter_{colour}": _COUNTER for colour in COLOURS},
    "football_gate": Kind(walkable=True),
    "game_timer": Kind(width=2, height=8, actions=(Action.START, Action.PAUSE, Action.STEP)),
    "wired_trigger_score": Kind(height=3, stackable=True),
    **{f"{arena}_field": Kind(2, 2, walkable=True, stackable=True) for arena in ARENAS},
    **{f"{arena}_pole": Kind(height=10) for arena in ARENAS},
    "turf": _FLOORING,
    "rug": _FLOORING,
    "platform": Kind(height=2, walkable=True, stackable=True),
    "crate": Kind(height=4, stackable=True),
    "barrier": Kind(height=2),
    "bench": Kind(width=2, height=3),
    "plant": Kind(height=6),
    "tree": Kind(height=14),
    "lamp": Kind(height=14),
}


@dataclass
class Item:
    id: int
    kind: str
    tile: Tile
    rotation: int = 0
    z: int = 0
    state: int = 0
    kit: str = ""  # What a gate dresses people in.
    score: int = 0  # What a score trigger waits for.

    @property
    def traits(self) -> Kind:
        return KINDS[self.kind]

    @property
    def tiles(self) -> list[Tile]:
        return footprint(self.tile, self.rotation, self.traits.width, self.traits.depth)


def footprint(corner: Tile, rotation: int, width: int, depth: int) -> list[Tile]:
    """The tiles that an item covers. They run towards +x and +y from its corner."""
    across, down = (depth, width) if rotation in (2, 6) else (width, depth)
    return [Tile(corner.x + dx, corner.y + dy) for dy in range(down) for dx in range(across)]
