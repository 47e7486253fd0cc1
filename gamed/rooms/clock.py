"""A room's own time, which can pause, and its deadlines, which are data."""

from collections.abc import Callable, Mapping
from math import inf

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from protocols.limits.turns import Turns


class RoomClock:
    """
    A clock that can pause, with named deadlines. It starts paused. While paused it holds no timer,
    so a closed room leaves none behind.
    """

    def __init__(self, clock: IReactorTime, turns: Turns, reached: Callable[[str], None]) -> None:
        self.deadlines: dict[str, float] = {}
        self._clock = clock
        self._turns = turns
        self._reached = reached
        self._banked = 0.0
        self._resumed_at: float | None = None
        self._timer: IDelayedCall | None = None
        self._armed_for = inf
        self._turn: Deferred[None] | None = None

    @property
    def running(self) -> bool:
        return self._resumed_at is not None

    def seconds(self) -> float:
        if self._resumed_at is None:
            return self._banked
        return self._banked + self._clock.seconds() - self._resumed_at

    def restore(self, seconds: float, deadlines: Mapping[str, float]) -> None:
        """Leaves it paused at that time."""
        self.pause()
        self._banked, self.deadlines = seconds, dict(deadlines)

    def resume(self) -> None:
        if not self.running:
            self._resumed_at = self._clock.seconds()
            self._arm()

    def pause(self) -> None:
        self._banked, self._resumed_at = self.seconds(), None
        self._arm()

    def set(self, name: str, seconds: float) -> None:
        """Replaces any deadline of the same name."""
        due = self.deadlines[name] = self.seconds() + seconds
        if due < self._armed_for:  # For a later one the timer stays, and looks again when it fires.
            self._arm()

    def cancel(self, name: str) -> None:
        if self.deadlines.pop(name, None) is not None:
            self._arm()

    def _arm(self) -> None:
        if self._timer and self._timer.active():
            self._timer.cancel()
        self._turn = None
        self._armed_for = min(self.deadlines.values(), default=inf) if self.running else inf
        if self._armed_for < inf:
            wait = max(0.0, self._armed_for - self.seconds())
            self._timer = self._clock.callLater(wait, self._rang)

    def _rang(self) -> None:
        """Rooms that began together have their deadlines together, which must hold up no tick."""
        if self._turns.crowded:
            self._turn = turn = self._turns.wait(lambda: 0, True)
            turn.addCallback(lambda _: self._reach() if self._turn is turn else None)
        else:
            self._reach()

    def _reach(self) -> None:
        name = min(self.deadlines, key=self.deadlines.__getitem__)
        if self.deadlines[name] > self._armed_for:
            self._arm()
        else:
            self.cancel(name)
            self._reached(name)
