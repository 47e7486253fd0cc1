"""A vocabulary with every type of the wire, including those that no game uses yet."""

from enum import Enum

from protocols.schema import I16, U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary


class Suit(Enum):
    HEARTS = "hearts"
    SPADES = "spades"


class Point(Part):
    a: U8
    b: I16
    c: U16
    d: U32


class Card(Part):
    suit: Suit
    at: Point | None


class Play(Command, type=0x8001):
    offset: I16
    suit: Suit | None
    note: str | None


class Dealt(Event, type=0x8001):
    hands: list[list[Card]]
    scores: list[I16 | None]
    trumps: list[Suit] | None
    over: bool | None


VOCABULARY = Vocabulary(globals())
