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
    """Remove up to 256 items that have nothing on them."""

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
