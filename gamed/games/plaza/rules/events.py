"""What happens in a room. Games subscribe to these, and the room's logic turns them into news."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.snowballs import Upgrade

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
class Entered:
    avatar: Avatar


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
class Said:
    avatar: Avatar
    text: str


@dataclass(frozen=True)
class ChangedTeam:
    avatar: Avatar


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
class Placed:
    """A builder has put it there, or changed what it does."""

    item: Item


@dataclass(frozen=True)
class Removed:
    item: Item


@dataclass(frozen=True)
class Restacked:
    """These tiles may have another item on top."""

    tiles: Collection[Tile]


@dataclass(frozen=True)
class Replanned:
    """The floor plan or the door has changed."""


@dataclass(frozen=True)
class TickBegan:
    """Nobody has moved yet: the time for teleports and for WIRED's effects."""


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
class Rolled:
    """A ball or a puck has come to a new tile."""

    kicker: int
    ball: Item


@dataclass(frozen=True)
class GoalScored:
    kicker: int
    ball: Item
    colour: str


@dataclass(frozen=True)
class Scored:
    """Someone took a colour's score from `old` to `new`. They may have left the room since."""

    scorer: int
    colour: str
    old: int
    new: int


@dataclass(frozen=True)
class Captured:
    avatar: int
    colour: str
    tiles: int


@dataclass(frozen=True)
class Burst:
    thrower: int
    tiles: list[Tile]
    hit: list[int]


@dataclass(frozen=True)
class Upgraded:
    avatar: int
    upgrade: Upgrade


@dataclass(frozen=True)
class Fired:
    """The rule in that box has been set off, and its conditions hold."""

    box: Item


@dataclass(frozen=True)
class Told:
    """A rule's or the referee's message, for that avatar or for everyone. `actor` caused it."""

    hearer: int | None
    actor: int | None
    text: str


@dataclass(frozen=True)
class Overloaded:
    """The rules ask for more than a tick allows."""


@dataclass(frozen=True)
class Tagged:
    arena: str
    tagger: int
    tagged: int


@dataclass(frozen=True)
class TaggerReplaced:
    arena: str
    tagger: int


@dataclass(frozen=True)
class Earned:
    """One step of progress in an achievement."""

    avatar: int
    achievement: str


@dataclass(frozen=True)
class TimerBegan:
    pass


@dataclass(frozen=True)
class TimeUp:
    """The timer is about to end, unless a subscriber gives it extra time."""


@dataclass(frozen=True)
class TimerReset:
    pass


@dataclass(frozen=True)
class Decided:
    """Asks for the timer to end now. With no `winner`, the scores say who has won."""

    winner: str | None = None


@dataclass(frozen=True)
class TimerEnded:
    winner: str | None = None


@dataclass(frozen=True)
class MatchBegan:
    """The timer runs, and somebody is on a team."""


@dataclass(frozen=True)
class MatchFinished:
    """`results` has the team and the own points of each avatar that was on one."""

    results: dict[int, tuple[str, int]]
    winner: str | None
