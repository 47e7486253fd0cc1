"""Turns one player's inputs, as they come, into exactly one set of controls a tick."""

from collections import deque

from gamed.games.endgame.rules.step import Controls
from gamed.games.endgame.rules.terms import Key

EARLY_TICKS = 20  # An input for a later tick than this is dropped.
LATE_TICKS = 10  # One that is later than this is acknowledged, and no more.
HELD_TICKS = 10  # The walking keys are let go after this long with no input.

_TAPS = (Key.BOOST | Key.SHOOT).value
_RELEASED = Controls()


class Helm:
    """
    An early input waits for its tick, and a late one is used at once. A boost or a shot counts for
    one tick, with the aim that it came with.
    """

    def __init__(self) -> None:
        self.newest = 0
        self._waiting: deque[tuple[int, Controls]] = deque()
        self._held, self._held_since = _RELEASED, 0
        self._given, self._given_at = _RELEASED, 0

    def receive(self, tick: int, controls: Controls, next_tick: int) -> None:
        if self.newest < tick <= next_tick + EARLY_TICKS:
            self.newest = tick
            if tick >= next_tick - LATE_TICKS:
                self._waiting.append((tick, controls))

    def at(self, tick: int) -> Controls:
        """Asking twice gives the same."""
        if tick != self._given_at:
            tap = self._take_due(tick)
            held = self._held if tick - self._held_since < HELD_TICKS else _RELEASED
            self._given, self._given_at = tap or held, tick
        return self._given

    def _take_due(self, tick: int) -> Controls | None:
        """Returns the first of them that boosts or shoots."""
        tap = None
        while self._waiting and self._waiting[0][0] <= tick:
            stamp, controls = self._waiting[0]
            taps = controls.keys & _TAPS
            if tap and taps & ~tap.keys:
                break  # A tick has one aim, so this waits for the next.
            self._waiting.popleft()
            self._held, self._held_since = Controls(controls.keys - taps, *controls[1:]), tick
            if taps and not tap:
                tap = Controls(*controls[:-1], lag=tick - stamp)
        return tap
