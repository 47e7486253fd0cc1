"""How far quick play goes to keep players from those whom they block."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Protocol

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player
from gamed.limits import Limits
from storage.players import DAY_SECONDS


class Waiters(Protocol):
    """Those who wait together."""

    @property
    def players(self) -> Sequence[Player]: ...

    @property
    def since(self) -> float: ...


class Avoidance:
    """
    Spares each player a few of those whom they block: the first whom the queue would have matched
    them with. Each takes up a place for a day from when they were last avoided, even if they are
    unblocked, so that no changing of blocks lets a player pick their rivals.
    """

    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        self._clock = clock
        self._limits = limits
        # When each player last avoided whom. Whoever did so longest ago is first.
        self._avoided: OrderedDict[int, dict[int, float]] = OrderedDict()

    def keeps_apart(self, one: Waiters, other: Waiters) -> bool:
        """Ask only about those who would otherwise meet, since a yes uses up a place."""
        if self._clock.seconds() - max(one.since, other.since) >= self._limits.avoid_seconds:
            return False
        return any(
            self._avoids(a, b) or self._avoids(b, a) for a in one.players for b in other.players
        )

    def _avoids(self, player: Player, other: Player) -> bool:
        if other.id not in player.blocked:
            return False
        now, everyone = self._clock.seconds(), self._avoided
        while everyone and max(next(iter(everyone.values())).values()) <= now - DAY_SECONDS:
            everyone.popitem(last=False)
        own = {one: at for one, at in everyone.get(player.id, {}).items() if at > now - DAY_SECONDS}
        own[other.id] = now
        if len(own) > self._limits.avoided_per_day:
            return False
        everyone[player.id] = own
        everyone.move_to_end(player.id)
        return True
