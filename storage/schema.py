"""Creates a database, or brings it up to date by the numbered scripts in migrations/."""

import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = Path(__file__).parent / "migrations"
APPLICATION_ID = int.from_bytes(b"gamd")
OLDEST_SQLITE = (3, 38)  # The first with unixepoch(), and with JSON in every build.


class UnusableDatabase(Exception):
    """The file was left as it was found."""


def check_sqlite() -> None:
    """Python uses the system's SQLite, so no requirement of the package can ask for this."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (
            ".".join(map(str, version)) for version in (OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        raise UnusableDatabase(f"SQLite {needed} or later is needed, and this Python has {found}")


def migrate(path: Path, migrations: Path = MIGRATIONS) -> None:
    """
    Blocks, so it is for start-up. After a backup the new scripts run as one transaction, so that
    a failed upgrade leaves a database that the old version still takes.
    """
    scripts = sorted(migrations.glob("*.sql"))
    try:
        version = version_of(path)
        if version > len(scripts):
            raise UnusableDatabase(
                f"{path} is from a newer gamed (schema {version}; this one knows {len(scripts)})"
            )
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            if 0 < version < len(scripts):
                with closing(sqlite3.connect(f"{path}.schema-{version}")) as backup:
                    db.backup(backup)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA secure_delete = ON")
            if steps := "".join(s.read_text(encoding="utf-8") + "\n;" for s in scripts[version:]):
                db.executescript(
                    f"BEGIN; {steps} PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {len(scripts)}; COMMIT;"
                )
    except sqlite3.Error as error:
        raise UnusableDatabase(f"{path}: {error}") from None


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
