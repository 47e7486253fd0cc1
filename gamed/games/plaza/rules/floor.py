"""The floor plan with the furniture on it: how high each tile is, and what may go there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.geometry import QUARTERS, Tile
from gamed.games.plaza.rules.paths import Terrain
from protocols.refusal import Refusal

NO_TILE = "x"
HEIGHTS = "0123456789abcdefghijklmnopqrstuvw"
HIGHEST_STACK = 40 * QUARTERS
LAYERS = 16


class Floor:
    def __init__(self, plan: Sequence[str], items: Iterable[Item] = ()) -> None:
        self.plan: Sequence[str] = ()
        self._ground: dict[Tile, int] = {}
        self._stacks: defaultdict[Tile, list[Item]] = defaultdict(list)
        self._showing: defaultdict[str, set[Tile]] = defaultdict(set)
        self._terrain: Terrain | None = None
        self.replan(plan)
        for item in sorted(items, key=lambda item: item.layer):
            self.add(item)

    def __contains__(self, tile: Tile) -> bool:
        return tile in self._ground

    def stack(self, tile: Tile) -> Sequence[Item]:
        return self._stacks.get(tile, ())

    def top(self, tile: Tile) -> Item | None:
        stack = self._stacks.get(tile)
        return stack[-1] if stack else None

    def showing(self, kind: str) -> Set[Tile]:
        """The tiles whose top item is of that kind."""
        return self._showing[kind]

    def covered(self, item: Item) -> bool:
        return not item.traits.loose and any(self.top(tile) is not item for tile in item.tiles)

    def height(self, tile: Tile) -> int:
        top = self.top(tile)
        return top.z + top.height if top else self._ground[tile]

    def footing(self, tile: Tile) -> int:
        """How high someone is who stands or sits there."""
        top = self.top(tile)
        return top.z + (top.traits.seat or top.height) if top else self._ground[tile]

    def seat(self, tile: Tile) -> Item | None:
        top = self.top(tile)
        return top if top and top.traits.seat else None

    def walkable(self, tile: Tile) -> bool:
        top = self.top(tile)
        return top.walkable if top else tile in self

    def inwards(self, door: Tile) -> int:
        """The way that someone faces on coming in."""
        return next((way for way in (2, 4, 6, 0) if self.walkable(door.ahead(way))), 2)

    @property
    def terrain(self) -> Terrain:
        if self._terrain is None:
            heights = {tile: self.height(tile) for tile in self._ground if self.walkable(tile)}
            self._terrain = Terrain(heights, len(self.plan[0]))
        return self._terrain

    def resting_place(self, item: Item) -> tuple[int, int]:
        """Its `z` and `layer` on top of what else is there, or a refusal that says why not."""
        z = layer = 0
        for tile in item.tiles:
            if tile not in self:
                raise Refusal("no_space", f"there is no floor at {list(tile)}")
            under = next((it for it in reversed(self.stack(tile)) if it.id != item.id), None)
            if under and not (under.traits.stackable or item.traits.loose):
                raise Refusal("no_space", f"nothing stacks on the {under.kind} at {list(tile)}")
            z = max(z, under.z + under.height if under else self._ground[tile])
            layer = max(layer, under.layer + 1 if under else 0)
        if item.traits.loose:
            return z, LAYERS
        if z > HIGHEST_STACK or layer == LAYERS:
            most = f"{LAYERS} items and {HIGHEST_STACK // QUARTERS} units"
            raise Refusal("no_space", f"a stack is {most} high at most")
        return z, layer

    def excerpt(self, tiles: Iterable[Tile], without: Set[int]) -> "Floor":
        """A floor to try a change on. It has only those tiles' stacks, less some items."""
        part = Floor(())
        part._ground = self._ground
        for tile in tiles:
            part._restack(tile, [item for item in self.stack(tile) if item.id not in without])
        return part

    def add(self, item: Item) -> None:
        for tile in () if item.traits.loose else item.tiles:
            self._restack(tile, sorted([*self.stack(tile), item], key=lambda it: it.layer))

    def remove(self, item: Item) -> None:
        for tile in () if item.traits.loose else item.tiles:
            self._restack(tile, [other for other in self.stack(tile) if other is not item])

    def replan(self, plan: Sequence[str]) -> None:
        """No furniture may stand where it differs."""
        if not self.plan or len(plan[0]) != len(self.plan[0]):
            self._terrain = None
        changes, self.plan = differences(self.plan, plan), plan
        for tile, character in changes.items():
            if character == NO_TILE:
                del self._ground[tile]
            else:
                self._ground[tile] = HEIGHTS.index(character) * QUARTERS
            self.resurvey(tile)

    def resurvey(self, tile: Tile) -> None:
        """Follows any change to how high a tile is, or to whether it can be walked on."""
        if self._terrain:
            self._terrain.update(tile, self.height(tile) if self.walkable(tile) else None)

    def _restack(self, tile: Tile, stack: list[Item]) -> None:
        if old := self.top(tile):
            self._showing[old.kind].remove(tile)
        self._stacks[tile] = stack
        if stack:
            self._showing[stack[-1].kind].add(tile)
        self.resurvey(tile)


def differences(old: Sequence[str], new: Sequence[str]) -> dict[Tile, str]:
    """What the new plan has wherever two plans differ."""
    found = {}
    for y in range(max(len(old), len(new))):
        before, after = (plan[y].rstrip(NO_TILE) if y < len(plan) else "" for plan in (old, new))
        for x in range(max(len(before), len(after)) if before != after else 0):
            if (before[x : x + 1] or NO_TILE) != (character := after[x : x + 1] or NO_TILE):
                found[Tile(x, y)] = character
    return found


def repainted(plan: Sequence[str], changes: dict[Tile, str]) -> list[str]:
    """It grows and shrinks to fit, towards +x and +y."""
    rows = list(plan)
    for (x, y), character in changes.items():
        rows += [""] * (y + 1 - len(rows))
        rows[y] = rows[y][:x].ljust(x, NO_TILE) + character + rows[y][x + 1 :]
    rows = [row.rstrip(NO_TILE) for row in rows]
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    return [row.ljust(width, NO_TILE) for row in rows]
