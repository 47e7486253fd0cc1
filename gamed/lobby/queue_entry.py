"""A place in a queue, and what its players are told of the crowd around them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from gamed.accounts.players import Player
from gamed.game import IGame
from gamed.lobby.teams import sizes_of
from protocols.matches import QueueCount

RECOUNT_SECONDS = 2


@dataclass(frozen=True)
class Line:
    """One queue: a game's usual one, or that for one of its `modes`."""

    game: IGame
    mode: str = ""

    @property
    def offered(self) -> bool:
        titles = [mode.title for mode in self.game.modes]
        return bool(self.game.teams) and self.mode in ("", *titles)

    @property
    def options(self) -> Mapping[str, str]:
        return next((mode.options for mode in self.game.modes if mode.title == self.mode), {})


@dataclass(eq=False)
class QueueEntry:
    """
    Those who wait in a queue together. They get no rivals until they are `due`, nor while any is
    `away`, which has the time at which each one's hold runs out.
    """

    line: Line
    players: list[Player]
    points: float
    since: float
    due: float
    bots_offered: bool = False
    away: dict[Player, float] = field(default_factory=dict)
    _count: QueueCount | None = None
    _counted_at: float = -inf

    @property
    def game(self) -> IGame:
        return self.line.game

    @property
    def size(self) -> int:
        return len(self.players)

    def tell_count(self, waiting: int, now: float) -> None:
        """Seldom, so that what a player is sent does not grow with the comings and goings."""
        if now < self._counted_at + RECOUNT_SECONDS:
            return
        sizes = sizes_of(self.game)
        needs = sizes.least_sides * max(sizes.least, self.size)
        count = QueueCount(self.game.name, waiting, needs, [player.name for player in self.away])
        if count != self._count:
            self._count, self._counted_at = count, now
            for player in self.players:
                player.send(count)

    def forget_count(self) -> None:
        self._count, self._counted_at = None, -inf
