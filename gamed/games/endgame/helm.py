"""Turns one player's inputs, as they come, into exactly one set of controls a tick."""

from typing import Any, Final, final

from librt.strings import read_i16_be, read_i32_be

from gamed.games.endgame.rules.pilots import BOOST, SHOOT
from gamed.games.endgame.rules.step import Controls
from protocols.inputs import Inputs

EARLY_TICKS: Final = 20  # An input for a later tick than this is dropped.
LATE_TICKS: Final = 10  # One that is later than this is acknowledged, and no more.
HELD_TICKS: Final = 10  # The walking keys are let go after this long with no input.

_TAPS: Final = BOOST | SHOOT


@final
class Helm:
    """
    An early input waits for its tick, and a late one is used at once. A boost or a shot counts for
    one tick, with the aim that it came with. `inputs` are `Steer`s, and None is for an empty seat.
    """

    def __init__(self, inputs: Inputs | None) -> None:
        self.newest = 0
        self._inputs = inputs
        self._waiting: list[bytes] = []
        self._latest = Controls()
        self._latest_at = 0

    def at(self, tick: int) -> Controls:
        """Call it once for each tick."""
        if self._inputs is not None:
            for steer in self._inputs.take():
                self._receive(steer, tick)
        return self._take_due(tick) or self._held(tick)

    def dump(self) -> list[Any]:
        latest = self._latest
        held = [latest.keys, list(latest.aim), latest.speed]
        return [self.newest, self._latest_at, held, [steer.hex() for steer in self._waiting]]

    def load(self, dump: list[Any]) -> None:
        self.newest, self._latest_at, held, waiting = dump
        keys, aim, speed = held
        self._latest = Controls(keys, (float(aim[0]), float(aim[1]), float(aim[2])), speed)
        self._waiting = [bytes.fromhex(steer) for steer in waiting]

    def _receive(self, steer: bytes, tick: int) -> None:
        if self.newest < (stamp := _stamp(steer)) <= tick + EARLY_TICKS:
            self.newest = stamp
            if stamp >= tick - LATE_TICKS:
                self._waiting.append(steer)

    def _take_due(self, tick: int) -> Controls | None:
        """Returns the first of them that boosts or shoots."""
        waiting = self._waiting
        tap: Controls | None = None
        while waiting and _stamp(waiting[0]) <= tick:
            controls = _controls(waiting[0], tick)
            taps = controls.keys & _TAPS
            if tap is not None and taps & ~tap.keys:
                break  # A tick has one aim, so this waits for the next.
            waiting.pop(0)
            self._latest, self._latest_at = controls, tick
            if taps and tap is None:
                tap = controls
        return tap

    def _held(self, tick: int) -> Controls:
        if tick - self._latest_at >= HELD_TICKS:
            return Controls()
        return Controls(self._latest.keys & ~_TAPS, self._latest.aim, self._latest.speed)


def controls_at(tick: int, helms: list[Helm]) -> list[Controls]:
    return [helm.at(tick) for helm in helms]


def _stamp(steer: bytes) -> int:
    """One of 2³¹ or more is negative, and so dropped, as any so early would be."""
    return int(read_i32_be(steer, 2))


def _controls(steer: bytes, tick: int) -> Controls:
    x, y, z = int(read_i16_be(steer, 7)), int(read_i16_be(steer, 9)), int(read_i16_be(steer, 11))
    return Controls(steer[6], (float(x), float(y), float(z)), steer[13], tick - _stamp(steer))
