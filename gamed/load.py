"""The players that `gamedctl bench` is made of. Each game brings its own kind."""

from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Mapping
from random import Random
from typing import TYPE_CHECKING, ClassVar

from twisted.internet.interfaces import IReactorTime

from protocols.vocabulary import Command, Event

if TYPE_CHECKING:
    from protocols.client import Client


class Meter:
    """What all the players of a run have seen since it was last reset. Times are in seconds."""

    def __init__(self, clock: IReactorTime) -> None:
        self.clock = clock
        self.reset()

    def reset(self) -> None:
        self.update_gaps: list[float] = []
        self.replies: list[float] = []
        self.tallies: defaultdict[str, list[float]] = defaultdict(list)

    def tally(self, name: str, value: float) -> None:
        """The mean is printed under that name, to show what the workload was."""
        self.tallies[name].append(value)


class LoadPlayer(ABC):
    """One scripted player."""

    room_players: ClassVar[int]
    room_options: ClassVar[Mapping[str, str]] = {}

    def __init__(self, client: "Client", seat: int, meter: Meter, random: Random) -> None:
        self.seat = seat
        self.meter = meter
        self.random = random
        self._client = client
        self._updated_at = meter.clock.seconds()
        self._asked_at: deque[float] = deque()

    @abstractmethod
    def event_received(self, event: Event) -> None: ...

    def skim(self, payload: bytes) -> bool:
        """May take an event undecoded, so that one process can play more players."""
        return False

    def send(self, command: Command) -> None:
        self._client.send(command)

    def request(self, command: Command) -> None:
        """Sends a command whose answer, when it comes, goes to `count_reply`."""
        self._asked_at.append(self.meter.clock.seconds())
        self.send(command)

    def count_reply(self) -> None:
        self.meter.replies.append(self.meter.clock.seconds() - self._asked_at.popleft())

    def count_update(self) -> None:
        now = self.meter.clock.seconds()
        self.meter.update_gaps.append(now - self._updated_at)
        self._updated_at = now
