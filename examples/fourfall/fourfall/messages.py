from enum import StrEnum

from protocols.schema import U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary


class Drop(Command, type=0x8001):
    """Any member may, in their team's turn."""

    column: U8


class Again(Command, type=0x8002):
    """Play another match."""


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Side(Part):
    seats: list[U32]
    seconds: U16


class View(Event, type=0x8001):
    """The whole game. It is small, so it is sent again at each change."""

    phase: Phase
    board: list[list[U8]]
    sides: list[Side]
    turn: U8
    winner: U8 | None


VOCABULARY = Vocabulary(globals())
