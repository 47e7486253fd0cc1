"""The core's messages for the beginning and the end of a match."""

from enum import StrEnum

from protocols.schema import U16, U32
from protocols.vocabulary import Command, Event, Part


class WantReadyChecks(Command, type=0x0701):
    """
    From now on, this connection gets a `ReadyCheck` before a match from a queue. One that has not
    sent this is taken to be ready.
    """


class AnswerReadyCheck(Command, type=0x0702):
    """Whoever is not `ready` leaves the queue, with their team."""

    ready: bool


class Resign(Command, type=0x0703):
    """
    Give up the match in that room, and keep your seat. It counts once your whole side has sent
    this. While the match can be aborted, it is taken as `Abort`.
    """

    room: U32


class Abort(Command, type=0x0704):
    """The same in a match's first moments, when it leaves the match unrated."""

    room: U32


class PlayOn(Command, type=0x0705):
    """Take back a `Resign` or an `Abort` that still waits for your side."""

    room: U32


class ClaimWin(Command, type=0x0706):
    """End a rated match, or a tournament's, that all your rivals have walked out of."""

    room: U32


class MeanToLeave(Command, type=0x0707):
    """
    In the first second of a match against people, a command that would leave its room is taken for
    a slip, and refused. After this it is not.
    """

    room: U32


class Lack(Command, type=0x0708):
    """
    This connection's device lacks those `needs` of games, such as `WebGL`. Whatever would lead you
    to a seat in such a game is then refused. You may still watch.
    """

    needs: list[str]


class QueueCount(Event, type=0x0701):
    """
    How many are `waiting` in your queue, yourself included, and the fewest that your match `needs`.
    No match is sought while team-mates are `away`. It is sent as these change, up to 2 s late.
    """

    game: str
    waiting: U32
    needs: U16
    away: list[str]


class ReadyCheck(Event, type=0x0702):
    """
    A match has been found. Answer within `seconds`, unless you have `answered`. It is sent again as
    more of its `players` are `ready`.
    """

    game: str
    seconds: U16
    players: U16
    ready: U16
    answered: bool


class ReadyCheckOver(Event, type=0x0703):
    """`Entered` follows, or a `Notice` that says why not."""


class Consequence(StrEnum):
    """What giving up your seat would be recorded as."""

    NOTHING = "nothing"
    ABORT = "abort"
    LOSS = "loss"
    WIN = "win"


class Concession(StrEnum):
    """How your side can end the match and stay in the room."""

    NONE = "none"
    ABORT = "abort"
    RESIGN = "resign"


class Desertion(Part):
    """
    All your `rivals` are away. Unless one is back in `seconds`, the win is yours, or else the match
    `aborts`. If it goes on at 0, `ClaimWin` or `Abort` ends it.
    """

    rivals: U16
    seconds: U16
    aborts: bool


class Prospects(Event, type=0x0704):
    """
    Your ways out of the match. It follows `Stakes` if you have any or play a rated match, and comes
    again at each change. The `concession` needs that many `voters`, of whom the seats in `agreed`
    have asked for it.
    """

    leaving: Consequence
    concession: Concession
    voters: U16
    agreed: list[U32]
    desertion: Desertion | None


class Resigned(Event, type=0x0705):
    """
    Those players gave up your room's match. It comes before each `Finished` of that match. If two
    or more sides play on, it also comes at once, and after each `Stakes`.
    """

    names: list[str]


class InFixture(Event, type=0x0706):
    """
    Your room is a tournament's match between those two `sides`, and has no rematch. It is unrated,
    but a side whose people all leave loses. It follows your view, and precedes each `Stakes`.
    """

    sides: list[str]
