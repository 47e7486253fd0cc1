"""Turns one player's inputs, as they come, into exactly one set of controls a tick."""

from collections import deque

from gamed.games.endgame.rules.step import Controls, Row
from gamed.games.endgame.rules.terms import Key

EARLY_TICKS = 20  # An input for a later tick than this is dropped.
LATE_TICKS = 10  # One that is later than this is acknowledged, and no more.
HELD_TICKS = 10  # The walking keys are let go after this long with no input.

_TAPS = (Key.BOOST | Key.SHOOT).value
_RELEASED: Row = Controls()


class Helm:
    """
    An early input waits for its tick, and a late one is used at once. A boost or a shot counts for
    one tick, with the aim that it came with.
    """

    def __init__(self) -> None:
        self.newest = 0
        self._waiting: deque[tuple[int, Row]] = deque()
        self._held, self._held_since = _RELEASED, 0
        self._given, self._given_at = _RELEASED, 0

    def receive(self, tick: int, controls: Row, next_tick: int) -> None:
        if self.newest < tick <= next_tick + EARLY_TICKS:
            self.newest = tick
            if tick >= next_tick - LATE_TICKS:
                self._waiting.append((tick, controls))

    def at(self, tick: int) -> Row:
        """Asking twice gives the same."""
        if tick != self._given_at:
            tap = self._take_due(tick)
            held = self._held if tick - self._held_since < HELD_TICKS else _RELEASED
            self._given, self._given_at = tap or held, tick
        return self._given

    def _take_due(self, tick: int) -> Row | None:
        """Returns the first of them that boosts or shoots."""
        waiting, tap, tapped = self._waiting, None, 0
        while waiting and waiting[0][0] <= tick:
            stamp, (keys, x, y, z, speed, _) = waiting[0]
            taps = keys & _TAPS
            if tap and taps & ~tapped:
                break  # A tick has one aim, so this waits for the next.
            waiting.popleft()
            self._held, self._held_since = (keys - taps, x, y, z, speed, 0), tick
            if taps and not tap:
                tap, tapped = (keys, x, y, z, speed, tick - stamp), taps
        return tap
