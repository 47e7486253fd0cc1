"""A seat's inputs: commands that come at every tick, and wait for the next as they came."""

from typing import Any, Final, final

MOST_WAITING: Final = 256  # Past this, as when a room misses its ticks, the oldest are dropped.


@final
class Inputs:
    """The inputs that wait for one seat's next tick. Each is a payload of that type and size."""

    def __init__(self, type: int, size: int) -> None:
        self.type = type
        self.size = size
        self._waiting: list[bytes] = []

    def add(self, payload: bytes) -> None:
        if len(self._waiting) == MOST_WAITING:
            self._waiting.pop(0)
        self._waiting.append(payload)

    def take(self) -> list[bytes]:
        """Gives all that have come since the last call, in order."""
        taken, self._waiting = self._waiting, []
        return taken


@final
class Shortcut:
    """A connection's straight way to its seat's `Inputs`, while its visit is one of `visits`."""

    def __init__(self, inputs: Inputs, visit: int, visits: dict[int, Any]) -> None:
        self.size = inputs.size
        self._inputs = inputs
        self._visit = visit
        self._visits = visits

    def takes(self, payload: bytes) -> bool:
        """Any other message must go the long way."""
        fits = len(payload) == self.size and payload[0] << 8 | payload[1] == self._inputs.type
        return fits and self._visit in self._visits

    def carry(self, payload: bytes) -> None:
        self._inputs.add(payload)
