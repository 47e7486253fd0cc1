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
    do not make the reactor crowded, since waiting for turns would cost more than they do.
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

    @property
    def in_lump(self) -> bool:
        """Whether the last move left its lump unfinished. One turn is good for a whole lump."""
        return self._moves > 0

    def play_at_once(self, payload: bytes) -> bool:
        """Plays a move, unless it must first wait its turn and be checked. Says whether it did."""
        if not self._light or self._turns.crowded:
            return False
        if self._trifling:
            began = self._seconds()
            self._play(payload)
            self._unbooked += self._seconds() - began
            self._moves += 1
            if self._unbooked > LUMP_SECONDS:
                self._book()
        else:
            self.play(payload)
        return True

    def play(self, payload: bytes) -> None:
        self._moves += 1
        self._budget.measure(self._payer, self._add, self._play, (payload,), True)
        sampled = self._moves >= SAMPLED_MOVES and not self._trifling
        if sampled or self._unbooked > LUMP_SECONDS or not self._light:
            self._book()

    def _add(self, payer: Payer, seconds: float) -> None:
        self._unbooked += seconds

    def _book(self) -> None:
        self._budget.charge_moves(self._payer, self._unbooked)
        self._light = self._budget.is_light(self._payer, move=True)
        now, cheap = self._seconds(), self._unbooked < self._moves * TRIFLE_SECONDS
        trifling = cheap and self._light and now > self._booked_at + BURST_SECONDS
        if self._trifling and not trifling:
            self._turns.note(self._unbooked)
        self._trifling = trifling
        self._unbooked, self._moves, self._booked_at = 0.0, 0, now
