"""Plaza's messages about the room itself, and about its arenas."""

from protocols.schema import U32
from protocols.vocabulary import Event


class NewTagger(Event, type=0x8301):
    """The tagger of `arena` has left it or is away, and `seat` takes over."""

    arena: str
    seat: U32
