"""
Plaza's messages for builders. A change is answered by the `Frame` that shows it, then `Edited`.
"""

from enum import StrEnum

from protocols.schema import I16, U8, U16, U32
from protocols.vocabulary import Command, Event, Part


class Step(Part):
    """A trigger, a condition or an effect. Leave empty what its `Behaviour` does not take."""

    kind: str
    items: list[U32]
    text: str
    number: I16
    choice: str
    negated: bool
    delay_ticks: U8


class Rule(Part):
    """Up to 4 conditions and 6 effects. They name up to 100 items each, and 300 together."""

    trigger: Step
    conditions: list[Step]
    effects: list[Step]


class Place(Command, type=0x8101):
    """Fill a rectangle with up to 256 new items of a kind. `rotation` is 0, 2, 4 or 6."""

    kind: str
    x: U8
    y: U8
    to_x: U8
    to_y: U8
    rotation: U8


class Shift(Command, type=0x8102):
    """Move or turn an item that has nothing on it. It goes on top of what is there."""

    item: U32
    x: U8
    y: U8
    rotation: U8


class Remove(Command, type=0x8103):
    """Remove up to 256 items that have nothing on them but one another."""

    items: list[U32]


class Paint(Command, type=0x8104):
    """
    Give a rectangle of the plan, with no furniture on it, one character: `x` or a height. The plan
    grows and shrinks to fit.
    """

    x: U8
    y: U8
    to_x: U8
    to_y: U8
    tile: str


class MoveDoor(Command, type=0x8105):
    """Choose where people come in."""

    x: U8
    y: U8


class SetKit(Command, type=0x8106):
    """Choose the clothes that a kit gate hands out."""

    item: U32
    figure: str


class Wire(Command, type=0x8107):
    """Give a `wired_rule` item its rule, or empty it."""

    item: U32
    rule: Rule | None


class Inspect(Command, type=0x8108):
    """Ask for the `Wiring` of a `wired_rule` item."""

    item: U32


class Undo(Command, type=0x8109):
    """Take back the last of your changes. Your last 50 of this visit are remembered."""


class SetUp(Command, type=0x810A):
    """Say how many seats, up to 8, bots keep filled, and whether visitors may start the timer."""

    bots: U8
    anyone_starts: bool


class Redo(Command, type=0x810B):
    """Make again the change that you last undid. A new change forgets those undone."""


class Move(Command, type=0x810C):
    """
    Move up to 256 items, 40 of them with rules, that have nothing on them but one another. `x` and
    `y` are the least that any of them will have.
    """

    items: list[U32]
    x: U8
    y: U8


class Copy(Command, type=0x810D):
    """Remember up to 256 items, 40 of them with rules, as they are now, for this visit."""

    items: list[U32]


class Paste(Command, type=0x810E):
    """
    Put down what you last copied, placed as by `Move`. The copies' rules name the copies. If all
    the originals have been removed, they come back with their own ids.
    """

    x: U8
    y: U8


class Cover(Command, type=0x810F):
    """As `Place`, but leave out each item that does not fit, or would lie over one of its kind."""

    kind: str
    x: U8
    y: U8
    to_x: U8
    to_y: U8
    rotation: U8


class Rewire(Command, type=0x8110):
    """As `Wire`, but refused with `rule_changed` unless you last inspected the rule that it has."""

    item: U32
    rule: Rule | None


class Role(StrEnum):
    TRIGGER = "trigger"
    CONDITION = "condition"
    EFFECT = "effect"


class Number(Part):
    label: str
    least: I16
    most: I16
    default: I16


class Behaviour(Part):
    """A kind of step, and what it takes. `text` is that field's label, or empty for none."""

    kind: str
    title: str
    role: Role
    takes_items: bool
    text: str
    number: Number | None
    choices: list[str]


class Workshop(Part):
    """What a builder needs to know. `side_tiles` and `most_items` are the room's limits."""

    side_tiles: U8
    most_items: U16
    behaviours: list[Behaviour]
    undoable: U8
    bots: U16
    anyone_starts: bool


class Edited(Event, type=0x8101):
    """Your change was made, and that many can now be undone."""

    undoable: U8


class Wiring(Event, type=0x8102):
    """The answer to `Inspect`."""

    item: U32
    rule: Rule | None


class Redoable(Event, type=0x8103):
    """How many changes you can redo. It comes before each `Edited`, and after a builder's view."""

    changes: U8


class Pasted(Event, type=0x8104):
    """The items that your `Paste` put down. It comes before its `Edited`."""

    items: list[U32]
