"""
Shortest walks.

A set of tiles is one integer with a bit for each, so a breadth-first search takes a whole ring of
tiles in a few shifts. A click on an unreachable tile, which searches everything, stays cheap.
"""

from collections import defaultdict
from collections.abc import Container, Mapping

from gamed.games.plaza.rules.geometry import HIGHEST_STEP, STEPS, Tile


class Terrain:
    def __init__(self, walkable: Mapping[Tile, int]) -> None:
        """`walkable` has the height of each tile that can be stood on."""
        self._heights = walkable
        # An unused column keeps a shift from wrapping round to the next row.
        self._stride = max((tile.x for tile in walkable), default=0) + 2
        self._offsets = [dy * self._stride + dx for dx, dy in STEPS]
        levels: defaultdict[int, int] = defaultdict(int)
        for tile, height in walkable.items():
            levels[height] |= self._bit(tile)
        self._exits = [0] * len(STEPS)  # For each direction, the tiles that can be left that way.
        for height, level in levels.items():
            in_reach = sum(tiles for h, tiles in levels.items() if h <= height + HIGHEST_STEP)
            for direction, offset in enumerate(self._offsets):
                self._exits[direction] |= level & _back(in_reach, offset)

    def can_step(self, start: Tile, height: int, direction: int, taken: Container[Tile]) -> bool:
        """No diagonal passes between two tiles that are both blocked."""

        def free(way: int) -> bool:
            tile = start.ahead(way % 8)
            return tile not in taken and self._heights.get(tile, 2**31) <= height + HIGHEST_STEP

        diagonal = direction % 2
        return free(direction) and (not diagonal or free(direction - 1) or free(direction + 1))

    def path(self, start: Tile, height: int, goal: Tile, taken: set[Tile]) -> list[Tile] | None:
        """
        The tiles after `start`, up to `goal`, around those that are `taken`; None if there is no
        way. The start need not be walkable, so nobody is trapped by what is put on their tile.
        """
        if start == goal:
            return []
        if goal not in self._heights:
            return None
        taken = taken - {goal}
        exits = self._exits_avoiding(taken)
        first_steps = [d for d in range(8) if self.can_step(start, height, d, taken)]
        first_tiles = sum(self._bit(start.ahead(direction)) for direction in first_steps)

        rings = [self._bit(goal)]  # The tiles that are 0, 1, 2... steps from the goal.
        seen = rings[0]
        while not rings[-1] & first_tiles:
            ring = 0
            for leaving, offset in zip(exits, self._offsets, strict=True):
                ring |= leaving & _back(rings[-1], offset)
            if not (ring := ring & ~seen):
                return None
            seen |= ring
            rings.append(ring)

        path, here, directions = [], start, first_steps
        for ring in reversed(rings):
            onward = [tile for tile in map(here.ahead, directions) if ring & self._bit(tile)]
            # Of equally short walks, the one that heads most directly for the goal.
            here = min(onward, key=lambda tile: (tile.x - goal.x) ** 2 + (tile.y - goal.y) ** 2)
            path.append(here)
            bit = self._bit(here)
            directions = [direction for direction in range(8) if exits[direction] & bit]
        return path

    def _exits_avoiding(self, taken: set[Tile]) -> list[int]:
        barred = sum(self._bit(tile) for tile in taken if tile in self._heights)
        exits = [
            leaving & ~_back(barred, offset)
            for leaving, offset in zip(self._exits, self._offsets, strict=True)
        ]
        for diagonal in range(1, 8, 2):
            exits[diagonal] &= exits[diagonal - 1] | exits[(diagonal + 1) % 8]
        return exits

    def _bit(self, tile: Tile) -> int:
        return 1 << (tile.y * self._stride + tile.x)


def _back(tiles: int, offset: int) -> int:
    """The tiles from which a step of that offset lands in `tiles`."""
    return tiles >> offset if offset > 0 else tiles << -offset
