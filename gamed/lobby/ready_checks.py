"""Asks the players of a match that is about to begin whether they are there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.players import Player
from protocols.matches import ReadyCheck, ReadyCheckOver
from protocols.refusal import Refusal


@dataclass(eq=False)
class _Check:
    game: str
    players: Sequence[Player]
    awaited: list[Player]
    then: Callable[[Sequence[Player]], None]
    timer: IDelayedCall


class ReadyChecks:
    """
    The checks under way. Only those whose connection has asked for checks are `willing` to answer
    one, and the rest are taken to be ready. A check names nobody, so it gives no rival away.
    """

    def __init__(self, clock: IReactorTime) -> None:
        self.willing: set[Player] = set()
        self._clock = clock
        self._of: dict[Player, _Check] = {}

    def __contains__(self, player: Player) -> bool:
        return player in self._of

    def begin(
        self,
        game: str,
        players: Sequence[Player],
        seconds: float,
        then: Callable[[Sequence[Player]], None],
    ) -> None:
        """`then` is given those who failed it, or nobody. It may be called at once."""
        if not (awaited := [player for player in players if player in self.willing]):
            then([])
            return
        timer = self._clock.callLater(seconds, self.fail, awaited)
        check = _Check(game, players, awaited, then, timer)
        self._of.update(dict.fromkeys(players, check))
        self._announce(check)

    def answer(self, player: Player, ready: bool) -> None:
        if (check := self._of.get(player)) is None:
            raise Refusal("out_of_turn", "No match is waiting for your answer.")
        if not ready:
            self._end(check, [player])
        elif check.awaited == [player]:
            self._end(check, [])
        elif player in check.awaited:
            check.awaited.remove(player)
            self._announce(check)

    def fail(self, players: Sequence[Player]) -> None:
        """Ends any check that they are in, as their doing."""
        for player in players:
            if check := self._of.get(player):
                self._end(check, [one for one in players if one in check.players])

    def _end(self, check: _Check, failed: Sequence[Player]) -> None:
        if check.timer.active():
            check.timer.cancel()
        for player in check.players:
            del self._of[player]
            if player in self.willing:
                player.send(ReadyCheckOver())
        check.then(failed)

    def _announce(self, check: _Check) -> None:
        seconds = max(0, ceil(round(check.timer.getTime() - self._clock.seconds(), 3)))
        counts = len(check.players), len(check.players) - len(check.awaited)
        for player in self.willing.intersection(check.players):
            player.send(ReadyCheck(check.game, seconds, *counts, player not in check.awaited))
