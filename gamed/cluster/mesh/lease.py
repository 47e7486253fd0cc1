"""A node's place in the cluster: taking it, keeping it, and learning of the others."""

from collections.abc import Callable
from contextlib import suppress

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.internet.task import deferLater
from twisted.logger import Logger

from protocols.refusal import Refusal
from storage import nodes
from storage.database import Database, DatabaseClosed, Unavailable
from storage.nodes import LEASE_SECONDS, Admitted, Fenced, Holder, Node, Report, Roster

BEAT_SECONDS = 0.5

_log = Logger()


class Lease:
    """
    One run's lease. `renewed` hear of each roster, and `lost` fires if others have ended the run.
    Its database does nothing else, so that no other work can make it late.
    """

    def __init__(self, clock: IReactorTime, database: Database, report: Callable[[], Report]):
        self.run = 0
        self.roster = Roster({}, 0, {})
        self.renewed: list[Callable[[Roster], None]] = []
        self.lost: Deferred[None] = Deferred()
        self._clock = clock
        self._database = database
        self._report = report
        self._beat: IDelayedCall | None = None
        self._hurried = self._stopped = False
        self._renewed_at = clock.seconds()

    @property
    def age(self) -> float:
        """The seconds since it was last renewed."""
        return self._clock.seconds() - self._renewed_at

    @property
    def others(self) -> list[Node]:
        """Those that are not leaving."""
        return [n for n in self.roster.nodes.values() if n.run != self.run and not n.leaving]

    async def join(self, name: str, version: str, games: list[str]) -> Admitted:
        """If a run has that name, it watches for a whole lease to see whether that is alive."""
        outcome = await self._database.run_next(nodes.join, name, version, games, None)
        if isinstance(holder := outcome, Holder):
            for _ in range(round(LEASE_SECONDS / BEAT_SECONDS)):
                await deferLater(self._clock, BEAT_SECONDS)
                if await self._database.run_next(nodes.holder, name) != holder:
                    break
            outcome = await self._database.run_next(nodes.join, name, version, games, holder)
        if isinstance(outcome, Holder):
            raise Refusal("node", f"a node called {name} is already running")
        self.run = outcome.run
        return outcome

    def start(self) -> None:
        Deferred.fromCoroutine(self._renew())

    def hurry(self) -> None:
        """Something has changed that the roster will show."""
        if self._beat and self._beat.active():
            self._beat.reset(0)
        else:
            self._hurried = True

    def lose(self) -> None:
        if not self._stopped:
            self.stop()
            self.lost.callback(None)

    def stop(self) -> None:
        self._stopped = True
        if self._beat and self._beat.active():
            self._beat.cancel()

    async def begin_leaving(self) -> None:
        await self._database.run_next(nodes.begin_leaving, self.run)

    async def leave(self) -> None:
        """If the database is away, the lease runs out instead."""
        self.stop()
        with suppress(Unavailable):
            await self._database.run_next(nodes.leave, self.run)

    async def _renew(self) -> None:
        self._hurried = False
        try:
            roster = await self._database.run_next(nodes.renew, self.run, self._report())
        except Fenced:
            self.lose()
        except (Unavailable, DatabaseClosed):
            pass
        except Exception:
            _log.failure("The lease could not be renewed")
        else:
            self.roster, self._renewed_at = roster, self._clock.seconds()
            for listener in self.renewed:
                with _log.failuresHandled("A roster could not be followed"):
                    if not self._stopped:
                        listener(roster)
        if not self._stopped:
            self._beat = self._clock.callLater(0 if self._hurried else BEAT_SECONDS, self.start)
