"""Tells the coordinator of this run's rooms, and of what they do to players."""

from functools import partial
from itertools import count
from typing import Any

from gamed.cluster.host.arrivals import Arrivals
from gamed.cluster.mesh.calls import Calls
from gamed.cluster.mesh.following import Following
from gamed.lobby.player_events import PlayerEvents
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import IPlayerEvents, RoomSummary

MOST_UNTOLD = 10_000  # Past that the oldest go. All of them are in the database too.


class Summaries:
    """The coordinator's end, which `Placement` gives its listener."""

    def __init__(self, changed: Any) -> None:
        self._changed = changed

    def room_changed(self, summary: RoomSummary) -> None:
        self._changed(summary)


class Reporter:
    """It stands in for `IPlayerEvents`, and repeats each event until a coordinator has had it."""

    def __init__(
        self, calls: Calls, following: Following, index: RoomIndex, arrivals: Arrivals
    ) -> None:
        self.untold: dict[int, tuple[str, tuple[object, ...]]] = {}
        self._calls = calls
        self._following = following
        self._index = index
        self._arrivals = arrivals
        self._numbers = count()
        self._coordinator = 0
        index.observers.append(self._room_changed)
        following.lost.append(self._coordinator_lost)

    @property
    def events(self) -> IPlayerEvents:
        events: Any = _Events(self._happened)
        return events  # type: ignore[no-any-return]

    async def report(self) -> list[int]:
        """Sends the caller each room's summary, now and at each change. Gives those rooms."""
        coordinator = self._following.check(self._calls.caller)
        await self._arrivals.finished()
        self._coordinator = coordinator
        for summary in self._index.rooms.values():
            self._room_changed(summary)
        for number in list(self.untold):
            self._tell(number)
        return list(self._index.rooms)

    def _coordinator_lost(self) -> None:
        self._coordinator = 0

    def _room_changed(self, summary: RoomSummary) -> None:
        if self._coordinator:
            self._calls.far(Summaries, self._coordinator).room_changed(summary)

    def _happened(self, name: str, *args: object) -> None:
        self.untold[number := next(self._numbers)] = name, args
        if len(self.untold) > MOST_UNTOLD:
            del self.untold[next(iter(self.untold))]
        if self._coordinator:
            self._tell(number)

    def _tell(self, number: int) -> None:
        name, args = self.untold[number]
        telling = self._calls.ask(self._coordinator, 0, PlayerEvents, name, *args)
        telling.addCallbacks(lambda _: self.untold.pop(number, None), lambda _: None)


class _Events:
    def __init__(self, happened: Any) -> None:
        self._happened = happened

    def __getattr__(self, name: str) -> Any:
        return partial(self._happened, name)
