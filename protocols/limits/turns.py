"""Shares the reactor between clients' requests, so that a burst of them holds up no tick."""

from collections.abc import Callable

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

# Between two looks at the timers and sockets: for requests as they come, and for each line.
AT_ONCE_SECONDS, SLICE_SECONDS = 0.005, 0.002

_Line = list[tuple[Callable[[], float], Deferred[None]]]


class Turns:
    """
    The lines of requests for the reactor. While it is `crowded`, all must wait. Light moves have a
    line of their own, so neither they nor the other requests can starve the other kind.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self.crowded = False
        self._clock = clock
        self._used = 0.0
        self._light_moves: _Line = []
        self._others: _Line = []
        self._slice: IDelayedCall | None = None

    def is_free(self, light: bool) -> bool:
        """Whether a request may be handled now. A light one may pass those that wait."""
        return not self.crowded and (light or not self._others)

    def note(self, seconds: float) -> None:
        """Records that a request has held the reactor for that long."""
        self._used += seconds
        if self._used > AT_ONCE_SECONDS:
            self.crowded = True
            self._schedule()

    def timers_ran(self) -> None:
        """Starts the count again. The reactor calls this, since a timer would cost far more."""
        self._used = 0

    def sockets_read(self) -> None:
        """Gives light moves a slice before the timers, of which many may be due."""
        if self._light_moves:
            self._serve_line(self._light_moves)

    def wait(self, rank: Callable[[], float], light_move: bool = False) -> Deferred[None]:
        """Waits for a turn. The lowest `rank` goes first, and is asked afresh for each slice."""
        turn: Deferred[None] = Deferred()
        (self._light_moves if light_move else self._others).append((rank, turn))
        self._schedule()
        return turn

    def pass_on(self, answer: object) -> object:
        """
        A callback that holds an answer to a request while it is crowded, since many may come at
        once. It goes to the head of the line, and even when cancelled, for it may grant a lock.
        """
        return self.wait(lambda: -1).addBoth(lambda _: answer) if self.crowded else answer

    def _schedule(self) -> None:
        self._slice = self._slice or self._clock.callLater(0, self._serve)

    def _serve(self) -> None:
        self._serve_line(self._light_moves)
        self._serve_line(self._others)
        self.crowded, self._used, self._slice = False, 0, None
        if self._light_moves or self._others:
            self._schedule()

    def _serve_line(self, line: _Line) -> None:
        self.crowded = True  # So that one whose turn it is cannot go on to their next request.
        line.sort(key=lambda waiter: waiter[0]())
        end = self._clock.seconds() + SLICE_SECONDS
        while line and self._clock.seconds() <= end:
            _, turn = line.pop(0)
            if not turn.called:  # Its client has hung up.
                turn.callback(None)
