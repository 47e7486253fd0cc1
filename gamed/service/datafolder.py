"""What is kept in the data folder, and the lock that gives it to one daemon."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path

from protocols.refusal import Refusal

DEFAULT_DATA = Path("gamed-data")
DATA_VARIABLE = "GAMED_DATA"

DATABASE = "gamed.db"
CONTROL_SOCKET = "control.sock"
LOCK = "lock"
LAST_BACKUP = "last-backup"  # An empty file, whose time is that of the last backup.
NODE = "node"  # In a node's folder: a file that holds the path of its settings.
RESTORING = "restoring"  # The folder in which a backup is unpacked.


def lock(folder: Path) -> int:
    """Creates the folder if need be. The lock ends with its descriptor, or with the process."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder / LOCK, os.O_RDWR | os.O_CREAT, 0o600)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Refusal("locked", f"another gamed is using the data folder {folder}") from None
    except OSError as error:
        raise Refusal("bad_folder", f"cannot keep data in {folder}: {error.strerror}") from None
    return descriptor


def check_whole(folder: Path) -> None:
    """Refuses a folder whose restore was cut short. The database is the last to be put in place."""
    if (folder / RESTORING).exists() and not (folder / DATABASE).exists():
        raise Refusal(
            "bad_folder", f"the restore of {folder} was cut short; run `gamedctl restore` again"
        )


def last_backup(folder: Path) -> float:
    """When the last backup was begun, or 0."""
    try:
        return (folder / LAST_BACKUP).stat().st_mtime
    except OSError:
        return 0


def note_backup(folder: Path, at: float) -> None:
    """A folder that cannot be written to has been backed up all the same."""
    new = folder / f".{LAST_BACKUP}"
    with suppress(OSError):  # The old one may be root's, so it is replaced and not changed.
        new.unlink(missing_ok=True)
        new.touch(0o600, exist_ok=False)
        os.utime(new, (at, at), follow_symlinks=False)
        new.replace(folder / LAST_BACKUP)


def settings_of_node(folder: Path) -> Path | None:
    """The file that it was last started with, if that was as a node of a cluster."""
    try:
        return Path(os.fsdecode((folder / NODE).read_bytes()))
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return None


def check_alone(folder: Path) -> None:
    """Refuses a node's folder, whose SQLite database is missing or out of date."""
    if settings_of_node(folder):
        raise Refusal(
            "bad_folder",
            f"{folder} is a node's, so its data are in PostgreSQL. To leave the cluster, restore a"
            f" backup here; to go on without those data, delete {folder / NODE}",
        )
