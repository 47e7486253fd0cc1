"""Measures one player's moves in a game, which are too many and too cheap to book one by one."""

from collections.abc import Callable
from math import inf

from twisted.internet.interfaces import IReactorTime

from protocols.limits.budget import Budget, Payer

LUMP_SECONDS = 0.000_5
SAMPLED_MOVES = 10  # Measured exactly, to learn whether they are trifles.
TRIFLE_SECONDS = 0.000_05  # Moves that cost less are timed by the clock alone, which is cheaper.
BURST_SECONDS = 0.1  # A lump that is used up sooner is a burst, and no trifle.


class MoveMeter:
    """
    Plays one player's moves by calling `play` with each payload, and books them in lumps. Trifles
    never wait for a turn, since waiting would cost more than they do.
    """

    def __init__(
        self, clock: IReactorTime, budget: Budget, payer: Payer, play: Callable[[bytes], None]
    ) -> None:
        self._seconds = clock.seconds
        self._budget = budget
        self._turns = budget.turns
        self._payer = payer
        self._play = play
        self._light = budget.is_light(payer, move=True)
        self._trifling = False
        self._unbooked, self._moves, self._booked_at = 0.0, 0, -inf

    def play_at_once(self, payload: bytes) -> bool:
        """Plays a move, unless it must first wait its turn and be checked. Says whether it did."""
        if self._trifling:
            began = self._seconds()
            self._play(payload)
            self._unbooked += self._seconds() - began
            self._moves += 1
            if self._unbooked > LUMP_SECONDS:
                self._book()
        elif self._light and not self._turns.crowded:
            self.play(payload)
        else:
            return False
        return True

    def play(self, payload: bytes) -> None:
        self._moves += 1
        self._budget.measure(self._payer, self._add, self._play, (payload,), True)
        if self._moves >= SAMPLED_MOVES or self._unbooked > LUMP_SECONDS or not self._light:
            self._book()

    def _add(self, payer: Payer, seconds: float) -> None:
        self._unbooked += seconds

    def _book(self) -> None:
        if self._trifling:
            self._turns.note(self._unbooked)
        self._budget.charge_moves(self._payer, self._unbooked)
        self._light = self._budget.is_light(self._payer, move=True)
        now, cheap = self._seconds(), self._unbooked < self._moves * TRIFLE_SECONDS
        self._trifling = cheap and self._light and now > self._booked_at + BURST_SECONDS
        self._unbooked, self._moves, self._booked_at = 0.0, 0, now
