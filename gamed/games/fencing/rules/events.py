"""What can happen in a match. `at` is the room's time, in milliseconds."""

from dataclasses import dataclass
from typing import Literal

from gamed.games.fencing.rules.terms import Ending


@dataclass(frozen=True)
class Move:
    """Who acted, where and when."""

    at: int
    member: int
    team: int
    square: int
    bot: bool = False


@dataclass(frozen=True)
class Began:
    at: int
    kind: Literal["began"] = "began"


@dataclass(frozen=True)
class Claimed:
    move: Move
    revealed: bool = False
    kind: Literal["claimed"] = "claimed"


@dataclass(frozen=True)
class Missed:
    move: Move
    text: str
    kind: Literal["missed"] = "missed"


@dataclass(frozen=True)
class Noted:
    """With no text, the team's note or wrong answer was rubbed out."""

    move: Move
    text: str
    kind: Literal["noted"] = "noted"


@dataclass(frozen=True)
class Granted:
    """A team that was fenced in is given an entry."""

    at: int
    team: int
    entry: int
    kind: Literal["granted"] = "granted"


@dataclass(frozen=True)
class Ended:
    at: int
    winner: int | None
    ending: Ending
    kind: Literal["ended"] = "ended"


Event = Began | Claimed | Missed | Noted | Granted | Ended
