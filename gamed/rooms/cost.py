"""What a room costs by itself, in its ticks, bots, deadlines and checkpoints, and who pays."""

from collections.abc import Awaitable, Callable
from math import inf
from typing import Any, TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IReactorTime

from protocols.limits.budget import LIGHT_USAGE, NOBODY, Budget, Payer

_SAVED_SECONDS = 5  # Of the viewers' share, to even out a room's rare dear moments.

T = TypeVar("T")


class RoomCost:
    """
    One room's cost. Each viewer covers as much as a light player may ask for, which is more than
    ordinary play costs. The rest, and all that bots cost, is charged to the `payer`. For an
    operator's room that is `NOBODY`. A `fixed` payer pays from wherever they are.
    """

    def __init__(
        self, clock: IReactorTime, budget: Budget, payer: Payer, fixed: bool = False
    ) -> None:
        self.payer = payer
        self._fixed = fixed
        self.total = 0.0
        self._seconds = clock.seconds
        self._budget = budget
        self._rate = 0.0
        self._covered, self._covered_at = 0.0, clock.seconds()
        self._dear_until = 0.0  # When its viewers would have covered what the payer had to.

    def viewers_changed(self, viewers: list[Payer]) -> None:
        """If the payer has gone, whoever has been there longest pays."""
        self._cover()
        self._rate = len(viewers) * LIGHT_USAGE
        if self.payer is not NOBODY and viewers and not self._fixed:
            self.payer = next((v for v in viewers if v.player == self.payer.player), viewers[0])

    @property
    def affords_ticks(self) -> bool:
        return self._seconds() >= self._dear_until or self._budget.affords_ticks(self.payer)

    @property
    def affords_bots(self) -> bool:
        return self._budget.affords_bots(self.payer)

    def call(self, work: Callable[..., T], *args: Any) -> T:
        return self._budget.measure(self.payer, self.charge, work, args)

    def call_in_turn(self, work: Callable[..., T], *args: Any) -> T:
        """The same for work that counts towards a crowded reactor, as a request does."""
        return self._budget.measure(self.payer, self.charge, work, args, True)

    def call_bots(self, play: Callable[[], None]) -> None:
        self._budget.measure(self.payer, self._charge_bots, play, ())

    def follow(self, work: Awaitable[T]) -> Deferred[T]:
        return Deferred.fromCoroutine(self._budget.follow(self.payer, work, self.charge))

    def charge(self, payer: Payer, seconds: float) -> None:
        self.total += seconds
        self._covered -= seconds
        if self._covered < 0 and (short := -self._cover()) > 0:
            self._covered, now = 0.0, self._covered_at
            wait = short / self._rate if self._rate else inf
            self._dear_until = min(max(self._dear_until, now) + wait, now + _SAVED_SECONDS)
            self._budget.charge_ticks(payer, short)

    def _charge_bots(self, payer: Payer, seconds: float) -> None:
        self.total += seconds
        self._budget.charge_bots(payer, seconds)

    def _cover(self) -> float:
        now = self._seconds()
        earned = (now - self._covered_at) * self._rate
        self._covered = min(self._covered + earned, self._rate * _SAVED_SECONDS)
        self._covered_at = now
        return self._covered
