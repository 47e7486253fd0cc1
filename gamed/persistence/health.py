"""How storage is doing, and whether it can take more."""

import shutil
from pathlib import Path

from gamed.limits import Limits
from gamed.persistence.results import SaveResult
from gamed.persistence.space import Space
from protocols.refusal import Refusal
from storage.database import Database
from storage.write_queue import WriteQueue


def cannot_save() -> Refusal:
    return Refusal("storage", "The server cannot save anything just now. Try again soon.")


class StorageHealth:
    """Storage's present figures, and the rooms' `StorageChecks`."""

    def __init__(
        self, limits: Limits, database: Database, writes: WriteQueue, space: Space, data: Path
    ) -> None:
        self._limits = limits
        self._database = database
        self._writes = writes
        self._space = space
        self._data = data

    @property
    def fault(self) -> str | None:
        return self._writes.fault or None

    @property
    def queued(self) -> int:
        return self._database.queued + len(self._writes)

    @property
    def failures(self) -> int:
        return self._database.failures

    @property
    def unsaved_results(self) -> int:
        return self._writes.count(SaveResult)

    @property
    def used_bytes(self) -> int:
        return self._space.used_bytes

    @property
    def most_bytes(self) -> int:
        return self._limits.store_bytes

    @property
    def free_bytes(self) -> int:
        """On the data folder's disk. One that cannot be asked has none to give."""
        try:
            return shutil.disk_usage(self._data).free
        except OSError:
            return 0

    def check_write(self) -> None:
        if self._writes.is_full:
            raise cannot_save()

    def check_growth(self) -> None:
        self.check_write()
        self._space.check()

    def check_result(self) -> None:
        self.check_write()
        most = self._limits.unsaved_results
        if len(self._writes) >= most and self.unsaved_results >= most:
            raise Refusal("unsaved_results", "The server cannot save results just now.")
