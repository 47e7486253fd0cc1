"""Makes a PostgreSQL database's schema, or brings it up to date. Nodes that start at once queue."""

from pathlib import Path
from typing import Any

from storage.engines import postgres_dialect as dialect
from storage.engines.postgres_driver import Driver
from storage.schema import UnusableDatabase, oldest_code, read_scripts, too_new

OLDEST_POSTGRES = 14
FIRST_SCRIPT = Path(__file__).with_name("postgres.sql")
FIRST_VERSION = 20  # It does what so many of the migrations do.
MIGRATING_SECONDS = 600
SCHEMA_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'gamd')})"

_BEGIN = f"""
BEGIN ISOLATION LEVEL READ COMMITTED; -- So that it sees what the holder of the lock has done.
SET LOCAL statement_timeout = '{MIGRATING_SECONDS}s';
SET LOCAL lock_timeout = 0;
SET LOCAL enable_seqscan = on;
SET LOCAL enable_hashjoin = on;
{SCHEMA_LOCK};
"""


def migrate(driver: Driver, name: str, migrations: Path) -> None:
    """The new scripts run as one transaction. A newer schema is left as it is, if it allows."""
    _check_server(driver, name)
    scripts = read_scripts(migrations)
    first = FIRST_SCRIPT.read_text(encoding="utf-8")
    driver.patience += MIGRATING_SECONDS
    driver.execute(_BEGIN)
    version, oldest = versions(driver, name)
    if oldest > len(scripts):
        raise too_new(name, version, len(scripts))
    if version < len(scripts):
        for script in scripts[version:] if version else [first, *scripts[FIRST_VERSION:]]:
            driver.execute(dialect.script(script))
        query = "UPDATE gamed_schema SET version = $1, oldest_code = $2"
        driver.execute(query, (len(scripts), oldest_code(scripts)))
    driver.commit()


def _check_server(driver: Driver, name: str) -> None:
    if (major := driver.info.server_version // 10_000) < OLDEST_POSTGRES:
        raise UnusableDatabase(f"{name} is version {major}; {OLDEST_POSTGRES} or later is needed")
    if (encoding := driver.info.parameter_status("server_encoding")) != "UTF8":
        raise UnusableDatabase(f"{name} has the encoding {encoding}; UTF8 is needed")


def versions(driver: Driver, name: str) -> Any:
    """The schema's, and that of the oldest code that can use it. Both are 0 if it is empty."""
    query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    tables = {table for (table,) in driver.execute(query)}
    if not tables:
        return 0, 0
    if "gamed_schema" not in tables:
        raise UnusableDatabase(f"{name} holds another program's tables, such as {min(tables)!r}")
    return driver.execute("SELECT version, oldest_code FROM gamed_schema").fetchone()
