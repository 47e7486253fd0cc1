"""The computer's player."""

from collections.abc import Iterable

from gamed.game import Bot
from protocols.messages import Roster

from .messages import Phase, Steer, View
from .rules import STEPS, ahead

ALERTNESS = 0.4  # How likely it is to steer at a tick. At 1, few people could beat it.


class LivegameBot(Bot):
    """It runs for the nearest coin."""

    def act(self, view: View, roster: Roster) -> Iterable[Steer]:
        if view.phase is not Phase.PLAYING or self.random.random() > ALERTNESS:
            return []
        me = next(player for player in view.players if player.seat == self.seat)

        def cost(direction: int) -> int:
            x, y = ahead((me.at.x, me.at.y), direction)
            return min((abs(coin.x - x) + abs(coin.y - y) for coin in view.coins), default=0)

        return [Steer(min(range(len(STEPS)), key=cost))]
