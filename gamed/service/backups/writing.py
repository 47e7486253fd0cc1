"""Writes one backup of a data folder. All of it blocks."""

from contextlib import suppress
from pathlib import Path

from gamed.service import datafolder
from gamed.service.datafolder import DATABASE, RESTORING
from storage import backup
from storage.backup import ANY_SIZE, Files


def write_backup(data: Path, cluster: str | None, file: Path, most_bytes: int = ANY_SIZE) -> int:
    """`cluster` is the address of a cluster's database. Gives how many files it holds."""
    if cluster:
        from storage import postgres_backup
        from storage.engines.postgres import Postgres

        return postgres_backup.write(Postgres(cluster), _added_files(data), file, most_bytes)
    datafolder.check_alone(data)
    datafolder.check_whole(data)
    return backup.write(data / DATABASE, _added_files(data), file, most_bytes)


def _added_files(data: Path) -> Files:
    """A folder whose name starts with a dot holds what can be made again, and may be changing."""
    # They are listed now, before the backup's own unfinished files can be among them.
    return _read([path for path in data.glob("[!.]*/**/*") if _is_kept(path, data)], data)


def _read(paths: list[Path], data: Path) -> Files:
    for path in paths:
        with suppress(FileNotFoundError):  # It was removed meanwhile.
            yield str(path.relative_to(data)), path.read_bytes()


def _is_kept(path: Path, data: Path) -> bool:
    """Earlier backups that lie in the data folder would double each new one."""
    if not path.is_file() or path.is_relative_to(data / RESTORING):
        return False
    with suppress(FileNotFoundError), path.open("rb") as file:
        return not file.read(16).startswith(b"SQLite format")
    return False
