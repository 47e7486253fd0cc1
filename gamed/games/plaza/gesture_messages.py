"""Plaza's messages for sitting, dancing and emotes."""

from gamed.games.plaza.rules.gestures import Gesture
from protocols.schema import U32
from protocols.vocabulary import Command, Event, Part


class Perform(Command, type=0x8201):
    """
    Make a [gesture](plaza.md#sitting-and-gestures) in place of any other, or with `none` stop. It
    shows with the next tick.
    """

    gesture: Gesture


class Performer(Part):
    """`gesture` is one that `Perform` takes. Treat any that you do not know as `none`."""

    seat: U32
    gesture: str


class Performing(Event, type=0x8201):
    """
    After a `Scene`, everyone who is making a gesture; after a `Frame`, those whose gesture has
    changed. It is not sent if there are none.
    """

    performers: list[Performer]


class Seating(Event, type=0x8202):
    """
    The kinds of furniture that are seats. It follows each `Scene`. A `Walk` may end on one, and
    whoever is there is sitting, with the seat's height as their `z`.
    """

    kinds: list[str]
