"""One scheduled backup, and the child process that makes it."""

import os
import shutil
import sys
from pathlib import Path

from gamed.service.backups.folder import BackupFolder
from gamed.service.backups.settings import BackupSettings
from gamed.service.backups.writing import write_backup
from gamed.service.datafolder import DATABASE
from gamed.validation import Model
from protocols.refusal import Refusal
from storage.backup import ANY_SIZE
from storage.schema import UnusableDatabase

NICENESS = 10


class Job(Model):
    """`cluster` is the address of a cluster's database, with its password."""

    settings: BackupSettings
    data: Path
    cluster: str | None
    now: float

    def run(self) -> None:
        """It blocks, and raises `Refusal` with the cause if it fails."""
        folder = BackupFolder(self.settings, self.now)
        try:
            with folder.locked():
                if folder.is_due():  # Unless another node has made it meanwhile.
                    folder.thin()  # The settings may now keep fewer, to make room.
                    write_backup(self.data, self.cluster, folder.next, self._room_in(folder))
                    folder.thin()
        except OSError as error:
            raise Refusal("storage", f"{error.filename or folder.path}: {error.strerror}") from None
        except UnusableDatabase as error:
            raise Refusal("storage", str(error)) from None

    def _room_in(self, folder: BackupFolder) -> int:
        """The bytes that the backup may take. One that is unlikely to fit is not even begun."""
        free, reserve = shutil.disk_usage(folder.path).free, self.settings.reserve_bytes
        alike = [*folder.backups().values()][-1:] if self.cluster else [self.data / DATABASE]
        if (needed := sum(path.stat().st_size for path in alike)) + reserve >= free:
            raise Refusal(
                "storage",
                f"{folder.path} has {free:,} bytes free. A backup needs about {needed:,},"
                f" and must leave {reserve:,} (backups.reserve_bytes)",
            )
        return min(free - reserve, ANY_SIZE)


def main() -> None:
    """The job comes on standard input, where no other user can read its password."""
    os.nice(NICENESS)
    try:
        Job.model_validate_json(sys.stdin.buffer.read()).run()
    except Refusal as refusal:
        sys.exit(refusal.detail)


if __name__ == "__main__":
    main()
