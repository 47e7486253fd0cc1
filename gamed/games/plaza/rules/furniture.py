"""The catalogue of furniture, and the items that stand in a room. Heights are in quarter units."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.wired.rule import Rule
from protocols.refusal import Refusal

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
    THROW = "throw"
    PRESS = "press"
    TOGGLE = "toggle"


@dataclass(frozen=True)
class Kind:
    """`width` runs across the way that the item faces, and `depth` along it."""

    width: int = 1
    depth: int = 1
    height: int = 0
    walkable: bool = False
    stackable: bool = False
    loose: bool = False  # It lies on whatever is there, and is in nobody's way.
    opens: bool = False  # In any state but 0 it is flat, and can be walked on.
    seat: int = 0  # How high one sits on it, facing as it does. A walk may end there, not cross it.
    states: int = 0  # Toggling goes round these, and they last. Any other state is a game's.
    actions: tuple[Action, ...] = ()
    most: int | None = None  # In one room. All of a kind may change in a tick, which must be quick.


_FLOORING = Kind(walkable=True, stackable=True)
_PAD = Kind(walkable=True)
_TEAM_GATE = replace(_PAD, most=16)
_BALL = Kind(loose=True, actions=(Action.KICK,), most=16)
_COUNTER = Kind(height=8, states=100, actions=(Action.ADD, Action.SUBTRACT, Action.RESET), most=8)

KINDS = {
    "football": _BALL,
    **{f"football_goal_{colour}": Kind(width=3, walkable=True) for colour in COLOURS},
    **{f"football_counter_{colour}": _COUNTER for colour in COLOURS},
    "football_gate": replace(_PAD, most=64),
    **{f"{arena}_field": Kind(2, 2, walkable=True, stackable=True) for arena in ARENAS},
    **{f"{arena}_pole": Kind(height=10, most=16) for arena in ARENAS},
    "banzai_tile": _FLOORING,
    **{f"banzai_gate_{colour}": _TEAM_GATE for colour in COLOURS},
    "banzai_puck": _BALL,
    "banzai_teleport": replace(_PAD, most=64),
    "freeze_tile": replace(_FLOORING, actions=(Action.THROW,)),
    "freeze_block": Kind(height=4, opens=True, actions=(Action.THROW,)),
    **{f"freeze_gate_{colour}": _TEAM_GATE for colour in COLOURS},
    "freeze_exit": replace(_PAD, most=64),
    "game_timer": Kind(2, height=8, actions=(Action.START, Action.PAUSE, Action.STEP), most=8),
    **{f"team_score_{colour}": Kind(height=8, most=8) for colour in COLOURS},
    "wired_rule": Kind(height=3, stackable=True, most=200),
    "switch": Kind(height=4, states=2, actions=(Action.PRESS,)),
    "door": Kind(height=8, opens=True, states=2, actions=(Action.TOGGLE,)),
    "light_tile": replace(_FLOORING, states=2, actions=(Action.TOGGLE,)),
    "plate": _PAD,
    "spinner": _PAD,
    "finish": _FLOORING,
    "turf": _FLOORING,
    "rug": _FLOORING,
    "platform": Kind(height=2, walkable=True, stackable=True),
    "crate": Kind(height=4, stackable=True),
    "barrier": Kind(height=2),
    "bench": Kind(width=2, height=3, seat=2),
    "plant": Kind(height=6),
    "tree": Kind(height=14),
    "lamp": Kind(height=14),
    "chair": Kind(height=5, seat=2),
    "stool": Kind(height=3, seat=3),
    "armchair": Kind(height=5, seat=2),
    "sofa": Kind(width=2, height=5, seat=2),
    "deckchair": Kind(height=5, seat=2),
    "log": Kind(width=2, height=2, seat=2),
    "round_table": Kind(height=4),
    "table": Kind(width=2, height=4),
    "bar": Kind(height=5),
    "coffee_bar": Kind(height=8),
    "cake_bar": Kind(height=7),
    "bookshelf": Kind(height=12),
    "piano": Kind(width=2, height=8),
    "jukebox": Kind(height=9),
    "speaker": Kind(height=9),
    "dance_tile": replace(_FLOORING, most=256),
    "water_tile": _FLOORING,
    "fountain": Kind(2, 2, height=9),
    "flowers": Kind(height=3),
    "hedge": Kind(height=5),
    "fence": Kind(height=4),
    "campfire": Kind(height=4),
    "parasol": Kind(height=14),
    "palm": Kind(height=14),
    "sandcastle": Kind(height=5),
    "fir": Kind(height=14),
    "snowman": Kind(height=10),
    "telescope": Kind(height=8),
    **{f"football_team_gate_{colour}": _TEAM_GATE for colour in COLOURS},
    **{f"football_spot_{colour}": replace(_FLOORING, most=16) for colour in COLOURS},
}
SEATS = [name for name, kind in KINDS.items() if kind.seat]


@dataclass
class Item:
    id: int
    kind: str
    tile: Tile
    rotation: int = 0
    z: int = 0
    layer: int = (
        0  # One more than that of what it stands on. Flat things have no height to tell by.
    )
    state: int = 0
    kit: str = ""  # What a gate dresses people in.
    rule: Rule | None = None

    @property
    def traits(self) -> Kind:
        return KINDS[self.kind]

    @property
    def open(self) -> bool:
        return self.state != 0 and self.traits.opens

    @property
    def walkable(self) -> bool:
        return self.traits.walkable or self.open

    @property
    def height(self) -> int:
        return 0 if self.open else self.traits.height

    @property
    def tiles(self) -> list[Tile]:
        return footprint(self.tile, self.rotation, self.traits.width, self.traits.depth)

    def copies(self, last: Tile) -> Iterator["Item"]:
        """As many as fill the rectangle from its own corner to `last`."""
        (left, top), (right, bottom), corner = self.tile, last, self.tiles[-1]
        across, down = corner.x - left + 1, corner.y - top + 1
        if right < left or bottom < top:
            raise Refusal("bad_item", "`to` must not lie before `at`")
        if (right - left + 1) % across or (bottom - top + 1) % down:
            raise Refusal("bad_item", f"items of {across} x {down} do not fill that area evenly")
        for y in range(top, bottom + 1, down):
            for x in range(left, right + 1, across):
                yield replace(self, tile=Tile(x, y))


def footprint(corner: Tile, rotation: int, width: int, depth: int) -> list[Tile]:
    """The tiles that an item covers. They run towards +x and +y from its corner."""
    if width == depth == 1:
        return [corner]
    across, down = (depth, width) if rotation in (2, 6) else (width, depth)
    return [Tile(corner.x + dx, corner.y + dy) for dy in range(down) for dx in range(across)]


def known_kind(typed: str) -> str:
    if (kind := typed.strip().lower()) not in KINDS:
        raise Refusal("bad_item", f"there is no kind of furniture called {typed!r:.40}")
    return kind


def team_number(colour: str | None) -> int:
    """1 to 4, as tiles, effects and poses count teams, or 0 for none."""
    return COLOURS.index(colour) + 1 if colour else 0
