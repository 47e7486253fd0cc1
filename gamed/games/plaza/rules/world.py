"""The tile room: avatars and furniture on a floor. It knows of no game; they subscribe to it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import KINDS, Action, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.seats import find_way
from gamed.games.plaza.rules.walking import choose_steps, standing_tiles
from protocols.refusal import Refusal

_LOOSE = [name for name, kind in KINDS.items() if kind.loose]


@dataclass
class WorldState:
    plan: list[str]
    door: Tile
    items: dict[int, Item]
    last_item: int = 0  # An id is never given twice, so a rule's lost target stays lost.
    avatars: dict[int, Avatar] = field(default_factory=dict)
    ticks: int = 0


class World(events.Bus):
    def __init__(self, state: WorldState, random: Random) -> None:
        super().__init__()
        self.state = state
        self.random = random
        self.items = state.items
        self.avatars = state.avatars
        self.floor = Floor(state.plan, self.items.values())
        self._by_kind: defaultdict[str, dict[int, Item]] = defaultdict(dict)
        for item in self.items.values():
            self._by_kind[item.kind][item.id] = item

    def of_kind(self, kind: str) -> list[Item]:
        return list(self._by_kind[kind].values())

    def count(self, kind: str) -> int:
        return len(self._by_kind[kind])

    def item(self, item_id: int) -> Item:
        if (item := self.items.get(item_id)) is None:
            raise Refusal("no_item", "There is no such item.")
        return item

    def underfoot(self, avatar: Avatar) -> Item | None:
        return None if avatar.underfoot is None else self.items[avatar.underfoot]

    def occupied(self) -> set[Tile]:
        return {avatar.tile for avatar in self.avatars.values()}

    def enter(self, avatar_id: int, gender: Gender, figure: str) -> None:
        door, inwards = self.state.door, self.floor.inwards(self.state.door)
        avatar = self.avatars[avatar_id] = Avatar(avatar_id, gender, figure, door, door, inwards)
        self.publish(events.Entered(avatar))
        self._find_footing(avatar)

    def leave(self, avatar_id: int) -> None:
        self.publish(events.Left(self.avatars.pop(avatar_id)))

    def dress(self, avatar_id: int, gender: Gender, figure: str) -> None:
        avatar = self.avatars[avatar_id]
        avatar.gender, avatar.figure = gender, figure
        self.publish(events.Dressed(avatar))

    def walk(self, avatar_id: int, goal: Tile) -> None:
        avatar = self.avatars[avatar_id]
        if avatar.frozen:
            raise Refusal("frozen", "You are frozen.")
        taken = standing_tiles(self.avatars.values(), self.state.door)
        if (path := find_way(self.floor, avatar, goal, taken)) is None:
            raise Refusal("unreachable", "There is no way to that tile.")
        avatar.path = path

    def face(self, avatar: Avatar, tile: Tile) -> None:
        if tile != avatar.tile and not avatar.frozen and avatar.sat_from is None:
            avatar.direction = avatar.tile.towards(tile)

    def teleport(self, avatar: Avatar, choices: Iterable[Tile]) -> bool:
        """To the first of those tiles that is free, if any is."""
        taken = self.occupied() - {avatar.tile, self.state.door}
        for tile in choices:
            if tile not in taken and self.floor.walkable(tile):
                avatar.tile, avatar.path = tile, []
                self._find_footing(avatar)
                return True
        return False

    def use(self, avatar_id: int, item_id: int, action: Action) -> None:
        if action not in (item := self.item(item_id)).traits.actions:
            raise Refusal("no_action", f"A {item.kind} has no action {action}.")
        self.publish(events.Used(self.avatars[avatar_id], item, action))

    def set_state(self, item: Item, state: int) -> None:
        if item.state != state:
            item.state = state
            self.publish(events.ItemChanged(item))
            if item.traits.opens:
                self.floor.resurvey(item.tile)
                self._settle_loose(item.tiles)

    def has_space(self, item: Item) -> bool:
        """Whether it could stand as it says it does, were it taken from wherever it is now."""
        try:
            self.floor.resting_place(item)
            self.check_way(item)
        except Refusal:
            return False
        return True

    def check_way(self, item: Item) -> None:
        """Whether it would be in the way of the door, or of a person."""
        if item.traits.walkable or item.traits.loose:
            return
        if self.state.door in (tiles := item.tiles):
            raise Refusal("no_space", "that would block the door")
        if any(avatar.tile in tiles for avatar in self.avatars.values()):
            raise Refusal("occupied", "somebody is standing there")

    def add_item(self, item: Item) -> None:
        """This and `move_item` put it on top. The caller has checked that there is space."""
        self.items[item.id] = self._by_kind[item.kind][item.id] = item
        self._set_down(item, [])

    def move_item(self, item: Item, tile: Tile, rotation: int) -> None:
        left = item.tiles
        self.floor.remove(item)
        item.tile, item.rotation = tile, rotation
        self._set_down(item, left)

    def remove_item(self, item: Item) -> None:
        self.floor.remove(item)
        self._restacked(item.tiles)
        del self.items[item.id], self._by_kind[item.kind][item.id]
        self.publish(events.Removed(item))

    def replan(self, plan: Sequence[str], door: Tile) -> None:
        """Whoever loses their tile, or shares what is no longer the door, goes to the door."""
        self.state.plan, self.state.door = list(plan), door
        self.floor.replan(self.state.plan)
        taken: set[Tile] = set()
        for avatar in self.avatars.values():
            if avatar.tile in taken or avatar.tile not in self.floor:
                self.teleport(avatar, [door])
            taken |= {avatar.tile} - {door}
        self.publish(events.Replanned())

    def loose_items(self) -> list[Item]:
        return [item for kind in _LOOSE for item in self._by_kind[kind].values()]

    def ring(self, item_id: int) -> None:
        if item := self.items.get(item_id):
            self.publish(events.AlarmRang(item))

    def tick(self) -> None:
        self.state.ticks += 1
        for avatar in self.avatars.values():
            avatar.previous = avatar.tile
        self.publish(events.TickBegan())
        movers = choose_steps(self.floor, self.state.door, self.avatars.values())
        for avatar in movers:
            avatar.direction = avatar.tile.towards(avatar.path[0])
            avatar.tile = avatar.path.pop(0)
        for avatar in movers:
            self.publish(events.Moved(avatar))
            self._find_footing(avatar)
        self.publish(events.MovesDone())
        self.publish(events.Ticked(self.state.ticks))

    def _set_down(self, item: Item, left: list[Tile]) -> None:
        item.z, item.layer = self.floor.resting_place(item)
        self.floor.add(item)
        self.publish(events.ItemChanged(item))
        if not item.traits.loose:
            self._restacked({*left, *item.tiles})

    def _restacked(self, tiles: Collection[Tile]) -> None:
        self._settle_loose(tiles)
        self.publish(events.Restacked(tiles))
        for avatar in [avatar for avatar in self.avatars.values() if avatar.tile in tiles]:
            self._find_footing(avatar)

    def _settle_loose(self, tiles: Collection[Tile]) -> None:
        for item in self.loose_items():
            if item.tile in tiles and item.z != self.floor.height(item.tile):
                self.move_item(item, item.tile, item.rotation)

    def _find_footing(self, avatar: Avatar) -> None:
        old, new = self.underfoot(avatar), self.floor.top(avatar.tile)
        if new is not old:
            avatar.underfoot = new.id if new else None
            avatar.sat_from = None
            if new and new.traits.seat:
                avatar.sat_from, avatar.direction = avatar.previous, new.rotation
            if old:
                self.publish(events.WalkedOff(avatar, old))
            if new:
                self.publish(events.WalkedOn(avatar, new))
