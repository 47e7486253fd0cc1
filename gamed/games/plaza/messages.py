"""Plaza's messages. Heights are in quarter units; directions run 0-7 clockwise from -y."""

from enum import StrEnum

from gamed.games.plaza import gesture_messages, room_messages, team_messages, workshop_messages
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.snowballs import Rays, Upgrade
from protocols.schema import I16, U8, U16, U32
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
    Do one of an item's actions. `kick`, `throw` and `press` need you on its tile or next to it; a
    kick, next to it.
    """

    item: U32
    action: Action


class Dress(Command, type=0x8003):
    """Change your own figure, here and for later visits."""

    gender: Gender
    figure: str


class Face(Command, type=0x8004):
    """Turn towards a tile."""

    x: U8
    y: U8


class KindOfItem(Part):
    """
    `width` runs along x for rotations 0 and 4, along y for 2 and 6; `depth` the other way. A
    `loose` item lies on anything, and is in nobody's way. One that `opens` is flat and walkable in
    any state but 0.
    """

    name: str
    width: U8
    depth: U8
    height: U8
    walkable: bool
    stackable: bool
    loose: bool
    opens: bool
    actions: list[Action]


class Furniture(Part):
    """
    An item. `kind` is a place in `Scene.kinds`, and it covers tiles towards +x and +y. Of those on
    a tile, the highest `layer` is on top. A ball's `rotation` is the way that it last went. What
    `state` means [depends on the kind](plaza-building.md#furniture).
    """

    id: U32
    kind: U8
    x: U8
    y: U8
    z: U16
    layer: U8
    rotation: U8
    state: U16


class Kit(Part):
    """The clothes that a gate hands out."""

    gate: U32
    figure: str


class Layout(Part):
    """`plan` has a row for each y: `x` is no tile, and `0`-`9`, `a`-`w` are whole units high."""

    plan: list[str]
    door_x: U8
    door_y: U8


class Pose(Part):
    """
    Where an avatar is. Glide to a neighbouring tile over the next 500 ms; anything further is a
    teleport. `team` is 0 for none, or 1-4 for red, green, blue and yellow.
    """

    seat: U32
    x: U8
    y: U8
    z: U16
    direction: U8
    effect: U8
    team: U8


class Look(Part):
    """An avatar's own `figure`, and the one `worn` now, which differs while in a kit."""

    seat: U32
    gender: Gender
    figure: str
    worn: str


class Phase(StrEnum):
    IDLE = "idle"
    LEAD_IN = "lead_in"
    RUNNING = "running"
    PAUSED = "paused"


class Side(Part):
    """A team that has members or a score. Scores stay until the next match begins."""

    team: str
    score: I16


class Fighter(Part):
    """A player of Freeze, who may have `snowballs` in the air at once."""

    seat: U32
    lives: U8
    snowballs: U8
    reach: U8
    rays: Rays
    frozen: bool
    shielded: bool


class Snowball(Part):
    """It bursts in `fuse_ticks`."""

    seat: U32
    x: U8
    y: U8
    reach: U8
    rays: Rays
    fuse_ticks: U8


class Play(Part):
    """The room's match. `seconds` are those left on the timer, or of the lead-in."""

    phase: Phase
    seconds: U16
    sides: list[Side]
    fighters: list[Fighter]
    snowballs: list[Snowball]


class Spot(Part):
    x: U8
    y: U8


class Burst(Part):
    """The snowball that `seat` threw has covered `tiles`, its own first, and `hit` those seats."""

    seat: U32
    tiles: list[Spot]
    hit: list[U32]


class Scene(Event, type=0x8001):
    """
    The whole room, replacing all that came before. `actions` are those that you may `Use`. Only
    someone who may build has a `workshop`.
    """

    layout: Layout
    kinds: list[KindOfItem]
    items: list[Furniture]
    kits: list[Kit]
    poses: list[Pose]
    looks: list[Look]
    play: Play
    actions: list[Action]
    workshop: workshop_messages.Workshop | None


class Frame(Event, type=0x8002):
    """
    What has changed. One comes every tick, and others, with the same `tick`, between ticks. A new
    avatar has both a pose and a look; `gone` lists the seats that have left. `items` are new or
    changed, and `fired` are the WIRED rules that were set off.
    """

    tick: U32
    poses: list[Pose]
    looks: list[Look]
    gone: list[U32]
    items: list[Furniture]
    removed: list[U32]
    kits: list[Kit]
    layout: Layout | None
    play: Play | None
    bursts: list[Burst]
    fired: list[U32]


class Heading(Event, type=0x8003):
    """Your `Walk` was accepted."""

    x: U8
    y: U8


class Kick(Event, type=0x8004):
    """A ball or a puck was kicked. This and the events below follow the `Frame` that shows them."""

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


class Notice(Event, type=0x8007):
    """
    A WIRED rule's message, in a builder's words, or a call by Football's referee; or a `warning` to
    builders.
    """

    text: str
    warning: bool


class Placing(Part):
    """What a player won for their team."""

    seat: U32
    team: str
    points: I16


class Result(Event, type=0x8008):
    """
    The timer has ended. `winner` is a team, or empty for a draw or for a lone team. There are no
    `placings` if nobody was on one.
    """

    winner: str
    placings: list[Placing]


class Capture(Event, type=0x8009):
    """In Battle Banzai, a lock by `seat` has captured that many tiles."""

    seat: U32
    team: str
    tiles: U16


class Upgraded(Event, type=0x800A):
    """In Freeze, you have collected an upgrade."""

    upgrade: Upgrade


VOCABULARY = Vocabulary(
    globals()
    | vars(workshop_messages)
    | vars(room_messages)
    | vars(gesture_messages)
    | vars(team_messages)
)
