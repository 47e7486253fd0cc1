"""Notices when the whole process has stood still, so that clients are not blamed for it."""

from twisted.internet.interfaces import IReactorTime

BEAT_SECONDS = 1
_CATCHING_UP_SECONDS = 2


class Stalls:
    """A detector of stalls. It knows of none until `beat` is called, every `BEAT_SECONDS`."""

    def __init__(self, clock: IReactorTime) -> None:
        self._clock = clock
        self._beat_at: float | None = None
        self._latest = (0.0, 0.0)

    def beat(self) -> None:
        now = self._clock.seconds()
        if self._beat_at is not None and now - self._beat_at > 2 * BEAT_SECONDS:
            self._latest = self._beat_at, now
        self._beat_at = now

    def recent(self) -> tuple[float, float] | None:
        """When a stall began and ended, if what was sent during it may still be unread."""
        if self._beat_at is None:
            return None
        self.beat()  # Sockets may be read before the timer fires.
        return self._latest if self._beat_at - self._latest[1] < _CATCHING_UP_SECONDS else None
