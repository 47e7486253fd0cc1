"""What happens in a room. Games subscribe to these, and the room's logic turns them into news."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import Action, Item

E = TypeVar("E")


class Bus:
    """Subscribers hear an event at once, in the order that they subscribed."""

    def __init__(self) -> None:
        self._subscribers: defaultdict[type, list[Callable[[Any], None]]] = defaultdict(list)
        self._published: list[object] = []

    def subscribe(self, kind: type[E], subscriber: Callable[[E], None]) -> None:
        self._subscribers[kind].append(subscriber)

    def publish(self, event: object) -> None:
        self._published.append(event)
        for subscriber in self._subscribers[type(event)]:
            subscriber(event)

    def drain(self) -> list[object]:
        """All that was published since the last call."""
        published, self._published = self._published, []
        return published


@dataclass(frozen=True)
class Moved:
    avatar: Avatar


@dataclass(frozen=True)
class WalkedOn:
    """The avatar has a new item underfoot. It may be the item that moved."""

    avatar: Avatar
    item: Item


@dataclass(frozen=True)
class WalkedOff:
    """`avatar.underfoot` is already what they stand on now."""

    avatar: Avatar
    item: Item


@dataclass(frozen=True)
class Used:
    """A subscriber may refuse it, before changing anything."""

    avatar: Avatar
    item: Item
    action: Action


@dataclass(frozen=True)
class Dressed:
    avatar: Avatar


@dataclass(frozen=True)
class Left:
    avatar: Avatar


@dataclass(frozen=True)
class ItemChanged:
    item: Item


@dataclass(frozen=True)
class MovesDone:
    """Every avatar has taken this tick's step: the time for kicks and tags."""


@dataclass(frozen=True)
class Ticked:
    """The end of a tick: the time for balls to roll."""

    count: int


@dataclass(frozen=True)
class AlarmSet:
    """Asks for `AlarmRang`, apart from the tick. It replaces the item's earlier alarm."""

    item: Item
    seconds: float


@dataclass(frozen=True)
class AlarmRang:
    item: Item


@dataclass(frozen=True)
class Kicked:
    kicker: int
    ball: Item


@dataclass(frozen=True)
class GoalScored:
    kicker: int
    ball: Item
    colour: str


@dataclass(frozen=True)
class Scored:
    """Someone took a score from `old` to `new`. They may have left the room since."""

    scorer: int
    old: int
    new: int


@dataclass(frozen=True)
class Triggered:
    trigger: Item
    avatar: int


@dataclass(frozen=True)
class Tagged:
    arena: str
    tagger: int
    tagged: int


@dataclass(frozen=True)
class Earned:
    """One step of progress in an achievement."""

    avatar: int
    achievement: str


@dataclass(frozen=True)
class TimerBegan:
    pass


@dataclass(frozen=True)
class TimerReset:
    pass


@dataclass(frozen=True)
class TimerEnded:
    pass


@dataclass(frozen=True)
class MatchFinished:
    """The team and its score, for each avatar that was on one."""

    results: dict[int, tuple[str, int]]
