"""Turns one player's inputs, as they come, into exactly one set of controls a tick."""

from gamed.games.endgame.rules.step import Controls
from gamed.games.endgame.rules.terms import Key

EARLY_TICKS = 20  # An input for a later tick than this is dropped.
HELD_TICKS = 10  # Keys are let go after this long with no input.

_TAPS = (Key.BOOST | Key.SHOOT).value
_RELEASED = Controls()


class Helm:
    """An early input waits for its tick. A late one is used at once, and knows how late it is."""

    def __init__(self) -> None:
        self.newest = 0
        self._waiting: dict[int, Controls] = {}
        self._held = _RELEASED
        self._held_since = 0

    def receive(self, tick: int, controls: Controls, next_tick: int) -> None:
        if not self.newest <= tick <= next_tick + EARLY_TICKS:
            return
        self.newest, due = tick, max(tick, next_tick)
        keys = controls.keys | self._waiting.get(due, _RELEASED).keys & _TAPS
        self._waiting[due] = Controls(keys, *controls[1:-1], lag=due - tick)

    def at(self, tick: int) -> Controls:
        """Asking twice gives the same."""
        if tick in self._waiting:
            self._held, self._held_since = self._waiting.pop(tick), tick
        return self._held if tick - self._held_since < HELD_TICKS else _RELEASED
