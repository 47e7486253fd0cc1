"""A process that is one node of a cluster, without its sockets."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.task import deferLater
from twisted.logger import Logger

from gamed.admin.control import Control
from gamed.admin.service_commands import Process
from gamed.cluster.files import SharedFiles
from gamed.cluster.mesh.lease import BEAT_SECONDS
from gamed.game import IGame
from gamed.persistence import unsaved
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.catalogue import Catalogue
from gamed.service.node.api import NodeApi
from gamed.service.node.commands import NodeControl
from gamed.service.node.run import Run, Ties
from gamed.service.site import offered
from gamed.sessions.session import Session
from protocols.refusal import Refusal
from protocols.transport.connection import Connection, Gateway
from storage import nodes
from storage.database import Unavailable
from storage.nodes import Fenced

LAST_RUN = "unsaved.run"  # The file that says whose the unsaved writes are.

_log = Logger()


class Node:
    """What outlasts its runs. When one is ousted, it joins again as another."""

    stop_seconds = 25

    def __init__(self, around: Surroundings, installed: Mapping[str, IGame], ties: Ties) -> None:
        clock, settings = around.clock, around.settings
        self.games = offered(around, installed)
        self._files = SharedFiles(clock, around.database, around.offload, settings.data, installed)
        self._around = around = replace(around, share=self._files.share)
        self._ties = ties
        self.gateway = Gateway(clock, around.limits, settings.access, around.budget, self._session)
        self._new_run = partial(Run, around, installed, ties, self.gateway)
        self.run = self._new_run()
        self.catalogue = Catalogue(
            settings,
            self.run.host.rooms.runtimes,
            lambda game: self.run.host.standing_options(game),
        )
        self.api = NodeApi(around, self.catalogue, lambda: self.run)
        self._changing = DeferredLock()
        self._stopping = False

    async def start(self) -> None:
        async with self._changing:
            await self._ties.bus.start()
            await self._apply_unsaved()
            await self._files.start()
            await self._join()
        while not (self.run.status.ready or self._stopping):
            await deferLater(self._around.clock, BEAT_SECONDS / 10)

    async def stop(self) -> None:
        self._stopping = True
        async with self._changing:
            if self.run.mesh.lease.run and not self.run.leaving:
                await self.run.hand_over()
            if not self.run.stopped:
                await self.run.stop()
        self._files.stop()
        self._ties.bus.stop()
        await self._around.database.close()

    def control(self, process: Process) -> Control:
        return Control(NodeControl(self._ties.name, process, lambda: self.run))

    def beat(self) -> None:
        if self.run.coordinator:
            self.run.coordinator.beat()

    def set_aside_unsaved(self) -> None:
        (self._around.settings.data / LAST_RUN).write_text(str(self.run.mesh.lease.run))
        unsaved.set_aside(self._around.unsaved, *self.run.queues)

    def _session(self, connection: Connection) -> Session:
        return Session(self.run.services, connection)

    async def _join(self) -> None:
        self.run.ousted.addCallback(lambda _: Deferred.fromCoroutine(self._join_again()))
        await self.run.start()

    async def _join_again(self) -> None:
        told = ""
        async with self._changing:
            while not self._stopping:
                await self.run.stop()
                while not (self._ties.bus.connected or self._stopping):
                    await deferLater(self._around.clock, BEAT_SECONDS)
                if self._stopping:
                    return
                self.run = self._new_run()
                try:
                    await self._join()
                    return
                except (Refusal, Unavailable) as error:
                    if told != (told := str(error)):
                        _log.error("This node cannot join yet: {cause}", cause=told)
                await deferLater(self._around.clock, BEAT_SECONDS)

    async def _apply_unsaved(self) -> None:
        """They count only if their run still stands, for else others have gone on without them."""
        file, note = self._around.unsaved, self._around.settings.data / LAST_RUN
        if note.exists():
            database = self._ties.connect(partial(nodes.check, run=int(note.read_text() or 0)))
            try:
                await unsaved.apply(database, file)
            except Fenced:
                _log.warn(
                    "The writes that waited at the last stop are out of date, and are dropped"
                )
                file.clear()
            finally:
                await database.close()
            note.unlink()
