from enum import StrEnum

from protocols.schema import U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary


class Walk(Command, type=0x8001):
    """The ways that are held down. It lasts until the next."""

    left: bool = False
    right: bool = False
    up: bool = False
    down: bool = False


class Accuse(Command, type=0x8002):
    """Call the nearest guest a thief."""


class Again(Command, type=0x8003):
    """Play another match."""


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    OVER = "over"


class Point(Part):
    x: U16
    y: U16


class Player(Part):
    """`guest` is their place in `View.guests`, for a viewer who may know it, until they resign."""

    seat: U32
    side: U8
    jewels: U16
    ashamed: bool
    guest: U8 | None


class View(Event, type=0x8001):
    """All that one viewer may see. Each is sent their own at every tick."""

    phase: Phase
    seconds_left: U16
    winner: U8 | None
    players: list[Player]
    guests: list[Point]
    jewels: list[Point]


class Accused(Event, type=0x8002):
    """The seat `by` has accused a guest, who was the thief of the seat `caught`, or nobody's."""

    by: U32
    caught: U32 | None


VOCABULARY = Vocabulary(globals())
