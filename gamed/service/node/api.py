"""A node's HTTP API. What is not about the node itself is the coordinator's to answer."""

from collections.abc import Callable
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred
from zope.interface import implementer

from gamed.admin.console import Console
from gamed.admin.metrics import Metrics
from gamed.cluster.edge.client import PATIENCE_SECONDS
from gamed.host import Json
from gamed.service.api import Api
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.catalogue import Catalogue
from gamed.service.history import History
from gamed.service.node.documents import CachedTournaments, Documents, Replays
from gamed.service.node.metrics import NodeMetrics
from gamed.service.node.run import Run
from gamed.sessions.uploads import file_queue, too_many_files
from gamed.tournaments.api import TournamentApi
from protocols.limits.rates import Quota
from protocols.limits.shield import shielded
from protocols.refusal import Refusal
from web.interfaces import IApi


def check_in_cluster(run: Run) -> None:
    if not (run.on_bus and run.mesh.lease.run) or run.stopped:
        raise Refusal("stopping", "This node is not in its cluster just now.")


class Forwarded:
    """Stands in for one of the coordinator's services. A call waits a while for a coordinator."""

    def __init__(self, kind: type, current: Callable[[], Run]) -> None:
        self._kind = kind
        self._current = current

    def __getattr__(self, name: str) -> Callable[..., Deferred[Any]]:
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(self._call, name)

    def _call(self, name: str, *args: object) -> Deferred[Any]:
        budget = self._current().around.budget
        return Deferred.fromCoroutine(budget.follow(budget.payer, self._ask(name, args)))

    async def _ask(self, name: str, args: tuple[object, ...]) -> Any:
        check_in_cluster(run := self._current())
        await run.edge.served.wait(PATIENCE_SECONDS)
        return await run.mesh.calls.ask(run.mesh.following.run, 0, self._kind, name, *args)


@implementer(IApi)
class NodeApi:
    """`current` gives the node's run."""

    def __init__(self, around: Surroundings, catalogue: Catalogue, current: Callable[[], Run]):
        self.catalogue = catalogue
        forwarded: Callable[[type], Any] = partial(Forwarded, current=current)
        self.history = forwarded(History)
        self.history.replay_part = forwarded(Replays).part
        self.tournaments = CachedTournaments(forwarded(TournamentApi), forwarded(Documents))
        self.console = forwarded(Console)
        self._site = site = forwarded(Api)
        self.rooms, self.room_state = site.rooms, site.room_state
        self.download, self.export = site.download, site.export
        self.admits_probe = site.admits_probe
        self._current = current
        self._limits = limits = around.limits
        self._uploads = Quota(around.clock, lambda: limits.uploads_per_minute)
        self._files = file_queue(around.clock)

    def health(self) -> Json:
        run = self._current()
        ready, lobby = run.status.ready and run.on_bus, run.edge.served.is_open
        return run.status.health() | {"ready": ready, "lobby": lobby}

    def check_serving(self) -> None:
        check_in_cluster(run := self._current())
        if run.leaving:
            raise Refusal("stopping", "This node is stopping.")

    def metrics(self) -> bytes:
        run = self._current()
        return Metrics(run.status, self.catalogue.game_names(), NodeMetrics(run)).text()

    def admit_upload(self, token: str) -> int:
        """It cannot wait for the coordinator, who checks the token once the file is whole."""
        check_in_cluster(run := self._current())
        run.tokens.check(token)
        if not self._uploads.take(token):  # Not its player, who may have a newer one.
            raise too_many_files()
        return self._limits.upload_bytes

    async def upload(self, token: str, room: int, name: str, content: bytes) -> None:
        """The file crosses only if the login still stands, and the whole site's quota allows."""
        await self._site.admit_upload(token)
        budget = self._current().around.budget

        async def send() -> None:
            async with self._files.turn(budget.payer):  # Many at once would overflow the bus.
                await self._site.upload(token, room, name, content)

        # A sender who hangs up must not end the turn while the file is still crossing.
        await shielded(budget.follow(budget.payer, send()))
