"""Chooses the match that a screen shows."""

from collections.abc import Mapping
from typing import Generic, TypeVar

DWELL_SECONDS = 20  # On one match, however lively another is.
RESULT_SECONDS = 7  # On one that has ended.
MARGIN = 1.5  # How much livelier another must be.

T = TypeVar("T")


class Chooser(Generic[T]):
    """Follows the liveliest match, without flitting between them."""

    def __init__(self) -> None:
        self.chosen: T | None = None
        self._since = self._seen_at = 0.0

    def choose(self, liveliness: Mapping[T, float], now: float) -> T | None:
        """`liveliness` has the matches under way, with the one to prefer first if all are level."""
        chosen, best = self.chosen, max(liveliness, key=liveliness.__getitem__, default=None)
        if chosen is not None and best is not None and chosen in liveliness:
            self._seen_at = now
            outdone = liveliness[best] > MARGIN * liveliness[chosen] + 0.5
            stays = not outdone or now < self._since + DWELL_SECONDS
        else:
            stays = chosen is not None and now < self._seen_at + RESULT_SECONDS
        if not stays:
            self.chosen, self._since, self._seen_at = best, now, now
        return self.chosen
