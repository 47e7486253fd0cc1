"""Changes that builders make. Each is checked whole beforehand, and gives its own undoing."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.copies import at_rest, bottom_up, moved_to, renumbered
from gamed.games.plaza.rules.floor import HEIGHTS, NO_TILE, differences, repainted
from gamed.games.plaza.rules.furniture import KINDS, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.kits import GATE
from gamed.games.plaza.rules.rolling import Ball
from gamed.games.plaza.rules.wired.rule import BOX, Rule
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

Undo = Callable[[], "Undo"]


class Editor:
    """A refusal's detail is a clause, so that a room file's reader can say where it applies."""

    def __init__(
        self,
        world: World,
        side_tiles: int,
        most_items: int,
        balls: Mapping[int, Ball] = {},
        check_text: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._world = world
        self._side_tiles = side_tiles
        self._most_items = most_items
        self._balls = balls
        self._check_text = check_text

    def place(self, items: Sequence[Item]) -> Undo:
        """They are stacked in that order. Those with no id are given one."""
        world = self._world
        if len(world.items) + len(items) > self._most_items:
            raise Refusal("room_items", f"a room holds {self._most_items} items (room_items)")
        for kind, count in Counter(item.kind for item in items).items():
            if (most := KINDS[kind].most) and world.count(kind) + count > most:
                raise Refusal("room_items", f"a room holds {most} of {kind} at most")
        if any(item.id in world.items for item in items):
            raise Refusal("bad_item", "it is in the room already")
        for number, item in enumerate((it for it in items if not it.id), world.state.last_item + 1):
            item.id = number
        self._check_texts(item.rule for item in items)
        self._check_space(items)
        for item in items:
            world.state.last_item = max(world.state.last_item, item.id)
            world.add_item(item)
            world.publish(events.Placed(item))
        return partial(self.remove, [item.id for item in items])

    def paste(self, items: Sequence[Item], corner: Tile) -> tuple[Undo, list[int]]:
        """What was cut comes back as itself, so the rules that named it still do."""
        copies = moved_to(items, corner)
        if any(item.id in self._world.items for item in items):
            copies = renumbered(copies, self._world.state.last_item)
        return self.place(copies), [item.id for item in copies]

    def remove(self, ids: Iterable[int]) -> Undo:
        items = self._uncovered(ids)
        kept = [self._at_home(item) for item in items]
        for item in reversed(items):
            self._world.remove_item(item)
        return partial(self.place, [*map(at_rest, kept)])

    def shift(self, item_id: int, tile: Tile, rotation: int) -> Undo:
        return self._rearrange([replace(self._world.item(item_id), tile=tile, rotation=rotation)])

    def move(self, ids: Iterable[int], corner: Tile) -> Undo:
        return self._rearrange(moved_to(self._uncovered(ids), corner))

    def set_kit(self, item_id: int, kit: str) -> Undo:
        gate = self._of_kind(item_id, GATE)
        old, gate.kit = gate.kit, kit
        self._changed(gate)
        return partial(self.set_kit, item_id, old)

    def wire(self, item_id: int, rule: Rule | None) -> Undo:
        self._check_texts([rule])
        box = self._of_kind(item_id, BOX)
        old, box.rule = box.rule, rule
        self._changed(box)
        return partial(self.rewire, item_id, rule, old)

    def rewire(self, item_id: int, expected: Rule | None, rule: Rule | None) -> Undo:
        if self.rule_of(item_id) not in (expected, rule):
            raise Refusal("rule_changed", "somebody else has changed that rule")
        return self.wire(item_id, rule)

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

    def _rearrange(self, wanted: Sequence[Item]) -> Undo:
        """All are lifted, and then set down in that order, each where its likeness lies."""
        world = self._world
        items = self._uncovered(likeness.id for likeness in wanted)
        self._check_space(wanted)
        before = [self._at_home(item) for item in items]
        for item in items:
            world.floor.remove(item)
        for likeness in wanted:
            world.move_item(item := world.items[likeness.id], likeness.tile, likeness.rotation)
            world.publish(events.Placed(item))
        return partial(self._rearrange, before)

    def _check_space(self, items: Sequence[Item]) -> None:
        """Whether they could be stacked so, were they taken from wherever they are now."""
        tiles = {tile for item in items for tile in item.tiles}
        trial = self._world.floor.excerpt(tiles, without={item.id for item in items})
        for item in items:
            z, layer = trial.resting_place(item)
            self._world.check_way(item)
            if item is not items[-1]:
                trial.add(replace(item, z=z, layer=layer))

    def _check_texts(self, rules: Iterable[Rule | None]) -> None:
        for text in {step.text for rule in rules if rule for step in rule.effects} - {""}:
            self._check_text(text)

    def _uncovered(self, ids: Iterable[int]) -> list[Item]:
        """From the bottom up. Nothing lies on them but one another."""
        items = {number: self._world.item(number) for number in ids}
        for item in items.values():
            around = (other for tile in item.tiles for other in self._world.floor.stack(tile))
            if any(other.layer > item.layer and other.id not in items for other in around):
                raise Refusal("covered", f"take what is on the {item.kind} off it first")
        return bottom_up(items.values())

    def _at_home(self, item: Item) -> Item:
        """A likeness of it where it was put, which for a ball is its kickoff."""
        ball = self._balls.get(item.id)
        return replace(item, tile=ball.kickoff if ball else item.tile)

    def _of_kind(self, item_id: int, kind: str) -> Item:
        if (item := self._world.item(item_id)).kind != kind:
            raise Refusal("bad_item", f"that is no {kind}")
        return item

    def _changed(self, item: Item) -> None:
        self._world.publish(events.ItemChanged(item))
        self._world.publish(events.Placed(item))
