"""Start-up on PostgreSQL."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from traceback import format_exception
from urllib.parse import urlsplit

import pytest
import trustme

from gamed.ctl.trial.server import free_port
from storage import rooms
from storage.engines import postgres_schema
from storage.engines.postgres import Postgres
from storage.engines.sqlite import Sqlite
from storage.schema import MIGRATIONS, UnusableDatabase
from tests.postgres import private_postgres

KNOWN = len(list(MIGRATIONS.glob("*.sql")))
NOTES = """
CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    at REAL NOT NULL DEFAULT 0,
    text TEXT NOT NULL UNIQUE,
    file BLOB
) STRICT;
CREATE INDEX notes_by_age ON notes (at);
INSERT INTO notes VALUES (1099511627776, NULL, 1800000000.125, '100%?', NULL);
"""


@pytest.fixture
def later(tmp_path):
    """Gives the migrations of a later release, which has these too."""

    def write(*texts):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations", dirs_exist_ok=True)
        for number, text in enumerate(texts, KNOWN + 1):
            (folder / f"{number:04}_step.sql").write_text(text)
        return folder

    return write


def rows(engine, query):
    with closing(engine.connect()) as db:
        return db.execute(query).fetchall()


def assert_refused(url, cause, password=None):
    with pytest.raises(UnusableDatabase, match=cause) as refusal:
        Postgres(url).migrate()
    assert "\n" not in str(refusal.value)
    assert (password or urlsplit(url).password) not in "".join(format_exception(refusal.value))


def test_nodes_that_start_at_once_make_one_schema(postgres):
    url = postgres.empty()
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(Postgres.migrate, [Postgres(url) for _ in range(4)]))
    assert rows(Postgres(url), "SELECT next, version FROM room_ids, gamed_schema") == [(1, KNOWN)]


def test_a_later_script_runs_on_both_as_it_is(postgres, path, later):
    for engine in (Sqlite(path), Postgres(postgres.migrated())):
        engine.migrate(later(NOTES))
        assert rows(engine, "SELECT id, at, text FROM notes") == [(2**40, 1800000000.125, "100%?")]


def test_a_node_one_release_older_still_starts_if_the_new_scripts_allow(postgres, later):
    engine, mark = Postgres(url := postgres.migrated()), f"-- Oldest code: {KNOWN}\n"
    with closing(engine.connect()) as running:
        engine.migrate(later(mark + NOTES))
        assert rooms.reserve_ids(running, 1) == range(1, 2)
    engine.migrate()
    assert rows(engine, "SELECT version, oldest_code FROM gamed_schema") == [(KNOWN + 1, KNOWN)]

    engine.migrate(later(mark + NOTES, "DROP TABLE notes"))
    assert_refused(url, rf"newer gamed \(schema {KNOWN + 2}; this one knows {KNOWN}\)")


def test_a_failing_migration_changes_nothing(postgres, later):
    engine = Postgres(postgres.migrated())
    with pytest.raises(UnusableDatabase, match='"nowhere" does not exist'):
        engine.migrate(later(NOTES, "DELETE FROM nowhere"))
    assert rows(engine, "SELECT version, to_regclass('notes') FROM gamed_schema") == [(KNOWN, None)]


def test_another_programs_database_is_refused(postgres):
    with closing(Postgres(url := postgres.empty()).connect()) as db:
        db.execute("CREATE TABLE invoices (total int)")
    assert_refused(url, "another program's tables, such as 'invoices'")


def test_another_encoding_is_refused(postgres):
    url = postgres.empty("ENCODING LATIN1 TEMPLATE template0")
    assert_refused(url, "has the encoding LATIN1; UTF8 is needed")


def test_an_old_server_is_refused(postgres, monkeypatch):
    monkeypatch.setattr(postgres_schema, "OLDEST_POSTGRES", 99)
    assert_refused(postgres.empty(), r"is version \d+; 99 or later is needed")


def test_a_refused_login_and_a_missing_database_are_named(postgres):
    url = postgres.empty()
    assert_refused(url.replace("@", "x@"), 'password authentication failed for user "gamed"$')
    assert_refused(f"{url}_not", r'/test_0_not: database "test_0_not" does not exist$')


def test_tls_is_used_and_a_strangers_certificate_is_refused(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ours.pem")
    trustme.CA().cert_pem.write_to_path(tmp_path / "theirs.pem")
    issued = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    with private_postgres(tmp_path / "postgres") as server:
        url = f"{server.new_database()}?sslmode=verify-full&sslrootcert={tmp_path}"
        assert_refused(f"{url}/ours.pem", "does not support SSL")
        (pem := server.data / "tls.pem").touch(0o600)
        shutil.chown(pem, server.data.stat().st_uid)
        pem.write_bytes(issued.bytes())
        server.settings |= {"ssl": "on", "ssl_cert_file": pem, "ssl_key_file": pem}
        server.start()
        assert_refused(f"{url}/theirs.pem", "certificate verify failed")
        query = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
        assert rows(Postgres(f"{url}/ours.pem"), query) == [(True,)]


def test_a_missing_server_is_named():
    place = f"127.0.0.1:{free_port()}/gamed"
    url = f"postgresql://gamed:sesame@{place}"
    assert_refused(url, f"^PostgreSQL at {place}: Connection refused$")


@pytest.mark.parametrize(
    "password", ["open@sesame", "sesame/open", "{port}/sesame", "sesame%", "sesame%ff"]
)
def test_a_password_that_breaks_the_address_is_not_quoted(password):
    url = f"postgresql://127.0.0.1:{password}@127.0.0.1:{{port}}/gamed".format(port=free_port())
    assert_refused(url, "address is not like postgresql://", "sesame")
