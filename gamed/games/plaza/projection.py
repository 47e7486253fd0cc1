"""What viewers see of a room: the whole scene, and frames of what has changed in it."""

from collections.abc import Iterable

from gamed.games.plaza.messages import Frame, Furniture, KindOfItem, Kit, Look, Pose, Scene
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import KINDS, Action, Item
from gamed.games.plaza.rules.kits import GATE
from gamed.games.plaza.rules.timer import Countdown
from gamed.games.plaza.rules.world import World

_KINDS = [
    KindOfItem(n, k.width, k.depth, k.height, k.walkable, k.stackable) for n, k in KINDS.items()
]
_KIND_NUMBERS = {name: number for number, name in enumerate(KINDS)}


class Projection:
    """It keeps what was last shown, so a scene and the frames after it always add up."""

    def __init__(self, world: World, countdown: Countdown) -> None:
        self._world = world
        self._countdown = countdown
        self._items: dict[int, Furniture] = {}
        self._poses: dict[int, Pose] = {}
        self._looks: dict[int, Look] = {}
        self.frame(world.items.values())

    def scene(self, actions: list[Action]) -> Scene:
        world = self._world
        return Scene(
            world.state.plan,
            world.state.door.x,
            world.state.door.y,
            kinds=_KINDS,
            items=list(self._items.values()),
            kits=[Kit(gate.id, gate.kit) for gate in world.of_kind(GATE)],
            poses=list(self._poses.values()),
            looks=list(self._looks.values()),
            timer_running=self._countdown.running,
            actions=actions,
        )

    def frame(self, changed: Iterable[Item]) -> Frame:
        avatars = self._world.avatars.values()
        items = {item.id: _furniture(item) for item in changed}
        poses = {avatar.id: self._pose(avatar) for avatar in avatars}
        looks = {a.id: Look(a.id, a.gender, a.figure, a.worn) for a in avatars}
        frame = Frame(
            self._world.state.ticks,
            poses=[pose for seat, pose in poses.items() if pose != self._poses.get(seat)],
            looks=[look for seat, look in looks.items() if look != self._looks.get(seat)],
            gone=[seat for seat in self._poses if seat not in poses],
            items=list(items.values()),
            timer_running=self._countdown.running,
        )
        self._items.update(items)
        self._poses, self._looks = poses, looks
        return frame

    def _pose(self, avatar: Avatar) -> Pose:
        x, y = avatar.tile
        z = self._world.floor.height(avatar.tile)
        return Pose(avatar.id, x, y, z, avatar.direction, avatar.effect)


def _furniture(item: Item) -> Furniture:
    x, y = item.tile
    return Furniture(item.id, _KIND_NUMBERS[item.kind], x, y, item.z, item.rotation, item.state)
