"""Turns one player's inputs, as they come, into exactly one set of controls a tick."""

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

    __slots__ = ("_given", "_given_at", "_latest", "_latest_at", "_waiting", "newest")

    def __init__(self) -> None:
        self.newest = 0
        self._waiting: list[tuple[int, Row]] = []
        self._latest, self._latest_at = _RELEASED, 0
        self._given, self._given_at = _RELEASED, 0

    def receive(self, tick: int, controls: Row, next_tick: int) -> None:
        if self.newest < tick <= next_tick + EARLY_TICKS:
            self.newest = tick
            if tick >= next_tick - LATE_TICKS:
                self._waiting.append((tick, controls))

    def at(self, tick: int) -> Row:
        """Asking twice gives the same."""
        if tick != self._given_at:
            self._given, self._given_at = self._take_due(tick) or self._held(tick), tick
        return self._given

    def _take_due(self, tick: int) -> Row | None:
        """Returns the first of them that boosts or shoots."""
        waiting, tap = self._waiting, None
        while waiting and waiting[0][0] <= tick:
            stamp, controls = waiting[0]
            taps = controls[0] & _TAPS
            if tap and taps & ~tap[0]:
                break  # A tick has one aim, so this waits for the next.
            del waiting[0]
            self._latest, self._latest_at = controls, tick
            if taps and not tap:
                tap = controls if stamp == tick else (*controls[:5], tick - stamp)
        return tap

    def _held(self, tick: int) -> Row:
        keys, x, y, z, speed, _ = self._latest if tick - self._latest_at < HELD_TICKS else _RELEASED
        return keys & ~_TAPS, x, y, z, speed, 0
