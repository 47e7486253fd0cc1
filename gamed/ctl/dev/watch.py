"""Notices that files have changed. A game has so few that polling them costs next to nothing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

POLL_SECONDS = 0.05


class Watch:
    """
    Calls `changed` when some of the `files` have changed, come or gone, and have then been left
    alone for one poll. An editor may save in several steps.
    """

    def __init__(
        self, clock: IReactorTime, files: Callable[[], Iterable[Path]], changed: Callable[[], None]
    ) -> None:
        self._files = files
        self._changed = changed
        self._seen = self._told = self._stamps()
        self._loop = LoopingCall(self._poll)
        self._loop.clock = clock
        self._loop.start(POLL_SECONDS, now=False)

    def stop(self) -> None:
        self._loop.stop()

    def _poll(self) -> None:
        before, self._seen = self._seen, self._stamps()
        if self._seen == before != self._told:
            self._told = before
            self._changed()

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        with suppress(OSError):  # One has just gone, and the next poll will not list it.
            for path in filter(Path.exists, self._files()):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps
