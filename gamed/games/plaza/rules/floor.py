"""The floor plan with the furniture on it: how high each tile is, and what may go there."""

from collections import defaultdict
from collections.abc import Sequence

from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.geometry import QUARTERS, Tile
from gamed.games.plaza.rules.paths import Terrain
from protocols.refusal import Refusal

NO_TILE = "x"
HEIGHTS = "0123456789abcdefghijklmnopqrstuvw"
HIGHEST_STACK = 40 * QUARTERS


class Floor:
    def __init__(self, plan: Sequence[str]) -> None:
        self._ground = {
            Tile(x, y): HEIGHTS.index(character) * QUARTERS
            for y, row in enumerate(plan)
            for x, character in enumerate(row)
            if character != NO_TILE
        }
        self._stacks: defaultdict[Tile, list[Item]] = defaultdict(list)
        self._terrain: Terrain | None = None

    def __contains__(self, tile: Tile) -> bool:
        return tile in self._ground

    def top(self, tile: Tile) -> Item | None:
        stack = self._stacks.get(tile)
        return stack[-1] if stack else None

    def height(self, tile: Tile) -> int:
        top = self.top(tile)
        return top.z + top.traits.height if top else self._ground[tile]

    def walkable(self, tile: Tile) -> bool:
        top = self.top(tile)
        return top.traits.walkable if top else tile in self

    @property
    def terrain(self) -> Terrain:
        if self._terrain is None:
            self._terrain = Terrain({t: self.height(t) for t in self._ground if self.walkable(t)})
        return self._terrain

    def resting_height(self, item: Item) -> int:
        """Where an item would lie on top of what is there, or a refusal that says why it cannot."""
        for tile in item.tiles:
            if tile not in self:
                raise Refusal("no_space", f"there is no floor at [{tile.x}, {tile.y}]")
            if (top := self.top(tile)) and not top.traits.stackable:
                raise Refusal("no_space", f"nothing stacks on the {top.kind} at {list(tile)}")
        if (z := max(map(self.height, item.tiles))) > HIGHEST_STACK:
            raise Refusal("no_space", f"a stack is {HIGHEST_STACK // QUARTERS} units high at most")
        return z

    def add(self, item: Item) -> None:
        if not item.traits.loose:
            for tile in item.tiles:
                self._stacks[tile].append(item)
            self._terrain = None

    def remove(self, item: Item) -> None:
        if not item.traits.loose:
            for tile in item.tiles:
                self._stacks[tile].remove(item)
            self._terrain = None
