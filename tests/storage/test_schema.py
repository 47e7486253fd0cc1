import shutil
import sqlite3
from contextlib import closing

import pytest

from storage import matches, players
from storage.engines.sqlite import Sqlite
from storage.schema import MIGRATIONS, UnusableDatabase

FIRST = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('first');"
SECOND = "INSERT INTO notes VALUES ('second');"
BROKEN = "DELETE FROM notes; CREATE TABLE litter (x); INSERT INTO nowhere VALUES (1);"


@pytest.fixture
def scripts(tmp_path):
    """Gives a folder of the migrations that it is called with."""

    def write(*texts):
        folder = tmp_path / "migrations"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for number, text in enumerate(texts, 1):
            (folder / f"{number:04}_step.sql").write_text(text)
        return folder

    return write


def column(path, query):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return [row[0] for row in db.execute(query)]


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.execute("PRAGMA user_version"), *db.iterdump()]


def assert_refused_untouched(path, cause, migrations=MIGRATIONS):
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match=cause) as refusal:
        Sqlite(path).migrate(migrations)
    assert str(path) in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert path.read_bytes() == before


def test_the_migrations_are_numbered_from_one_without_gaps():
    numbers = [script.name[:5] for script in sorted(MIGRATIONS.glob("*.sql"))]
    assert numbers == [f"{n:04}_" for n in range(1, max(len(numbers), 1) + 1)]


@pytest.mark.parametrize("name", ["gamed.db", "odd ?#%41 name.db"])
def test_a_database_creates_itself_and_is_then_left_alone(tmp_path, name):
    Sqlite(path := tmp_path / name).migrate()
    assert column(path, "SELECT count(*) FROM players") == [0]
    created = path.read_bytes()
    Sqlite(path).migrate()
    assert path.read_bytes() == created
    assert list(tmp_path.iterdir()) == [path]


def test_an_empty_file_is_a_new_database(path):
    path.touch()
    Sqlite(path).migrate()
    assert column(path, "SELECT count(*) FROM players") == [0]


def test_only_the_new_migrations_run_and_in_order(path, scripts):
    later = [f"INSERT INTO notes VALUES ({n});" for n in range(2, 12)]
    Sqlite(path).migrate(scripts(FIRST))
    Sqlite(path).migrate(scripts(FIRST, *later))
    assert column(path, "SELECT text FROM notes") == ["first", *range(2, 12)]
    assert column(path, "PRAGMA user_version") == [11]


def test_a_migration_may_end_without_a_semicolon(path, scripts):
    Sqlite(path).migrate(scripts(FIRST, "INSERT INTO notes VALUES ('second') -- and no newline"))
    assert column(path, "SELECT text FROM notes") == ["first", "second"]


def test_a_backup_is_taken_first_with_what_is_still_in_the_log(path, scripts):
    Sqlite(path).migrate(scripts(FIRST))
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("INSERT INTO notes VALUES ('in the log')")
        before = contents(path)
        Sqlite(path).migrate(scripts(FIRST, SECOND))
    assert contents(f"{path}.schema-1") == before != contents(path)


@pytest.mark.parametrize("pending", [[BROKEN], [SECOND, BROKEN]], ids=["alone", "after another"])
def test_a_failing_migration_leaves_a_database_that_the_old_version_can_use(path, scripts, pending):
    Sqlite(path).migrate(scripts(FIRST))
    before = contents(path)
    with pytest.raises(UnusableDatabase, match="no such table: nowhere"):
        Sqlite(path).migrate(scripts(FIRST, *pending))
    Sqlite(path).migrate(scripts(FIRST))
    assert contents(path) == before


def test_a_failed_first_start_can_be_tried_again(path, scripts):
    with pytest.raises(UnusableDatabase):
        Sqlite(path).migrate(scripts(FIRST, BROKEN))
    Sqlite(path).migrate(scripts(FIRST, SECOND))
    assert column(path, "SELECT text FROM notes") == ["first", "second"]


def test_an_old_sqlite_is_refused_before_anything_is_made(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    with pytest.raises(UnusableDatabase, match=r"SQLite 3\.38 or later is needed, .* 3\.37\.2"):
        Sqlite(path).migrate()
    assert not path.exists()


def test_a_newer_database_is_refused_untouched(path, scripts):
    Sqlite(path).migrate(scripts(FIRST, SECOND))
    assert_refused_untouched(path, r"newer gamed \(schema 2; this one knows 1\)", scripts(FIRST))


def test_a_newer_database_that_crashed_is_refused_with_its_log_untouched(path, scripts):
    live = path.with_name("live.db")
    Sqlite(live).migrate(scripts(FIRST))
    with closing(sqlite3.connect(live, isolation_level=None)) as db:
        db.execute("PRAGMA user_version = 2")
        shutil.copy(live, path)
        log = shutil.copy(f"{live}-wal", path.with_name(f"{path.name}-wal"))
    before = log.read_bytes()
    assert_refused_untouched(path, "newer gamed", scripts(FIRST))
    assert log.read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    ["CREATE TABLE players (x)", "PRAGMA user_version = 1", "PRAGMA application_id = 7"],
)
def test_another_programs_database_is_refused_untouched(path, statement):
    column(path, statement)
    assert_refused_untouched(path, "another program's database")


def test_a_file_that_is_no_database_is_refused_untouched(path):
    path.write_text("Dear diary,\n" * 100)
    assert_refused_untouched(path, "not a database")


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: data[: len(data) // 2], id="cut short"),
        pytest.param(lambda data: data[:4096] + b"\xff" * 4096 + data[8192:], id="a bad page"),
    ],
)
def test_a_damaged_database_is_refused_untouched(path, damage):
    Sqlite(path).migrate()
    path.write_bytes(damage(path.read_bytes()))
    assert_refused_untouched(path, "malformed|damaged")


@pytest.mark.parametrize("place", [".", "missing/gamed.db"])
def test_a_place_where_no_database_can_be_is_named(tmp_path, place):
    with pytest.raises(UnusableDatabase, match=str(tmp_path)):
        Sqlite(tmp_path / place).migrate()


def test_players_and_matches_from_before_the_lobby_are_still_there(path, scripts):
    Sqlite(path).migrate(scripts((MIGRATIONS / "0001_foundation.sql").read_text()))
    with closing(sqlite3.connect(path)) as db:
        db.executescript("""
            INSERT INTO players VALUES (1, 'Ada', 'ada', 5);
            INSERT INTO player_keys VALUES (x'01', 1);
            INSERT INTO matches VALUES (1, 'fencing', 7, '', 9, 'blue');
            INSERT INTO scores VALUES (1, 1, 'Ada', 0, 'blue', 12);
        """)
    Sqlite(path).migrate()
    with closing(sqlite3.connect(path)) as db:
        assert players.by_key(db, b"\x01") == players.StoredPlayer(1, "Ada", None, {}, {}, {}, 5, 0)
        row = matches.ScoreRow(1, "Ada", False, "blue", 12)
        assert matches.of_player(db, 1) == [matches.Match("fencing", 7, 9, [row], "blue", id=1)]


def test_an_emptied_database_with_a_log_beside_it_is_refused_untouched(path):
    path.touch()
    path.with_name("gamed.db-wal").write_bytes(b"what a crash left")
    assert_refused_untouched(path, "is empty, but its log is not")
