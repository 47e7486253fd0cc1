"""A backup and a restore are whole or absent."""

import itertools
import os
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from gamed.service import datafolder
from protocols.refusal import Refusal
from storage import backup as backups
from storage.engines.sqlite import Sqlite
from tests.forked import forks
from tests.gamed.ctl.test_ctl import gamedctl

FILES = {"puzzles/a.xd": b"a", "puzzles/more/b.xd": b"b", "rooms/yard.toml": b"yard"}


@pytest.fixture
def original(tmp_path):
    for name, content in FILES.items():
        (path := tmp_path / "original" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    Sqlite(tmp_path / "original/gamed.db").migrate()
    return tmp_path / "original"


@pytest.fixture
def backup(original, tmp_path):
    assert gamedctl("--data", original, "backup", tmp_path / "backup.db").exit_code == 0
    return tmp_path / "backup.db"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def files_of(data):
    return {
        str(path.relative_to(data)): path.read_bytes()
        for folder in ("puzzles", "rooms")
        for path in (data / folder).rglob("*")
        if path.is_file()
    }


def tables_of(database):
    with closing(sqlite3.connect(database)) as db:
        return list(db.iterdump())


def _run_until(step, folder, words):
    steps = itertools.count()

    def count(event, arguments):
        on_disk = event in ("open", "os.mkdir", "os.rename", "os.remove", "sqlite3.connect")
        if on_disk and str(folder) in str(arguments[0]) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(count)
    sys.exit(gamedctl(*words).exit_code)


def killed(step, folder, *words):
    """Runs gamedctl, and kills it before that step of its work in the folder, if it gets there."""
    process = forks.Process(target=_run_until, args=(step, folder, words))
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return bool(process.exitcode)


def would_start(data):
    with suppress(Refusal):
        datafolder.check_whole(data)
        return True
    return False


def test_a_restore_killed_at_any_step_is_whole_or_absent_or_is_finished_by_the_next(
    original, backup, tmp_path
):
    seen = set()
    for step in itertools.count():
        data = tmp_path / f"data{step}"
        if not killed(step, data, "--data", data, "restore", backup):
            break
        if not (data / "gamed.db").exists():
            assert not (files_of(data) and would_start(data))
            seen.add(len(files_of(data)))
            assert gamedctl("--data", data, "restore", backup).exit_code == 0
            assert not (data / "restoring").exists()
        assert (files_of(data), would_start(data)) == (FILES, True)
        assert tables_of(data / "gamed.db") == tables_of(original / "gamed.db")
    assert seen == {0, 1, 2, 3}


def test_a_backup_killed_at_any_step_is_whole_or_absent_and_the_next_clears_up(original, tmp_path):
    seen = set()
    for step in itertools.count():
        (shelf := tmp_path / f"shelf{step}").mkdir()
        words = "--data", original, "backup", shelf / "b[1].db"
        if not killed(step, shelf, *words):
            break
        seen.update(path.name.partition("-")[0] for path in shelf.iterdir())
        gamedctl(*words)
        assert [path.name for path in shelf.iterdir()] == ["b[1].db"]
        assert dict(backups.files_in(shelf / "b[1].db")) == FILES
    assert seen == {"b[1].db.unfinished", "b[1].db"}


@pytest.fixture
def disk(monkeypatch):
    """What was synced and what was renamed into place, in order, as pairs of that and an inode."""
    steps, fsync, rename = [], os.fsync, os.rename

    def synced(descriptor):
        steps.append(("sync", os.fstat(descriptor).st_ino))
        fsync(descriptor)

    def renamed(source, target):
        steps.append(("rename", inode(source)))
        rename(source, target)

    monkeypatch.setattr(os, "fsync", synced)
    monkeypatch.setattr(os, "rename", renamed)
    return steps


def inode(path):
    return Path(path).stat().st_ino


def test_a_backup_is_on_the_disk_before_it_has_its_name(disk, backup):
    assert disk == [
        ("sync", inode(backup)),
        ("rename", inode(backup)),
        ("sync", inode(backup.parent)),
    ]


def test_all_else_of_a_restore_is_on_the_disk_before_its_database_is_in_place(backup, data, disk):
    gamedctl("--data", data, "restore", backup)
    end = max(n for n, step in enumerate(disk) if step == ("rename", inode(data / "gamed.db")))
    for name in FILES:
        moved = disk.index(("rename", inode(data / name)))
        assert {("sync", inode(data / name)), ("sync", inode(data))} <= {*disk[:moved]}
        assert {("sync", inode(data / up)) for up in Path(name).parents} <= {*disk[moved:end]}
    assert ("sync", inode(data)) in disk[end:]


def test_a_restore_that_fails_leaves_the_folder_as_it_was(backup, data, tmp_path):
    (wrong := tmp_path / "wrong.db").write_text("Not this one")
    assert gamedctl("--data", data, "restore", wrong).exit_code == 1
    assert would_start(data)
    (data / "restoring").mkdir()
    assert gamedctl("--data", data, "restore", wrong).exit_code == 1
    assert not would_start(data)
    assert "was cut short" in gamedctl("--data", data, "backup", tmp_path / "new.db").stderr


@pytest.mark.parametrize("name", ["gamed.db", "gamed.db-wal", "gamed.db.unsaved"])
def test_a_folder_with_any_part_of_a_database_is_not_restored_into(backup, data, name):
    data.mkdir()
    (data / name).write_text("Precious")
    assert "Move gamed.db* away first" in gamedctl("--data", data, "restore", backup).stderr
    assert (files_of(data), (data / name).read_text()) == ({}, "Precious")


@pytest.mark.parametrize("name", ["../outside/x", "gamed.db", "restoring/gamed.db"])
def test_a_file_that_belongs_in_no_folder_is_left_out(original, data, tmp_path, name):
    backups.write(original / "gamed.db", [(name, b"x")], tmp_path / "odd.db")
    assert "Left out" in gamedctl("--data", data, "restore", tmp_path / "odd.db").stderr
    assert tables_of(data / "gamed.db") == tables_of(original / "gamed.db")
    assert not (tmp_path / "outside").exists()


def test_an_old_sqlite_is_one_line(original, backup, data, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 37, 2))
    (settings := tmp_path / "gamed.toml").touch()
    for words in (
        ("--data", original, "backup", tmp_path / "new.db"),
        ("--data", data, "restore", backup),
        ("config", "check", settings),
    ):
        line = "Error: SQLite 3.38 or later is needed, and this Python has 3.37.2\n"
        assert gamedctl(*words).output == line
