"""Shares the reactor between clients' requests, so that a burst of them holds up no tick."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

# Between two looks at the timers and sockets: for requests as they come, and for those that waited.
AT_ONCE_SECONDS, SLICE_SECONDS = 0.01, 0.005


class Turns:
    """The line of requests for the reactor, by rank. While it is `crowded`, all must wait."""

    def __init__(self, clock: IReactorTime) -> None:
        self.crowded = False
        self._clock = clock
        self._used = 0.0
        self._waiting: list[tuple[Callable[[], float], Deferred[None]]] = []
        self._slice: IDelayedCall | None = None

    def is_free(self, light: bool) -> bool:
        """Whether a request may be handled now. A light one may pass those that wait."""
        return not self.crowded and (light or not self._waiting)

    def note(self, seconds: float) -> None:
        """Records that a request has held the reactor for that long."""
        self._used += seconds
        if self._used > AT_ONCE_SECONDS:
            self.crowded = True
            self._schedule()

    def timers_ran(self) -> None:
        """Starts the count again. The reactor calls this, since a timer would cost far more."""
        self._used = 0

    def wait(self, rank: Callable[[], float]) -> Deferred[None]:
        """Waits for a turn. The lowest `rank` goes first, and is asked afresh for each slice."""
        turn: Deferred[None] = Deferred()
        self._waiting.append((rank, turn))
        self._schedule()
        return turn

    def _schedule(self) -> None:
        self._slice = self._slice or self._clock.callLater(0, self._serve)

    def _serve(self) -> None:
        self.crowded = True  # So that one whose turn it is cannot go on to their next request.
        self._waiting.sort(key=lambda waiter: waiter[0]())
        end = self._clock.seconds() + SLICE_SECONDS
        while self._waiting and self._clock.seconds() <= end:
            _, turn = self._waiting.pop(0)
            if not turn.called:  # Its client has hung up.
                turn.callback(None)
        self.crowded, self._used, self._slice = False, 0, None
        if self._waiting:
            self._schedule()
