"""A room's floor and furniture, as a Habbo client is told of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from gamed.games.plaza.habbo import spelling
from gamed.games.plaza.habbo.sprites import Sprite
from gamed.games.plaza.messages import Burst
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.rules import snowballs
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.geometry import QUARTERS, Tile
from protocols.habbo import room as packets
from protocols.vocabulary import Event

_UNIT, _NOTHING_STACKS, _NO_TILE = 256, 0x4000, -1
_NOBODY, _WITH_RIGHTS, _ANYONE = range(3)

# A Freeze tile's state is an animation times 1000, and a delay in milliseconds.
_SNOWBALL, _BURST, _RAY_DELAY = 1000, 11_000, 50


def floor_packets(room: Mirror) -> Iterator[Event]:
    plan, door = room.layout.plan, Tile(room.layout.door_x, room.layout.door_y)
    tiles = [Tile(x, y) for y, row in enumerate(plan) for x in range(len(row))]
    yield packets.Heights(len(plan[0]), [_relative_height(room.floor, tile) for tile in tiles])
    yield packets.Door(door.x, door.y, room.floor.inwards(door))
    yield packets.Plan(True, -1, "\r".join(plan))


class Furnishing:
    """It keeps what the client was last told of each item, and tells it only what differs."""

    def __init__(self, sprites: Mapping[str, Sprite]) -> None:
        self._sprites = sprites
        self._shown: dict[int, packets.Item] = {}
        self._animations: dict[int, int] = {}

    @property
    def ids(self) -> Iterable[int]:
        return self._shown.keys()

    def everything(self, room: Mirror) -> Event:
        records = filter(None, (self._record(room, number) for number in room.items))
        self._shown = {record.item: record for record in records}
        return packets.FloorItems([packets.Owner(0, "")], list(self._shown.values()))

    def changes(self, room: Mirror, ids: Iterable[int], bursts: Sequence[Burst]) -> Iterator[Event]:
        animated, self._animations = self._animations, _animations(room, bursts)
        states = []
        for number in sorted({*ids, *animated, *self._animations}):
            old, new = self._shown.pop(number, None), self._record(room, number)
            if new:
                self._shown[number] = new
            if old and new and old.sprite == new.sprite:
                yield from _move(old, new)
                states += [packets.NewState(number, new.data)] * (old.data != new.data)
            else:
                yield from [packets.ItemRemoved(str(number))] if old else []
                yield from [packets.ItemAdded(new)] if new else []
        if len(states) == 1:
            yield packets.ItemState(str(states[0].item), states[0].data)
        elif states:
            yield packets.ItemStates(states)

    def _record(self, room: Mirror, number: int) -> packets.Item | None:
        if not ((item := room.items.get(number)) and (sprite := self._sprites.get(item.kind))):
            return None
        state = self._animations.get(number, item.state * sprite.scale)
        return packets.Item(
            item.id,
            sprite.id,
            item.tile.x,
            item.tile.y,
            direction=0 if item.traits.loose else item.rotation,
            z=spelling.height(item.z),
            height=spelling.height(item.traits.height),
            extra=0,
            data=packets.Data(0, str(state)),
            expires=-1,
            usage=_usage(room, item),
            owner=0,
        )


def _move(old: packets.Item, new: packets.Item) -> Iterator[Event]:
    slid = replace(old, x=new.x, y=new.y, z=new.z, data=new.data) == new
    if slid and Tile(old.x, old.y).distance(Tile(new.x, new.y)) == 1:
        yield packets.Slide(old.x, old.y, new.x, new.y, [packets.Sliding(new.item, old.z, new.z)])
    elif replace(old, data=new.data) != new:
        yield packets.ItemMoved(new)


def _animations(room: Mirror, bursts: Sequence[Burst]) -> dict[int, int]:
    states = {tile_of(snowball): _SNOWBALL for snowball in room.play.snowballs}
    for burst in bursts:
        tiles = [Tile(spot.x, spot.y) for spot in burst.tiles]
        states |= {tile: _BURST + _RAY_DELAY * tile.distance(tiles[0]) for tile in tiles}
    return {
        item.id: state
        for tile, state in states.items()
        for item in room.floor.stack(tile)
        if item.kind == snowballs.TILE
    }


def _usage(room: Mirror, item: Item) -> int:
    if not item.traits.actions:
        return _NOBODY
    return (
        _ANYONE if any(action in room.actions for action in item.traits.actions) else _WITH_RIGHTS
    )


def _relative_height(floor: Floor, tile: Tile) -> int:
    if tile not in floor:
        return _NO_TILE
    blocked = (top := floor.top(tile)) and not top.traits.stackable
    return floor.height(tile) * _UNIT // QUARTERS + (_NOTHING_STACKS if blocked else 0)
