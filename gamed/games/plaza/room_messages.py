"""Plaza's messages about the room itself, and about its arenas."""

from protocols.schema import U32
from protocols.vocabulary import Command, Event


class NewTagger(Event, type=0x8301):
    """The tagger of `arena` has left it or is away, and `seat` takes over."""

    arena: str
    seat: U32


class ChooseTheme(Command, type=0x8301):
    """
    As a builder, make the room a `park`, `arena`, `cafe`, `club`, `beach`, `winter` or `space`.
    The answer is `Theme`, then `Edited`.
    """

    name: str


class Theme(Event, type=0x8302):
    """How the room is to be drawn. It follows each `Scene`, and comes again when it changes."""

    name: str
