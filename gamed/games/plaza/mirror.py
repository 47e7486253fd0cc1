"""A room as a client knows it: a scene, and the frames since. Bots and legacy clients use it."""

from gamed.games.plaza.gesture_messages import Performing
from gamed.games.plaza.messages import Frame, Furniture, KindOfItem, Pose, Scene, Snowball
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import KINDS, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.gestures import Gesture


def tile_of(thing: Pose | Furniture | Snowball) -> Tile:
    return Tile(thing.x, thing.y)


def _known_name(kind: KindOfItem) -> str:
    """A later server may have more kinds. Each is taken for a plain one that is walked on alike."""
    return kind.name if kind.name in KINDS else "rug" if kind.walkable else "crate"


class Mirror:
    def __init__(self, scene: Scene) -> None:
        self._kinds = [*map(_known_name, scene.kinds)]
        self.layout = scene.layout
        self.play = scene.play
        self.actions = scene.actions
        self.items = {shown.id: self._item(shown) for shown in scene.items}
        self.balls = {item.id: item for item in self.items.values() if item.traits.loose}
        self.floor = Floor(scene.layout.plan, self.items.values())
        self.kits = {kit.gate: kit.figure for kit in scene.kits}
        self.poses = {pose.seat: pose for pose in scene.poses}
        self.looks = {look.seat: look for look in scene.looks}
        self.gestures: dict[int, str] = {}

    def apply(self, frame: Frame) -> None:
        for number in [*frame.removed, *(shown.id for shown in frame.items)]:
            if old := self.items.pop(number, None):
                self.floor.remove(old)
        if frame.layout:
            self.layout = frame.layout
            self.floor.replan(frame.layout.plan)
        for item in map(self._item, frame.items):
            self.items[item.id] = item
            self.floor.add(item)
            if item.traits.loose:
                self.balls[item.id] = item
        for number in frame.removed:
            self.balls.pop(number, None)
            self.kits.pop(number, None)
        for seat in frame.gone:
            del self.poses[seat], self.looks[seat]
            self.gestures.pop(seat, None)
        self.play = frame.play or self.play
        self.kits.update({kit.gate: kit.figure for kit in frame.kits})
        self.poses.update({pose.seat: pose for pose in frame.poses})
        self.looks.update({look.seat: look for look in frame.looks})

    def perform(self, event: Performing) -> None:
        gestures = self.gestures | {one.seat: one.gesture for one in event.performers}
        self.gestures = {seat: name for seat, name in gestures.items() if name != Gesture.NONE}

    def uncovered(self, kind: str) -> list[Item]:
        tops = filter(None, map(self.floor.top, sorted(self.floor.showing(kind))))
        return list({item.id: item for item in tops}.values())

    def _item(self, shown: Furniture) -> Item:
        kind = self._kinds[shown.kind]
        return Item(
            shown.id, kind, tile_of(shown), shown.rotation, shown.z, shown.layer, shown.state
        )
