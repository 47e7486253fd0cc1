from dataclasses import dataclass, field

from gamed.games.plaza.rules.figure import Gender, in_kit
from gamed.games.plaza.rules.geometry import Tile


@dataclass
class Avatar:
    id: int
    gender: Gender
    figure: str
    tile: Tile
    previous: Tile  # Where it was before the latest tick.
    direction: int
    path: list[Tile] = field(default_factory=list)
    underfoot: int | None = None
    effect: int = 0
    kit: str = ""
    kit_gate: int | None = None

    @property
    def worn(self) -> str:
        return in_kit(self.figure, self.kit) if self.kit else self.figure
