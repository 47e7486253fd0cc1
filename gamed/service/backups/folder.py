"""The folder of scheduled backups. Their names are all that the schedule remembers."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from gamed.service.backups.settings import BackupSettings
from gamed.service.backups.thinning import kept

NAME = "scheduled-%Y-%m-%dT%H%M%SZ.db"
LOCK = ".lock"
SKEW_SECONDS = 3600  # How far ahead the clock of another node that shares the folder may be.


class BackupFolder:
    """
    The folder as of `now`. Every method blocks.

    A backup that is dated in the future is passed over, or it would hold up the schedule.
    """

    def __init__(self, settings: BackupSettings, now: float) -> None:
        self.path = settings.folder
        self.next = self.path / datetime.fromtimestamp(now, UTC).strftime(NAME)
        self._settings = settings
        self._now = now

    def backups(self) -> dict[datetime, Path]:
        """Oldest first."""
        return {
            time: path
            for path in sorted(self.path.glob("scheduled-*"))
            if (time := _time_in(path.name))
            and not self.is_future(time.timestamp())
            and path.is_file()
            and not path.is_symlink()
        }

    def newest(self) -> float:
        """When the newest was made, or 0."""
        return max((time.timestamp() for time in self.backups()), default=0)

    def is_future(self, time: float) -> bool:
        return time > self._now + SKEW_SECONDS

    def is_due(self) -> bool:
        return self._now >= self.newest() + self._settings.every_hours * 3600

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Creates the folder if need be, and waits for any other node that is at work in it."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        with os.fdopen(os.open(self.path / LOCK, os.O_RDWR | os.O_CREAT, 0o600)) as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def thin(self) -> None:
        """It also removes what a killed backup has left, so hold the lock."""
        for path in self.path.glob("scheduled-*.unfinished-*"):
            if _time_in(path.name.partition(".unfinished-")[0]):
                path.unlink()
        backups = self.backups()
        for time in backups.keys() - kept(backups, self._settings):
            backups[time].unlink()


def _time_in(name: str) -> datetime | None:
    """Only of a name that is spelt exactly as the schedule would."""
    with suppress(ValueError):
        time = datetime.strptime(name, NAME).replace(tzinfo=UTC)
        if time.strftime(NAME) == name:
            return time
    return None
