"""The Habbo packets that the server sends about what is in a room, and what happens there."""

from protocols.habbo.hotel import Many
from protocols.schema import I16, I32
from protocols.vocabulary import Event, Part


class Heights(Event, type=2753):
    width: I32
    tiles: Many[I16]


class Door(Event, type=1664):
    x: I32
    y: I32
    direction: I32


class Plan(Event, type=1301):
    normal_scale: bool
    wall_height: I32
    plan: str


class Data(Part):
    format: I32
    state: str


class Item(Part):
    item: I32
    sprite: I32
    x: I32
    y: I32
    direction: I32
    z: str
    height: str
    extra: I32
    data: Data
    expires: I32
    usage: I32
    owner: I32


class Owner(Part):
    owner: I32
    name: str


class FloorItems(Event, type=1778):
    owners: Many[Owner]
    items: Many[Item]


class WallItems(Event, type=1369):
    owners: I32 = 0  # The counts of two lists.
    items: I32 = 0


class ItemAdded(Event, type=1534):
    item: Item
    owner_name: str = ""


class ItemRemoved(Event, type=2703):
    item: str
    expired: bool = False
    picker: I32 = 0
    delay: I32 = 0


class ItemMoved(Event, type=3776):
    item: Item


class ItemState(Event, type=2547):
    item: str
    data: Data


class NewState(Part):
    item: I32
    data: Data


class ItemStates(Event, type=1453):
    states: Many[NewState]


class Sliding(Part):
    item: I32
    z: str
    to_z: str


class Slide(Event, type=3207):
    x: I32
    y: I32
    to_x: I32
    to_y: I32
    items: Many[Sliding]
    roller: I32 = 0


class Avatar(Part):
    user: I32
    name: str
    motto: str
    figure: str
    unit: I32
    x: I32
    y: I32
    z: str
    direction: I32
    kind: I32
    gender: str
    group: I32 = -1
    group_status: I32 = -1
    group_name: str = ""
    swim_figure: str = ""
    score: I32 = 0
    moderator: bool = False


class Avatars(Event, type=374):
    avatars: Many[Avatar]


class Status(Part):
    unit: I32
    x: I32
    y: I32
    z: str
    head: I32
    body: I32
    status: str


class Statuses(Event, type=1640):
    statuses: Many[Status]


class AvatarLeft(Event, type=2661):
    unit: str


class Effect(Event, type=1167):
    unit: I32
    effect: I32
    delay: I32 = 0


class Expression(Event, type=1631):
    unit: I32
    expression: I32


class Dancing(Event, type=2233):
    unit: I32
    style: I32


class Figure(Event, type=3920):
    unit: I32
    figure: str
    gender: str
    motto: str
    score: I32 = 0


class OwnFigure(Event, type=2429):
    figure: str
    gender: str


class Said(Event, type=1446):
    unit: I32
    text: str
    gesture: I32 = 0
    bubble: I32 = 0
    links: I32 = 0  # The count of a list.
    length: I32 = 0


class Shouted(Said, type=1036):
    pass


class Whispered(Said, type=2704):
    pass


class EntryInfo(Event, type=749):
    room: I32
    is_owner: bool


class Playing(Event, type=448):
    playing: bool


class Rights(Event, type=780):
    level: I32


class NoRights(Event, type=2392):
    pass


class Ownership(Event, type=339):
    pass
