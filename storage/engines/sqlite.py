"""SQLite: one file, for one process."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from storage.connection import Unavailable
from storage.schema import MIGRATIONS, UnusableDatabase, read_scripts, too_new

APPLICATION_ID = int.from_bytes(b"gamd")
OLDEST_SQLITE = (3, 38)  # The first with unixepoch(), and with JSON in every build.
LOCK_SECONDS = 0.05  # Short, since every read waits behind a write that waits for a lock.
LOG_BYTES = 16 * 1024 * 1024  # What the write-ahead log shrinks to after a large transaction.

_SETTINGS = f"""
PRAGMA foreign_keys = ON;
PRAGMA synchronous = FULL; -- With less, a power cut can undo a commit.
PRAGMA secure_delete = ON; -- Or a deleted name would stay in a free page.
PRAGMA temp_store = MEMORY; -- A temporary file needs a disk and a descriptor.
PRAGMA journal_size_limit = {LOG_BYTES};
"""
_PASSING_FAULTS = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}


class SqliteLink(sqlite3.Connection):
    def begin(self) -> None:
        self.execute("BEGIN")

    def abandon(self) -> None:
        """There is no server."""

    def read_part(
        self, table: str, column: str, key: str, row: int, start: int, length: int
    ) -> bytes:
        with self.blobopen(table, column, row, readonly=True) as blob:
            blob.seek(start)
            return blob.read(length)

    def used_bytes(self) -> int:
        """The size of the file without its free pages, which are filled before it grows."""
        pages, free, size = (
            self.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
        return int((pages - free) * size)

    def drop_old_copies(self) -> bool:
        """They are in the write-ahead log, where a reader such as a backup may still need them."""
        self.commit()  # It cannot be done inside a transaction.
        busy, _, _ = self.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not busy

    @staticmethod
    def is_passing(error: Exception) -> bool:
        return getattr(error, "sqlite_errorcode", 0) & 0xFF in _PASSING_FAULTS


class Sqlite:
    driver = "sqlite3"

    def __init__(self, path: Path) -> None:
        self.path = path

    def connect(self) -> SqliteLink:
        try:
            db = sqlite3.connect(
                self.path,
                timeout=LOCK_SECONDS,
                isolation_level=None,
                check_same_thread=False,  # The pool closes it from the reactor's thread.
                factory=SqliteLink,
            )
            db.executescript(_SETTINGS)
        except sqlite3.Error as error:
            if SqliteLink.is_passing(error):
                raise Unavailable(str(error)) from None
            raise
        db.create_function("now_seconds", 0, time.time)
        return db

    def migrate(self, migrations: Path = MIGRATIONS) -> None:
        """
        After a backup the new scripts run as one transaction, so that a failed upgrade leaves a
        database that the old version still takes.
        """
        path, scripts = self.path, read_scripts(migrations)
        try:
            version = version_of(path)
            if version > len(scripts):
                raise too_new(path, version, len(scripts))
            with closing(sqlite3.connect(path, isolation_level=None)) as db:
                if 0 < version < len(scripts):
                    with closing(sqlite3.connect(f"{path}.schema-{version}")) as backup:
                        db.backup(backup)
                db.execute("PRAGMA journal_mode = WAL")
                db.execute("PRAGMA secure_delete = ON")
                if steps := "".join(scripts[version:]):
                    db.executescript(
                        f"BEGIN; {steps} PRAGMA application_id = {APPLICATION_ID};"
                        f"PRAGMA user_version = {len(scripts)}; COMMIT;"
                    )
        except sqlite3.Error as error:
            raise UnusableDatabase(f"{path}: {error}") from None


def check_sqlite() -> None:
    """Python uses the system's SQLite, so no requirement of the package can ask for this."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (
            ".".join(map(str, version)) for version in (OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        raise UnusableDatabase(f"SQLite {needed} or later is needed, and this Python has {found}")


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def read_only(path: Path) -> closing[sqlite3.Connection]:
    """Closing a writable connection would fold its log into the file."""
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True))


def version_of(path: Path) -> int:
    """0 for a database that is yet to be made. It reads the whole file, to find any damage."""
    check_sqlite()
    if not _size(path):
        if _size(path.with_name(f"{path.name}-wal")):
            raise UnusableDatabase(f"{path} is empty, but its log is not; restore it from a backup")
        return 0
    with read_only(path) as db:
        version, application, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if (version or application or tables) and application != APPLICATION_ID:
            raise UnusableDatabase(f"{path} is another program's database")
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise UnusableDatabase(f"{path} is damaged; restore it from a backup")
    return int(version)
