from collections.abc import Iterator
from math import dist
from random import Random

from gamed.game import Bot
from protocols.messages import Roster
from protocols.vocabulary import Command

from . import rules
from .messages import Accuse, Phase, View, Walk
from .rules import REACH, STILL, TICKS_PER_SECOND, Spot

SIGHT = 300
WATCHFULNESS = 0.4  # How likely it is to notice a theft in its sight.
CHASE_TICKS = 6 * TICKS_PER_SECOND


class MasqueBot(Bot):
    """It strolls as the guests do, and knows no more than a person would in its seat."""

    def __init__(self, seat: int, random: Random) -> None:
        super().__init__(seat, random)
        self.goal: Spot | None = None
        self.rest_ticks = 0
        self.jewels: list[Spot] = []  # As they lay a tick ago.
        self.suspect = 0
        self.chase_ticks = 0

    def act(self, view: View, roster: Roster) -> Iterator[Command]:
        me = next(player for player in view.players if player.seat == self.seat)
        if view.phase is not Phase.PLAYING or me.guest is None:
            self.jewels, self.chase_ticks = [], 0
            return
        others = {number: (guest.x, guest.y) for number, guest in enumerate(view.guests)}
        here = others.pop(me.guest)
        self._watch(view, here, others)
        if self.chase_ticks and self.suspect in others:
            self.chase_ticks -= 1
            goal = others[self.suspect]
            if _nearest(others, here) == self.suspect and dist(here, goal) <= REACH:
                self.chase_ticks = 0
                yield Accuse()
        else:
            goal = self._stroll(here)
        dx, dy = rules.towards(here, goal)
        yield Walk(left=dx < 0, right=dx > 0, up=dy < 0, down=dy > 0)

    def _watch(self, view: View, here: Spot, others: dict[int, Spot]) -> None:
        """It suspects whoever stood nearest to a jewel that has gone, and may well be wrong."""
        before, self.jewels = self.jewels, [(jewel.x, jewel.y) for jewel in view.jewels]
        for jewel in before:
            stolen = jewel not in self.jewels and rules.GRASP < dist(here, jewel) < SIGHT
            if stolen and self.random.random() < WATCHFULNESS:
                self.suspect, self.chase_ticks = _nearest(others, jewel), CHASE_TICKS

    def _stroll(self, here: Spot) -> Spot:
        if self.rest_ticks:
            self.rest_ticks -= 1
            return here
        if self.goal is None or rules.towards(here, self.goal) == STILL:
            nearest = min(self.jewels, key=lambda jewel: dist(here, jewel))
            self.goal = nearest if self.random.random() < 0.7 else rules.anywhere(self.random)
            self.rest_ticks = self.random.randint(0, rules.LONGEST_REST_TICKS)
        return self.goal


def _nearest(guests: dict[int, Spot], spot: Spot) -> int:
    return min(guests, key=lambda number: dist(guests[number], spot))
