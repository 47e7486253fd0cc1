"""Tiles, and the eight directions: clockwise, with 0 towards -y and 2 towards +x."""

from functools import lru_cache
from itertools import product
from math import hypot
from typing import NamedTuple

STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_DIRECTIONS = {step: direction for direction, step in enumerate(STEPS)}

QUARTERS = 4  # Heights are counted in quarters of a unit.
HIGHEST_STEP = 6
TICKS_PER_SECOND = 2  # A step takes a tick.
TICK_SECONDS = 1 / TICKS_PER_SECOND


class Tile(NamedTuple):
    x: int
    y: int

    @lru_cache(maxsize=2**14)  # noqa: B019 (a tile is a value, and making one is slow)
    def ahead(self, direction: int) -> "Tile":
        dx, dy = STEPS[direction]
        return Tile(self.x + dx, self.y + dy)

    def distance(self, other: "Tile") -> int:
        """In steps on an open floor. Neighbours are 1 apart."""
        return max(abs(other.x - self.x), abs(other.y - self.y))

    def towards(self, other: "Tile") -> int:
        """The direction of the first step to another tile."""
        dx, dy = other.x - self.x, other.y - self.y
        return _DIRECTIONS[(dx > 0) - (dx < 0), (dy > 0) - (dy < 0)]

    def around(self, distance: int) -> list["Tile"]:
        """Itself and the tiles within that distance, nearest first."""
        span = range(-distance, distance + 1)
        offsets = sorted(product(span, span), key=lambda offset: hypot(*offset))
        return [Tile(self.x + dx, self.y + dy) for dx, dy in offsets]


def opposite(direction: int) -> int:
    return (direction + 4) % 8


def turn_between(one: int, other: int) -> int:
    """How many 45-degree steps apart two directions are."""
    return min((one - other) % 8, (other - one) % 8)
