"""What goes over the wire. gamed makes the browser's messages.js from this."""

from enum import StrEnum

from protocols.schema import U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary


class Steer(Command, type=0x8001):
    """Run up (0), right (1), down (2) or left (3), from the next tick on."""

    direction: U8


class Again(Command, type=0x8002):
    """Play another match."""


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    OVER = "over"


class Point(Part):
    x: U8
    y: U8


class Player(Part):
    seat: U32
    side: U8
    at: Point
    score: U16


class View(Event, type=0x8001):
    """The whole game. It is small, so it is sent again at each tick."""

    phase: Phase
    seconds_left: U16
    winner: U8 | None
    players: list[Player]
    coins: list[Point]


VOCABULARY = Vocabulary(globals())
