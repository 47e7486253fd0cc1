"""The tile room: avatars and furniture on a floor. It knows of no game; they subscribe to it."""

from dataclasses import dataclass, field

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.walking import choose_steps, standing_tiles
from protocols.refusal import Refusal

TICK_SECONDS = 0.5
TICKS_PER_SECOND = 2


@dataclass
class WorldState:
    plan: list[str]
    door: Tile
    items: dict[int, Item]  # In the order that they were stacked.
    avatars: dict[int, Avatar] = field(default_factory=dict)
    ticks: int = 0


class World(events.Bus):
    def __init__(self, state: WorldState) -> None:
        super().__init__()
        self.state = state
        self.items = state.items
        self.avatars = state.avatars
        self.floor = Floor(state.plan)
        self._by_kind: dict[str, list[Item]] = {}
        for item in self.items.values():
            self.floor.add(item)
            self._by_kind.setdefault(item.kind, []).append(item)

    def of_kind(self, kind: str) -> list[Item]:
        return self._by_kind.get(kind, [])

    def underfoot(self, avatar: Avatar) -> Item | None:
        return None if avatar.underfoot is None else self.items[avatar.underfoot]

    def enter(self, avatar_id: int, gender: Gender, figure: str) -> None:
        door = self.state.door
        inwards = next((way for way in (2, 4, 6, 0) if self.floor.walkable(door.ahead(way))), 2)
        avatar = self.avatars[avatar_id] = Avatar(avatar_id, gender, figure, door, door, inwards)
        self._find_footing(avatar)

    def leave(self, avatar_id: int) -> None:
        self.publish(events.Left(self.avatars.pop(avatar_id)))

    def dress(self, avatar_id: int, gender: Gender, figure: str) -> None:
        avatar = self.avatars[avatar_id]
        avatar.gender, avatar.figure = gender, figure
        self.publish(events.Dressed(avatar))

    def walk(self, avatar_id: int, goal: Tile) -> None:
        avatar = self.avatars[avatar_id]
        taken = standing_tiles(self.avatars.values(), self.state.door)
        path = self.floor.terrain.path(avatar.tile, self.floor.height(avatar.tile), goal, taken)
        if path is None:
            raise Refusal("unreachable", "There is no way to that tile.")
        avatar.path = path

    def use(self, avatar_id: int, item_id: int, action: Action) -> None:
        if (item := self.items.get(item_id)) is None:
            raise Refusal("no_item", "There is no such item.")
        if action not in item.traits.actions:
            raise Refusal("no_action", f"A {item.kind} has no action {action}.")
        self.publish(events.Used(self.avatars[avatar_id], item, action))

    def set_state(self, item: Item, state: int) -> None:
        if item.state != state:
            item.state = state
            self.publish(events.ItemChanged(item))

    def move_item(self, item: Item, tile: Tile, rotation: int) -> None:
        """Puts it on top of what is there. The caller has checked that it may go there."""
        self.floor.remove(item)
        item.tile, item.rotation = tile, rotation
        item.z = max(map(self.floor.height, item.tiles))
        self.floor.add(item)
        self.publish(events.ItemChanged(item))
        if not item.traits.loose:
            self.items[item.id] = self.items.pop(item.id)
            for avatar in self.avatars.values():
                self._find_footing(avatar)

    def ring(self, item_id: int) -> None:
        self.publish(events.AlarmRang(self.items[item_id]))

    def tick(self) -> None:
        self.state.ticks += 1
        for avatar in self.avatars.values():
            avatar.previous = avatar.tile
        movers = choose_steps(self.floor, self.state.door, self.avatars.values())
        for avatar in movers:
            avatar.tile = avatar.path.pop(0)
            avatar.direction = avatar.previous.towards(avatar.tile)
        for avatar in movers:
            self.publish(events.Moved(avatar))
            self._find_footing(avatar)
        self.publish(events.MovesDone())
        self.publish(events.Ticked(self.state.ticks))

    def _find_footing(self, avatar: Avatar) -> None:
        old, new = self.underfoot(avatar), self.floor.top(avatar.tile)
        if new is not old:
            avatar.underfoot = new.id if new else None
            if old:
                self.publish(events.WalkedOff(avatar, old))
            if new:
                self.publish(events.WalkedOn(avatar, new))
