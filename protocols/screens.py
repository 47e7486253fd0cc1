"""The core's messages for watching a tournament with no login, as its big screen does."""

from protocols.schema import I32, U8, U16, U32
from protocols.vocabulary import Command, Event, Part


class Watch(Command, type=0x0880):
    """
    The first message, in place of `Hello`, of a connection that only watches a tournament.
    `version` is as in `Hello`, and `key` is either of the tournament's. The answer is `Watching`.
    """

    version: U16
    tournament: U32
    key: str = ""


class FollowTeam(Command, type=0x0881):
    """After `Watch`: show that team's matches and no others, or with 0 the liveliest again."""

    team: U32


class Watching(Event, type=0x0880):
    """
    The answer to `Watch`. From the tournament's start, all that follows is `delay_seconds` old. It
    `signs_up` if your key also lets a player enter.
    """

    name: str
    game: str
    format: str
    delay_seconds: U16
    signs_up: bool
    silence_seconds: U16


class ScreenTeam(Part):
    """A row of the standings."""

    id: U32
    name: str
    bots: bool
    half_points: U16
    wins: U16
    draws: U16
    losses: U16


class ScreenSlot(Part):
    """A box of a knockout's bracket. Its teams are ids, or 0 for nobody."""

    round: U8
    upper: U32
    lower: U32
    winner: U32
    third_place: bool


class ScreenTable(Event, type=0x0881):
    """
    How the tournament stands, at each change. `state` is as over HTTP. `teams` are best first, and
    `round` is the last that was paired, of `rounds`, which is 0 in an arena.
    """

    state: str
    paused: bool
    takes_entries: bool
    round: U16
    rounds: U16
    teams: list[ScreenTeam]
    bracket: list[ScreenSlot]
    podium: list[U32]


class ScreenMatch(Part):
    """An undecided pairing. `room` is 0 until it is being played."""

    room: U32
    first: U32
    second: U32
    first_score: I32
    second_score: I32


class ScreenScores(Event, type=0x0882):
    """
    The live scores, at most once a second. There are `next_seconds` until the start or the next
    round, and an arena pairs for `arena_seconds` more. Either is 0 if no such time is set.
    """

    next_seconds: U32
    arena_seconds: U32
    matches: list[ScreenMatch]


class PlayingAs(Event, type=0x0883):
    """What the game of the match on show calls each side's team, such as its colour."""

    teams: list[str]
