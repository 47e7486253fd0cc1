"""The core's messages for rooms that players build and keep."""

from enum import StrEnum

from protocols.lobby import Option
from protocols.schema import U16, U32
from protocols.vocabulary import Command, Event, Part


class Entry(StrEnum):
    """Who may come in besides the owner and their friends: anyone, link holders, or nobody."""

    EVERYONE = "everyone"
    LINK = "link"
    FRIENDS = "friends"


class Trust(StrEnum):
    """A `guest` may always come in, and a `builder` may also change the room."""

    NONE = "none"
    GUEST = "guest"
    BUILDER = "builder"


class Build(Command, type=0x0201):
    """
    Make a room that is yours and is kept, and take a seat in it. `options` choose what it starts
    as. The answer is `Entered`. Its id never changes, and `Join` opens it when it is empty.
    """

    game: str
    name: str
    entry: Entry
    options: list[Option]


class Arrange(Command, type=0x0202):
    """Rename your room, from inside it, and say who may come in. A new `entry` changes its key."""

    name: str
    entry: Entry


class Befriend(Command, type=0x0203):
    """Say how far you trust a player with the room of yours that you are in."""

    name: str
    trust: Trust


class Demolish(Command, type=0x0204):
    """Delete a room of yours for good. The answer is the first page of `BuiltRooms`."""

    room: U32


class BrowseBuilt(Command, type=0x0205):
    """Ask for a page, from 0, of `BuiltRooms`. The 2,000 public rooms saved last are listed."""

    page: U16 = 0


class Friend(Part):
    name: str
    trust: Trust


class Deed(Event, type=0x0201):
    """
    Your room is one that a player built. It follows the first view, and comes again at each change.
    `key` replaces the one in `Entered`. Only the owner is told the `friends`.
    """

    name: str
    owner: str
    yours: bool
    entry: Entry
    key: str
    friends: list[Friend]


class BuiltRoom(Part):
    """`players` is how many are there now."""

    id: U32
    game: str
    name: str
    owner: str
    entry: Entry
    players: U16


class BuiltRooms(Event, type=0x0202):
    """
    Your `own` rooms, up to 50 whose owners have `shared` them with you, and up to 20 `others` that
    anyone may enter. Those that were used last come first.
    """

    page: U16
    more: bool
    own: list[BuiltRoom]
    shared: list[BuiltRoom]
    others: list[BuiltRoom]
