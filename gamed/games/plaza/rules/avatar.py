from dataclasses import dataclass, field

from gamed.games.plaza.rules.figure import Gender, in_kit
from gamed.games.plaza.rules.geometry import Tile


@dataclass(slots=True)
class Avatar:
    id: int
    gender: Gender
    figure: str
    tile: Tile
    previous: Tile  # Where it was before the latest tick.
    direction: int
    path: list[Tile] = field(default_factory=list)
    underfoot: int | None = None
    effects: dict[str, int] = field(default_factory=dict)  # By who gave each. The latest shows.
    frozen: bool = False
    kit: str = ""
    away: bool = False  # Its player has lost the connection, and may come back.
    sat_from: Tile | None = None  # The tile from which it sat down, while it is on a seat.

    @property
    def effect(self) -> int:
        return next(reversed(self.effects.values()), 0)

    def show(self, giver: str, effect: int) -> None:
        """0 takes back what that giver gave."""
        self.effects.pop(giver, None)
        if effect:
            self.effects[giver] = effect

    @property
    def worn(self) -> str:
        return in_kit(self.figure, self.kit) if self.kit else self.figure
