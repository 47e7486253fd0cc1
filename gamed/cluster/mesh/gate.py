"""Something to wait for, for a while."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.cluster.mesh.calls import unreachable


class Gate:
    """Whoever waits too long is refused as `unreachable`."""

    def __init__(self, clock: IReactorTime) -> None:
        self.is_open = False
        self._clock = clock
        self._waiting: dict[Deferred[None], IDelayedCall] = {}

    async def wait(self, seconds: float) -> None:
        if not self.is_open:
            turn: Deferred[None] = Deferred()
            self._waiting[turn] = self._clock.callLater(seconds, self._give_up, turn)
            await turn

    def open(self) -> None:
        self.is_open = True
        waiting, self._waiting = self._waiting, {}
        for turn, timer in waiting.items():
            timer.cancel()
            turn.callback(None)

    def _give_up(self, turn: Deferred[None]) -> None:
        del self._waiting[turn]
        turn.errback(unreachable())
