"""
Shortest walks.

A set of tiles is one integer with a bit for each, so a breadth-first search takes a whole ring of
tiles in a few shifts. A click on an unreachable tile, which searches everything, stays cheap.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache

from gamed.games.plaza.rules.geometry import HIGHEST_STEP, STEPS, Tile


class Terrain:
    def __init__(self, walkable: Mapping[Tile, int], width: int) -> None:
        """`walkable` has the height of each tile that can be stood on."""
        self._stride = width + 1  # An unused column keeps a shift from wrapping round a row.
        self._offsets = [dy * self._stride + dx for dx, dy in STEPS]
        self._heights: dict[Tile, int] = {}
        self._levels: defaultdict[int, int] = defaultdict(int)
        self._exits: list[int] = []  # For each direction, the tiles that can be left that way.
        self._walkable = 0
        for tile, height in walkable.items():
            self.update(tile, height)

    def update(self, tile: Tile, height: int | None) -> None:
        if (old := self._heights.get(tile)) == height:
            return
        self._exits = []
        if old is not None:
            self._levels[self._heights.pop(tile)] ^= self._bit(tile)
        if height is not None:
            self._heights[tile] = height
            self._levels[height] ^= self._bit(tile)

    def can_step(self, start: Tile, height: int, direction: int, taken: Container[Tile]) -> bool:
        """No diagonal passes between two tiles that are both blocked."""
        return self._is_free(start.ahead(direction), height, taken) and (
            direction % 2 == 0
            or self._is_free(start.ahead(direction - 1), height, taken)
            or self._is_free(start.ahead((direction + 1) % 8), height, taken)
        )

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
        if not self._exits:
            self._find_exits()
        exits = self._exits_avoiding(taken)
        first_steps = [d for d in range(8) if self.can_step(start, height, d, taken)]
        here = start.y * self._stride + start.x
        first_tiles = sum([1 << here + self._offsets[direction] for direction in first_steps])

        ways = list(zip(exits, self._offsets, strict=True))
        forwards = [(leaving, offset) for leaving, offset in ways if offset > 0]
        backwards = [(leaving, -offset) for leaving, offset in ways if offset < 0]
        rings = [last := self._bit(goal)]  # The tiles that are 0, 1, 2... steps from the goal.
        unseen = self._walkable ^ last
        while not last & first_tiles:
            ring = 0
            for leaving, offset in forwards:
                ring |= leaving & last >> offset
            for leaving, offset in backwards:
                ring |= leaving & last << offset
            if not (last := ring & unseen):
                return None
            unseen ^= last
            rings.append(last)
        return self._follow(reversed(rings), start, goal, first_steps, exits)

    def _follow(
        self, rings: Iterable[int], start: Tile, goal: Tile, first: list[int], exits: list[int]
    ) -> list[Tile]:
        """Of equally short walks, the one that heads most directly for the goal."""
        path: list[Tile] = []
        tile, offsets, (goal_x, goal_y) = start, self._offsets, goal
        here = start.y * self._stride + start.x
        for ring in rings:
            for direction in _most_direct_first(goal_x - tile.x, goal_y - tile.y):
                allowed = exits[direction] >> here & 1 if path else direction in first
                if allowed and ring >> here + offsets[direction] & 1:
                    break
            here += offsets[direction]
            path.append(tile := tile.ahead(direction))
        return path

    def _is_free(self, tile: Tile, height: int, taken: Container[Tile]) -> bool:
        return tile not in taken and self._heights.get(tile, 2**31) <= height + HIGHEST_STEP

    def _find_exits(self) -> None:
        levels = sorted((height, tiles) for height, tiles in self._levels.items() if tiles)
        self._exits, in_reach, reached = [0] * len(STEPS), 0, 0
        for height, level in levels:
            while reached < len(levels) and levels[reached][0] <= height + HIGHEST_STEP:
                in_reach |= levels[reached][1]
                reached += 1
            for direction, offset in enumerate(self._offsets):
                self._exits[direction] |= level & _back(in_reach, offset)
        self._walkable = in_reach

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


@lru_cache(maxsize=2**14)
def _most_direct_first(x: int, y: int) -> bytes:
    """The directions, by how near each brings one to a goal that far off."""
    return bytes(sorted(range(8), key=lambda d: (x - STEPS[d][0]) ** 2 + (y - STEPS[d][1]) ** 2))


def _back(tiles: int, offset: int) -> int:
    """The tiles from which a step of that offset lands in `tiles`."""
    return tiles >> offset if offset > 0 else tiles << -offset
