"""Has a backup made whenever the folder's newest is old enough."""

from collections.abc import Callable
from pathlib import Path

from twisted.internet import defer
from twisted.internet.defer import CancelledError, Deferred, succeed
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater
from twisted.logger import Logger

from gamed.host import Offload
from gamed.service import datafolder
from gamed.service.backups.folder import BackupFolder
from gamed.service.backups.job import Job
from gamed.service.backups.settings import BackupSettings
from protocols.refusal import Refusal

LOOK_SECONDS = 60  # Also before the first look, so that a daemon that keeps dying makes none.
RETRY_SECONDS = 600
LONGEST_SECONDS = 6 * 3600

_log = Logger()


class BackupSchedule:
    """
    It goes by the folder alone, so a restart changes nothing, and nodes that share a folder make
    one backup between them. `fault` says why the last one failed, if it did.
    """

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        offload: Offload,
        run: Callable[[Job], Deferred[None]],
        settings: BackupSettings,
        data: Path,
        cluster: str | None,
    ) -> None:
        self.fault: str | None = None
        self._clock = clock
        self._wall = wall
        self._offload = offload
        self._run = run
        self._settings = settings
        self._data = data
        self._cluster = cluster
        self._running: Deferred[None] = succeed(None)

    def start(self) -> None:
        self._running = Deferred.fromCoroutine(self._keep())
        self._running.addErrback(lambda failure: failure.trap(CancelledError))

    def stop(self) -> None:
        """A backup that is under way is given up, and the next start makes it again."""
        self._running.cancel()

    async def _keep(self) -> None:
        while True:
            await deferLater(self._clock, RETRY_SECONDS if self.fault else LOOK_SECONDS)
            try:
                await self._back_up_if_due()
                self.fault = None
            except defer.TimeoutError:
                self._failed(f"it took more than {LONGEST_SECONDS // 3600} hours")
            except (Refusal, OSError) as error:
                self._failed(str(error))
            except CancelledError:
                raise
            except Exception as error:
                self._failed(repr(error))

    async def _back_up_if_due(self) -> None:
        folder = BackupFolder(self._settings, now := self._wall())
        if await self._offload(folder.is_due):
            job = Job(settings=self._settings, data=self._data, cluster=self._cluster, now=now)
            await self._run(job).addTimeout(LONGEST_SECONDS, self._clock)
        if await self._offload(self._note_newest, folder):
            _log.info("There is a new backup in {folder}", folder=str(folder.path))

    def _note_newest(self, folder: BackupFolder) -> bool:
        newest, noted = folder.newest(), datafolder.last_backup(self._data)
        if is_new := newest > noted or folder.is_future(noted):
            datafolder.note_backup(self._data, newest)
        return is_new

    def _failed(self, cause: str) -> None:
        _log.error("The scheduled backup failed: {cause}", cause=cause)
        self.fault = cause
