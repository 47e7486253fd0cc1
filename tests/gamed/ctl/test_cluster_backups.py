"""A backup is the way into a cluster's PostgreSQL, and back out."""

import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest

from gamed.service import datafolder, node_folder
from protocols.lobby import Tell
from protocols.messages import Hello, Leave, Welcome
from protocols.refusal import Refusal
from storage import backup as backups
from storage import files, postgres_backup
from storage.engines.postgres import Postgres
from storage.engines.sqlite import Sqlite
from storage.files import File
from tests.gamed.ctl.test_backups import FILES, files_of, killed
from tests.gamed.ctl.test_ctl import gamedctl
from tests.gamed.lobby.scene import room_of
from tests.gamed.privacy.test_a_whole_life import FIRST, PASSWORD, begin, play_until, socialise
from tests.rig import EVERY_MATCH_COUNTS, Rig

RELEASES = Path(__file__).parents[2] / "release"
ODD_TEXT = "nul \0, one \1\2, tab \t, line \n, \\N \\. é 🂡"
UNORDERED = {"appearances", "checkpoint_recordings", "raid_modes", "tournament_deals"}


class Site:
    """A cluster's empty database, its settings, and a node's data folder."""

    def __init__(self, url, folder):
        self.url, self.engine = url, Postgres(url)
        self.data, self.config = folder / "node", folder / "cluster.toml"
        self.config.write_text(f'[cluster]\ndatabase = "{url}"\nbus = "redis://localhost:1"')

    def words(self, command, file):
        return "--data", self.data, command, "--config", self.config, file

    def ctl(self, command, file):
        return gamedctl(*self.words(command, file))

    def ask(self, work, *args):
        with closing(self.engine.connect()) as db:
            return work(db, *args)

    def rows(self, query):
        return self.ask(lambda db: db.execute(query).fetchall())

    def claim(self, data):
        self.engine.migrate()
        node_folder.claim(data, self.config, self.engine)


@pytest.fixture
def site(postgres, tmp_path):
    return Site(postgres.empty(), tmp_path)


@pytest.fixture
def alone(tmp_path):
    """A single daemon's folder, as the latest release left it, with some files."""
    for name, content in FILES.items():
        (path := tmp_path / "alone" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    shutil.copy(RELEASES / "0.2/gamed.db", tmp_path / "alone")
    return tmp_path / "alone"


@pytest.fixture
def backup(alone):
    return backup_of(alone)


def backup_of(data):
    succeeded(gamedctl("--data", data, "backup", file := data.with_suffix(".db")))
    return file


def succeeded(result):
    assert result.exit_code == 0, result.output


def content_of(database):
    """The schema and every row, in SQLite's own order where a query may rely on that."""
    Sqlite(database).migrate()
    with closing(sqlite3.connect(database)) as db:
        schema = db.execute("SELECT type, name, sql FROM sqlite_schema ORDER BY 2").fetchall()
        tables = [name for kind, name, _ in schema if kind == "table"]
        rows = {
            table: db.execute(f"SELECT * FROM {table} NOT INDEXED").fetchall() for table in tables
        }
    for table in {*UNORDERED, "sqlite_sequence"}:
        rows[table].sort(key=repr)
    return rows | {"schema": schema}


def there_and_back(data, site, tmp_path):
    succeeded(site.ctl("restore", backup_of(data)))
    succeeded(site.ctl("backup", tmp_path / "back.db"))
    succeeded(gamedctl("--data", tmp_path / "again", "restore", tmp_path / "back.db"))
    return tmp_path / "again"


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_what_a_release_stored_goes_there_and_back(release, alone, site, tmp_path, monkeypatch):
    monkeypatch.setattr(postgres_backup, "COPY_BYTES", 100)
    shutil.copy(RELEASES / release / "gamed.db", alone)
    again = there_and_back(alone, site, tmp_path)
    before, after = content_of(alone / "gamed.db"), content_of(again / "gamed.db")
    if release == "0.1":  # Its upgrade dates each player's last visit.
        for content in (before, after):
            content["players"] = [row[:5] + row[6:] for row in content["players"]]
    assert after == before
    assert files_of(again) == FILES
    assert {path.name for path in site.data.iterdir()} == {"lock", "last-backup"}


def test_a_busy_site_goes_there_and_back_and_carries_on_in_the_cluster(site, tmp_path, monkeypatch):
    (data := tmp_path / "busy").mkdir()
    rig = Rig(data, EVERY_MATCH_COUNTS)
    zeb, bo = socialise(rig)
    begin(rig, zeb, bo, "fencing")
    play_until(rig, room_of(rig, zeb), under_way=False)
    assert not zeb.do(Leave()) + bo.do(Leave())
    begin(rig, zeb, bo, "fencing")
    gone = rig.guest("Gone").welcome.player
    rig.command("erase", name="Gone")
    for target in ("Di", "10.0.0.0/8"):
        rig.command("ban", target=target, reason="Rude")
    rig.advance(4)
    rig.database.connection.execute("UPDATE messages SET text = ?", (ODD_TEXT,))
    assert content_of(there_and_back(data, site, tmp_path) / "gamed.db") == content_of(
        data / "gamed.db"
    )

    monkeypatch.setattr(Rig, "engine_for", lambda folder: site.engine)
    rig = Rig(site.data, EVERY_MATCH_COUNTS)
    zeb = rig.connect()
    assert not zeb.do(Hello(name=FIRST, password=PASSWORD))
    assert zeb.last(Welcome).room
    rig.log_in(bo)
    assert rig.guest("New").welcome.player == gone + 1
    assert not zeb.do(Tell("Bo", "still here"))
    rig.advance(20)
    assert site.rows("SELECT rated_matches + unrated_matches FROM totals") == [(2,)]
    assert site.rows("SELECT match FROM scores ORDER BY rowid") == [(1,), (1,), (2,), (2,)]
    assert site.rows("SELECT text FROM messages ORDER BY id")[-2:] == [(ODD_TEXT,), ("still here",)]
    rig.database.connection.close()


def test_a_backup_is_of_one_moment_and_holds_nothing_of_the_nodes(
    site, backup, tmp_path, monkeypatch
):
    succeeded(site.ctl("restore", backup))
    join(site)
    columns = postgres_backup._columns

    def meanwhile(db, table):
        site.rows("UPDATE room_ids SET next = next + 1 RETURNING 1")
        site.rows("DELETE FROM players RETURNING 1")
        site.ask(files.put, [(File.of("rooms/late.toml", b""), "")])
        monkeypatch.setattr(postgres_backup, "_columns", columns)
        return columns(db, table)

    monkeypatch.setattr(postgres_backup, "_columns", meanwhile)
    succeeded(site.ctl("backup", tmp_path / "back.db"))
    assert dict(backups.files_in(tmp_path / "back.db")) == FILES
    after, before = content_of(tmp_path / "back.db"), content_of(backup)
    for table in before.keys() - {"sqlar", "schema"}:
        assert after[table] == before[table]


def join(site):
    for row in (
        "cluster VALUES ('c', 'secret', 1)",
        "nodes (run, name, version, games) VALUES (1, 'a', '0.2', '[]')",
        "leases VALUES (1, 0, now_seconds() + 600, '{}')",
        "owners (room, run, taking) VALUES (1, 1, 1)",
        "logins SELECT id, 'token', 'key' FROM players",
    ):
        site.rows(f"INSERT INTO {row} RETURNING 1")


def test_the_databases_files_outrank_the_folders_and_a_nodes_own_go_to_a_folder(
    site, backup, postgres, tmp_path
):
    succeeded(site.ctl("restore", backup))
    site.ask(files.put, [(File("puzzles/a.xd"), File.of("", b"a").digest)])
    for name in ("puzzles/a.xd", "rooms/yard.toml", "rooms/.own"):
        (site.data / name).parent.mkdir(exist_ok=True)
        (site.data / name).write_bytes(b"local")
    succeeded(site.ctl("backup", tmp_path / "back.db"))
    (tmp_path / "other").mkdir()
    succeeded(
        (other := Site(postgres.empty(), tmp_path / "other")).ctl("restore", tmp_path / "back.db")
    )
    assert files_of(other.data) == {"rooms/.own": b"local"}
    assert other.rows("SELECT path, content FROM files ORDER BY path") == [*FILES.items()][1:]


def test_a_database_in_use_is_not_restored_into(site, backup):
    site.engine.migrate()
    join(site)
    assert "has running nodes: a." in site.ctl("restore", backup).stderr
    site.rows("UPDATE leases SET until = 0 RETURNING 1")
    succeeded(site.ctl("restore", backup))
    assert "is not empty" in site.ctl("restore", backup).stderr


def test_a_restore_that_is_killed_leaves_the_database_empty(site, alone):
    (alone / "rooms/.own").touch()  # It is written after the tables and some files.
    backup = backup_of(alone)
    assert killed(0, site.data / "rooms", *site.words("restore", backup))
    assert site.rows("SELECT 1 FROM players UNION SELECT 1 FROM files") == []
    assert site.rows("SELECT 1 FROM pg_trigger WHERE tgenabled = 'D'") == []
    succeeded(site.ctl("restore", backup))
    assert not (site.data / ".restoring").exists()


def test_each_fault_is_one_line_without_the_password(site, backup, tmp_path):
    (junk := tmp_path / "junk.db").write_text("Not this one")
    with closing(sqlite3.connect(newer := shutil.copy(backup, tmp_path / "newer.db"))) as db:
        db.execute("PRAGMA user_version = 999")
    results = {
        "is empty": site.ctl("backup", tmp_path / "new.db"),
        "not a database": site.ctl("restore", junk),
        "no database of gamed's": site.ctl("restore", tmp_path / "absent.db"),
        "newer gamed": site.ctl("restore", newer),
    }
    password = site.url.split(":")[2].partition("@")[0]
    text = site.config.read_text()
    site.config.write_text(text.replace(password, f"{password}x"))
    results["authentication failed"] = site.ctl("backup", tmp_path / "new.db")
    site.config.write_text(text.replace(password, f"{password}/"))
    results["must be escaped"] = site.ctl("restore", backup)
    for cause, result in results.items():
        assert (result.exit_code, result.output.count("\n")) == (1, 1)
        assert cause in result.output
        assert password not in result.output
    assert not [*tmp_path.glob("new.db*")]


def test_memory_does_not_grow_with_the_database(site, alone, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "BATCH_BYTES", part := 128 * 1024)
    Sqlite(alone / "gamed.db").migrate()
    with closing(sqlite3.connect(alone / "gamed.db")) as db, db:
        for number in range(100):
            db.execute("INSERT INTO checkpoints VALUES (?, zeroblob(?))", (10_000 + number, part))
            (alone / "puzzles" / str(number)).write_bytes(bytes(part))
    gamedctl("puzzle")  # The games' imports are not what is measured.
    tracemalloc.start()
    try:
        there_and_back(alone, site, tmp_path)
        assert tracemalloc.get_traced_memory()[1] < 40 * part
    finally:
        tracemalloc.stop()


def test_a_folder_goes_into_a_cluster_and_out_and_its_old_database_is_never_read(
    site, alone, backup, tmp_path
):
    with pytest.raises(Refusal, match=r"has players, .* has none\. .* backup FILE"):
        site.claim(alone)
    datafolder.check_alone(alone)
    succeeded(gamedctl("--data", alone, "restore", "--config", site.config, backup))
    site.claim(alone)
    assert "This node is stopped" in gamedctl("--data", alone, "puzzle", "list").stderr
    site.rows("UPDATE players SET name = 'Renamed' WHERE id = 1 RETURNING 1")
    succeeded(gamedctl("--data", alone, "backup", tmp_path / "back.db"))

    site.config.write_text("")
    assert "is a node's" in gamedctl("--data", alone, "backup", tmp_path / "stale.db").stderr
    with pytest.raises(Refusal, match="is a node's"):
        datafolder.check_alone(alone)
    for old in [*alone.glob("gamed.db*")]:
        old.unlink()
    succeeded(gamedctl("--data", alone, "restore", tmp_path / "back.db"))
    datafolder.check_alone(alone)
    assert content_of(alone / "gamed.db")["players"][0][1] == "Renamed"
    assert gamedctl("--data", alone, "puzzle", "list").stderr == ""
