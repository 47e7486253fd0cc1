"""The core's messages. Types from 0x8000 belong to the game of the current room."""

from dataclasses import field
from functools import reduce
from operator import or_

from protocols import (
    accounts,
    building,
    chat,
    friends,
    lobby,
    matches,
    moderation,
    routes,
    screens,
    tournaments,
)
from protocols.schema import I16, U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary

VERSION = 1
TICKET_PREFIX = "ticket."  # No key has a dot in it.


class Hello(Command, type=0x0001):
    """
    The first message. Give `token` to resume a login, or else `key` to log in as a known player
    (a `Ticket` will do), or else `name` and `password`, or `name` alone to become a new guest;
    leave the others empty. A `key` of `recovery.` and a recovery code sets a new `password`.
    """

    version: U16 = VERSION
    name: str = ""
    key: str = ""
    token: str = ""
    password: str = field(default="", repr=False)


class Pong(Command, type=0x0002):
    """The answer to `Ping`."""


class Join(Command, type=0x0003):
    """
    Take a seat in a room, or watch it, leaving any other. `key` is a private room's. The answer
    is `Entered`.
    """

    room: U32
    key: str = ""
    spectate: bool = False


class Leave(Command, type=0x0004):
    """Go back to the lobby, giving up the seat at once. The answer is `Left`."""


class Open(Command, type=0x0005):
    """
    Open a room and take a seat in it. Bots keep `bots` seats filled, and give them up to people.
    The answer is `Entered`.
    """

    game: str
    options: list[lobby.Option]
    private: bool = False
    bots: U8 = 0


class Say(Command, type=0x0006):
    """Chat to the room, or to your own team alone."""

    text: str
    team: bool = False


class SetPassword(Command, type=0x0007):
    """Add a password, with an empty `old`, or change it. Every other device is logged out."""

    old: str = field(repr=False)
    new: str = field(repr=False)


class LogOut(Command, type=0x0008):
    """End this key, or all of yours. It needs you to have a password. The answer is `Goodbye`."""

    everywhere: bool = False


class DeleteAccount(Command, type=0x0009):
    """For good. `password` is empty for a guest. The answer is `Goodbye`."""

    password: str = field(default="", repr=False)


class AskTicket(Command, type=0x000A):
    """The answer is `Ticket`."""


class BrowseRooms(Command, type=0x000B):
    """Ask for `Rooms` once, from inside a room."""


class BrowseGames(Command, type=0x000C):
    """Ask for `Games`."""


class AskPing(Command, type=0x000D):
    """Ask for `Ping`, to see that the server is alive. It is answered at once, out of turn."""


class Welcome(Event, type=0x0001):
    """
    The answer to `Hello`. A new guest or a password gets a `key` here, once: keep it to be known
    again. `token` resumes this login. `room` is where you still have a seat, or 0; if there is one,
    `Entered` follows. The last three are the server's limits.
    """

    player: U32
    name: str
    key: str
    token: str
    room: U32
    chat_characters: U16
    silence_seconds: U16
    upload_bytes: U32


class Goodbye(Event, type=0x0002):
    """Why the server is closing the connection. Its layout is the same in every version."""

    reason: str
    detail: str


class Refused(Event, type=0x0003):
    """The message of type `command` was turned down, and changed nothing."""

    command: U16
    reason: str
    detail: str


class Ping(Event, type=0x0004):
    """Sent three times in each `silence_seconds`. Answer with `Pong`."""


class Listing(Part):
    """
    A public room. `players` counts people, and a `standing` room is always listed. A `reserved`
    one can only be watched: the lobby arranged it, or a rated match is under way.
    """

    id: U32
    game: str
    name: str
    players: U16
    bots: U16
    capacity: U16
    standing: bool
    reserved: bool


class Rooms(Event, type=0x0005):
    """
    Up to 100 public rooms, standing ones first and then the busiest. Sent on reaching the lobby,
    and at most twice a second while there.
    """

    rooms: list[Listing]


class Entered(Event, type=0x0006):
    """
    You are in a room, in seat `seat` (0 for a spectator). `key` is empty unless the room is
    private. A room that the lobby `arranged` plays one match, with fixed teams and no host.
    `Roster` and the game's whole view follow.
    """

    room: U32
    game: str
    name: str
    key: str
    seat: U32
    arranged: bool


class Left(Event, type=0x0007):
    """You are back in the lobby."""

    reason: str
    detail: str


class Occupant(Part):
    """Who has a seat. A person is `away` while their seat is held after a drop."""

    seat: U32
    name: str
    bot: bool
    away: bool


class Roster(Event, type=0x0008):
    """Everyone in the room, sent whenever that changes."""

    occupants: list[Occupant]
    spectators: U16


class Said(Event, type=0x0009):
    """A line of chat, your own included. `seat` is 0 for a spectator, and `line` is its id."""

    seat: U32
    name: str
    text: str
    team: bool
    line: U32 = field(default=0, compare=False)


class Achieved(Event, type=0x000A):
    """
    Your progress in an achievement rose, and is stored. `goal` is the progress of the next level,
    or 0 at the top; `promoted` says that `level` was reached just now.
    """

    game: str
    name: str
    title: str
    progress: U32
    goal: U32
    level: U8
    promoted: bool


class Account(Event, type=0x000B):
    """Sent after `Welcome`, and as the answer to `SetPassword` and `Block`."""

    has_password: bool
    blocked: list[str]


class Stakes(Event, type=0x000C):
    """
    A match is under way in your room. If it is `rated`, giving up your seat is a loss, unless that
    aborts it. If it is not, `detail` says why.
    """

    rated: bool
    detail: str


class Rerating(Part):
    """A player's rating after a match, and how far it moved."""

    name: str
    rating: U16
    change: I16
    walked_out: bool


class Finished(Event, type=0x000D):
    """
    Your room's match is stored under that id, and its replay can be fetched. `ratings` is empty if
    it was unrated. It is sent again as more players want a `rematch`.
    """

    match: U32
    ratings: list[Rerating]
    rematch: list[str]


class Paused(Event, type=0x000E):
    """
    The server has restarted, and your room's match stands still: its commands are refused. It
    waits at most `seconds` for those who are `missing`. With none missing, it goes on in `seconds`.
    """

    missing: list[str]
    seconds: U16


class Resumed(Event, type=0x000F):
    """Your room's time runs again."""


class Ticket(Event, type=0x0010):
    """A key of yours that works once, within `seconds`. It is for a client that can keep none."""

    ticket: str
    seconds: U16


class Capacity(Event, type=0x0011):
    """
    While the server is `full`, new rooms and bots are refused, and queues wait. Open rooms can be
    joined. It is sent at each change, and after `Situation` at a login if the server is full.
    """

    full: bool


class Aborted(Event, type=0x0012):
    """
    Your room's match was over in its first moments, and so is unrated. `detail` says how. It comes
    before each `Finished` of that match.
    """

    detail: str


class Games(Event, type=0x0013):
    """The games that this server has on. They change only at a restart."""

    names: list[str]


_OTHERS = (
    *(lobby, building, friends, chat, moderation),
    *(accounts, matches, tournaments, screens, routes),
)

VOCABULARY = Vocabulary(reduce(or_, map(vars, _OTHERS), globals()))
