"""Plaza's messages. Heights are in quarter units; directions run 0-7 clockwise from -y."""

from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.furniture import Action
from protocols.schema import U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary


class Walk(Command, type=0x8001):
    """
    Walk to a tile, or up to whoever stands on it. The answer is `Heading`; a refusal leaves the
    current walk alone.
    """

    x: U8
    y: U8


class Use(Command, type=0x8002):
    """
    `kick` a ball from a neighbouring tile; `start`, `pause` or `step` a timer; `add` to,
    `subtract` from or `reset` a counter.
    """

    item: U32
    action: Action


class Dress(Command, type=0x8003):
    """Change your own figure, here and for later visits."""

    gender: Gender
    figure: str


class KindOfItem(Part):
    """`width` runs along x for rotations 0 and 4, along y for 2 and 6; `depth` the other way."""

    name: str
    width: U8
    depth: U8
    height: U8
    walkable: bool
    stackable: bool


class Furniture(Part):
    """
    An item. `kind` is a place in `Scene.kinds`, and it covers tiles towards +x and +y. `state` is
    a counter's value, a timer's seconds, 1 for a flashing pole, and for a ball 0 at rest, 1
    rolling or 2 scored. A ball's `rotation` is the way that it last went.
    """

    id: U32
    kind: U8
    x: U8
    y: U8
    z: U16
    rotation: U8
    state: U16


class Kit(Part):
    """The clothes that a gate hands out."""

    gate: U32
    figure: str


class Pose(Part):
    """Where an avatar is. Glide to a neighbouring tile over the next 500 ms."""

    seat: U32
    x: U8
    y: U8
    z: U16
    direction: U8
    effect: U8


class Look(Part):
    """An avatar's own `figure`, and the one `worn` now, which differs while in a kit."""

    seat: U32
    gender: Gender
    figure: str
    worn: str


class Scene(Event, type=0x8001):
    """
    The whole room, replacing all that came before. `plan` has a row for each y: `x` is no tile,
    and `0`-`9`, `a`-`w` are heights in whole units. `actions` are those that you may `Use`.
    """

    plan: list[str]
    door_x: U8
    door_y: U8
    kinds: list[KindOfItem]
    items: list[Furniture]
    kits: list[Kit]
    poses: list[Pose]
    looks: list[Look]
    timer_running: bool
    actions: list[Action]


class Frame(Event, type=0x8002):
    """
    What has changed. One comes every tick, and others, with the same `tick`, between ticks. A new
    avatar has both a pose and a look; `gone` lists the seats that have left.
    """

    tick: U32
    poses: list[Pose]
    looks: list[Look]
    gone: list[U32]
    items: list[Furniture]
    timer_running: bool


class Heading(Event, type=0x8003):
    """Your `Walk` was accepted."""

    x: U8
    y: U8


class Kick(Event, type=0x8004):
    """A ball was kicked. This and the events below follow the `Frame` that shows them."""

    seat: U32
    ball: U32


class Goal(Event, type=0x8005):
    """A ball that `seat` kicked went into the goal of `colour`, whose counters go up."""

    seat: U32
    ball: U32
    colour: str


class Tag(Event, type=0x8006):
    """In `arena` (`icetag`, `rollerskate` or `bunnyrun`), `tagger` passed the tag to `tagged`."""

    arena: str
    tagger: U32
    tagged: U32


class Trigger(Event, type=0x8007):
    """A WIRED trigger was set off by `seat`."""

    item: U32
    seat: U32


class TimeUp(Event, type=0x8008):
    """The timer has run out."""


VOCABULARY = Vocabulary(globals())
