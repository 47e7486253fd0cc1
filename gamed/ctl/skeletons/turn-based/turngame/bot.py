"""The computer's player."""

from collections.abc import Iterable

from gamed.game import Bot
from protocols.messages import Roster

from .messages import Mark, Phase, View
from .rules import free_squares, marked, winning_squares


class TurngameBot(Bot):
    """It wins if it can, blocks if it must, and otherwise plays anywhere."""

    def act(self, view: View, roster: Roster) -> Iterable[Mark]:
        if view.phase is not Phase.PLAYING or view.seats[view.turn] != self.seat:
            return []
        free = free_squares(view.board)
        for side in (view.turn, 1 - view.turn):
            for square in free:
                if winning_squares(marked(view.board, square, side)):
                    return [Mark(square)]
        return [Mark(self.random.choice(free))]
