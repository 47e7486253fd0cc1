"""What goes over the wire. gamed makes the browser's messages.js from this."""

from enum import StrEnum

from protocols.schema import U8, U16, U32
from protocols.vocabulary import Command, Event, Vocabulary


class Mark(Command, type=0x8001):
    """Put your mark on a square."""

    square: U8


class Again(Command, type=0x8002):
    """Play another match."""


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class View(Event, type=0x8001):
    """The whole game. It is small, so it is sent again at each change."""

    phase: Phase
    seats: list[U32 | None]  # Who plays each side.
    board: list[U8 | None]
    line: list[U8]
    turn: U8
    seconds_left: U16
    winner: U8 | None


VOCABULARY = Vocabulary(globals())
