"""Keeps the files of a node's data folder the same as those of every other node."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from gamed.cluster.folder import Folder, cause_of
from gamed.cluster.folder_watch import FolderWatch, Sight
from gamed.game import IGame
from gamed.host import Offload
from gamed.persistence.health import cannot_save
from storage import files
from storage.database import Database, DatabaseClosed, Unavailable
from storage.files import GONE, MOST_BYTES, MOST_FILES

LOOK_SECONDS = 1
RETRY_LOOKS = 30  # Before a file that could not be sent or written is tried again.
FEW = 5  # A folder that loses all of more files than this at once was emptied by mistake.
NAMED = 10  # Of the problems that one look finds, so many are logged.

_OUTAGES = Unavailable, DatabaseClosed  # The next look takes up what was left.
_FULL = f"the nodes may share only {MOST_FILES} files, of {MOST_BYTES} bytes in all"

_log = Logger()


class SharedFiles:
    """
    Mirrors the shared files between the database and this node's folder.

    Each path has three digests: that of the copy here, that of the stored file, and the one on
    which the two last agreed. The side that has changed since is copied to the other. If both
    have, the database wins, and so the node that reached it first.
    """

    def __init__(
        self,
        clock: IReactorTime,
        database: Database,
        offload: Offload,
        folder: Path,
        games: Mapping[str, IGame],
    ) -> None:
        self._database = database
        self._offload = offload
        self._folder = Folder(folder, games)
        self._watch = FolderWatch(self._folder)
        self._sight = Sight()
        self._stored: dict[str, str] = {}
        self._agreed: dict[str, str] = {}
        self._remembered: dict[str, str] = {}
        self._serial = self._looks = 0
        self._calm = self._stopped = False
        self._stuck: dict[str, str] = {}
        self._logged: dict[str, str] = {}
        self._lock = DeferredLock()
        self._loop = LoopingCall(lambda: Deferred.fromCoroutine(self._look()))
        self._loop.clock = clock

    async def start(self) -> None:
        """Brings the folder up to date. It may fail with `Unavailable`, and can be called again."""
        async with self._lock:
            self._stopped = self._calm = False
            self._serial, self._stored = 0, {}
            self._remembered = await self._offload(self._folder.recall)
            self._agreed = dict(self._remembered)
            self._sight = await self._offload(self._watch.look)
            await self._mirror()
            await self._mirror()  # For what another node sent just before this one did.
        if not (self._stopped or self._loop.running):
            self._loop.start(LOOK_SECONDS, now=False)

    def stop(self) -> None:
        self._stopped = True
        if self._loop.running:
            self._loop.stop()

    async def share(self, file: Path) -> None:
        """`Host.share`. A file that is agreed on already needs no database."""
        path = file.relative_to(self._folder.root).as_posix()
        if not self._folder.shares(path):
            return
        with suppress(OSError, *_OUTAGES):
            if (digest := await self._digest(path)) and digest == self._agreed.get(path):
                return
            async with self._lock:
                for _ in ("to send it", "to learn who won"):
                    await self._hear()
                    await self._reconcile({path: await self._digest(path)})
                self._calm = False
                if await self._digest(path) == self._agreed.get(path, GONE):
                    return
        raise cannot_save()

    async def _digest(self, path: str) -> str:
        return (await self._offload(self._folder.read, path)).digest

    async def _look(self) -> None:
        self._looks += 1
        if self._stuck and not self._looks % RETRY_LOOKS:
            self._stuck, self._calm = {}, False
        async with self._lock:
            try:
                await self._mirror()
            except _OUTAGES:
                pass
            except Exception:
                _log.failure("Could not share files")

    async def _mirror(self) -> None:
        await self._hear()
        before, self._sight = self._sight, await self._offload(self._watch.look)
        if self._calm and self._sight is before:
            return
        self._calm = False
        await self._reconcile(self._settled(before, self._sight))
        self._calm = self._sight is before
        self._log_problems(self._sight.problems | self._stuck)

    async def _hear(self) -> None:
        latest, changes = await self._database.run(files.changes, self._serial)
        if latest < self._serial or len(self._stored) > 2 * MOST_FILES:
            # The database has been put back, or has forgotten many removals.
            latest, changes = await self._database.run(files.changes, 0)
            self._stored, self._calm = {}, False
        self._serial = latest
        for path, digest in changes.items():
            if self._folder.shares(path):
                self._stored[path], self._calm = digest, False
                self._stuck.pop(path, None)

    def _settled(self, before: Sight, now: Sight) -> dict[str, str]:
        """
        The digests here of the paths that may need work. What differs from the last look waits for
        the next, since a copy, or the removal of a whole folder, may be under way.
        """
        here, agreed, stored = now.digests, self._agreed, self._stored
        shrinking = not before.digests.keys() <= here.keys()
        differing = (here.items() ^ agreed.items()) | (stored.items() ^ agreed.items())
        settled = {}
        for path in {path for path, _ in differing}:
            digest = here.get(path, GONE)
            if digest == agreed.get(path) == stored.get(path) or path in self._stuck:
                continue
            changing = digest != before.digests.get(path, GONE)
            if changing or (shrinking and agreed.get(path) and not digest):
                continue
            if self._folder.shares(path) and not (now.problems and now.hides(path)):
                settled[path] = digest
        self._doubt([p for p, digest in settled.items() if agreed.get(p) and not digest], now)
        return settled

    def _doubt(self, missing: list[str], sight: Sight) -> None:
        """Treats the files of a folder that is gone, or was emptied, as ones yet to be fetched."""
        counts = Counter(map(_top, missing))
        filled = {*map(_top, sight.digests)} if missing else set()
        for folder, count in counts.items():
            if folder not in sight.folders or (count > FEW and folder not in filled):
                _log.warn(
                    "{folder}/ has lost all its {count} files at once, so they are fetched again",
                    folder=folder,
                    count=count,
                )
                for path in missing:
                    if _top(path) == folder:
                        del self._agreed[path]

    async def _reconcile(self, here: Mapping[str, str]) -> None:
        sending, fetching = [], []
        for path, digest in here.items():
            stored = self._stored.get(path)
            if stored is None and not digest:
                self._agreed.pop(path, None)
            elif digest == stored:
                self._agreed[path] = digest
            elif stored in (None, self._agreed.get(path)):
                sending.append(path)
            else:
                fetching.append(path)
        # Removals go last, so that a file that was moved is always somewhere.
        await self._fetch(sorted(fetching, key=lambda path: not self._stored[path]))
        await self._send(sorted(sending, key=lambda path: not here[path]), here)
        if (agreed := dict(self._agreed)) != self._remembered:
            try:
                await self._offload(self._folder.remember, agreed)
                self._remembered = agreed
            except OSError as error:
                self._stuck["."] = cause_of(error)

    async def _fetch(self, paths: list[str]) -> None:
        while paths and not self._stopped:
            batch = await self._database.run(files.read, paths[: files.BATCH_FILES])
            paths = paths[len(batch) :]
            versions = [(file, self._agreed.get(file.path, GONE)) for file in batch]
            taken = await self._offload(self._folder.take, versions)
            self._stuck |= taken.problems
            for file in taken.files:
                self._agreed[file.path] = self._stored[file.path] = file.digest
            for path, loser in taken.losers.items():
                _log.warn(
                    "Another node changed {path} first. This node's version is kept as {loser}",
                    path=path,
                    loser=str(loser),
                )

    async def _send(self, paths: list[str], seen: Mapping[str, str]) -> None:
        while paths and not self._stopped:
            read = await self._offload(self._folder.collect, paths)
            paths = paths[len(read.files) + len(read.problems) :]
            edits = [
                (file, self._stored.get(file.path, GONE))
                for file in read.files
                if file.digest == seen[file.path]
            ]
            self._stuck |= read.problems
            self._stuck |= dict.fromkeys(await self._database.run(files.put, edits), _FULL)
            await self._hear()
            for file, _ in edits:
                if self._stored.get(file.path) == file.digest:
                    self._agreed[file.path] = file.digest

    def _log_problems(self, problems: dict[str, str]) -> None:
        new = sorted(problems.items() - self._logged.items())
        for path, cause in new[:NAMED]:
            _log.warn("Cannot share {path!r}: {cause}", path=path, cause=cause)
        if new[NAMED:]:
            _log.warn("Cannot share {count} more files", count=len(new) - NAMED)
        self._logged = problems


def _top(path: str) -> str:
    return path.partition("/")[0]
