"""Changes that builders make. Each is checked whole beforehand, and gives its own undoing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.floor import HEIGHTS, NO_TILE, differences, repainted
from gamed.games.plaza.rules.furniture import KINDS, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.kits import GATE
from gamed.games.plaza.rules.wired.rule import BOX, Rule
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

Undo = Callable[[], object]


class Editor:
    """A refusal's detail is a clause, so that a room file's reader can say where it applies."""

    def __init__(self, world: World, side_tiles: int, most_items: int) -> None:
        self._world = world
        self._side_tiles = side_tiles
        self._most_items = most_items

    def place(self, items: Sequence[Item]) -> Undo:
        """They do not overlap. Those with no id are given one."""
        world = self._world
        if len(world.items) + len(items) > self._most_items:
            raise Refusal("room_items", f"a room holds {self._most_items} items (room_items)")
        for kind, count in Counter(item.kind for item in items).items():
            if (most := KINDS[kind].most) and world.count(kind) + count > most:
                raise Refusal("room_items", f"a room holds {most} of {kind} at most")
        for item in items:
            world.check_space(item)
        for item in items:
            if not item.id:
                item.id = world.state.last_item = world.state.last_item + 1
            world.add_item(item)
            world.publish(events.Placed(item))
        return partial(self.remove, [item.id for item in items])

    def remove(self, ids: Sequence[int]) -> Undo:
        items = [*map(self._uncovered, dict.fromkeys(ids))]
        for item in items:
            self._world.remove_item(item)
        return partial(self.place, [_at_rest(item) for item in items])

    def shift(self, item_id: int, tile: Tile, rotation: int) -> Undo:
        item = self._uncovered(item_id)
        undo = partial(self.shift, item_id, item.tile, item.rotation)
        self._world.check_space(replace(item, tile=tile, rotation=rotation))
        self._world.move_item(item, tile, rotation)
        self._world.publish(events.Placed(item))
        return undo

    def set_kit(self, item_id: int, kit: str) -> Undo:
        gate = self._of_kind(item_id, GATE)
        old, gate.kit = gate.kit, kit
        self._changed(gate)
        return partial(self.set_kit, item_id, old)

    def wire(self, item_id: int, rule: Rule | None) -> Undo:
        box = self._of_kind(item_id, BOX)
        old, box.rule = box.rule, rule
        self._changed(box)
        return partial(self.wire, item_id, old)

    def rule_of(self, item_id: int) -> Rule | None:
        return self._of_kind(item_id, BOX).rule

    def check_within(self, tile: Tile) -> None:
        if max(tile) >= (side := self._side_tiles):
            raise Refusal("room_side_tiles", f"a room is {side} x {side} at most (room_side_tiles)")

    def paint(self, tiles: dict[Tile, str]) -> Undo:
        world = self._world
        if not {*HEIGHTS, NO_TILE}.issuperset(tiles.values()):
            raise Refusal("bad_value", "a tile is x, 0-9 or a-w")
        old, new = world.state.plan, repainted(world.state.plan, tiles)
        changes, loose = differences(old, new), {item.tile for item in world.loose_items()}
        if changes.get(world.state.door) == NO_TILE:
            raise Refusal("no_space", "the door needs its floor")
        for tile in changes:
            if world.floor.top(tile) or tile in loose:
                raise Refusal("no_space", f"clear the furniture from {list(tile)} first")
        world.replan(new, world.state.door)
        return partial(self.paint, differences(new, old))

    def move_door(self, tile: Tile) -> Undo:
        world = self._world
        if tile not in world.floor or not all(it.traits.walkable for it in world.floor.stack(tile)):
            raise Refusal("no_space", f"nobody can stand at {list(tile)}")
        undo = partial(self.move_door, world.state.door)
        world.replan(world.state.plan, tile)
        return undo

    def _uncovered(self, item_id: int) -> Item:
        if self._world.floor.covered(item := self._world.item(item_id)):
            raise Refusal("covered", f"take what is on the {item.kind} off it first")
        return item

    def _of_kind(self, item_id: int, kind: str) -> Item:
        if (item := self._world.item(item_id)).kind != kind:
            raise Refusal("bad_item", f"that is no {kind}")
        return item

    def _changed(self, item: Item) -> None:
        self._world.publish(events.ItemChanged(item))
        self._world.publish(events.Placed(item))


def _at_rest(item: Item) -> Item:
    """Without what a game has done to it, since that game may be over by the time it is back."""
    return replace(item, state=item.state if item.traits.states else 0)
