"""`twistd gamed` as a process."""

import json
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor

from gamed.ctl.spawn import ANY_PORT, TWISTD
from gamed.games.plaza.messages import VOCABULARY, Dress, Frame, Heading, Scene, Walk
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.workshop_messages import Edited
from gamed.logs import OLD_FILES
from protocols.client import Client
from protocols.messages import Goodbye, Join
from storage.engines.sqlite import Sqlite
from tests.gamed.builders import order, place_ball
from tests.service.outside import eventually

PORTS = ["--http", ANY_PORT, "--tcp", ANY_PORT]


@pytest.fixture
def refusal(tmp_path):
    """The one line with which start-up stops, given those flags."""

    def start(*flags):
        command = [*TWISTD, "-n", "gamed", *PORTS, *map(str, flags)]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
        assert ended.returncode == 1
        (line,) = (ended.stdout + ended.stderr).splitlines()
        return line

    return start


@contextmanager
def running(command, folder):
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.mark.parametrize("flag", ["http", "tcp"])
def test_a_busy_port_is_one_line(refusal, flag):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        endpoint = f"tcp:{busy.getsockname()[1]}:interface=127.0.0.1"
        line = refusal(f"--{flag}", endpoint)
    assert line == f"gamed: {flag}: cannot listen on {endpoint}: Address already in use"


def test_a_wrong_endpoint_is_one_line(refusal):
    assert "http: cannot listen on 8080" in refusal("--http", "8080")


def test_a_second_daemon_on_one_folder_is_refused_and_the_first_goes_on(refusal, daemon):
    line = refusal("--data", daemon.remote.data)
    assert line == f"gamed: another gamed is using the data folder {daemon.remote.data}"
    assert daemon.remote.ask("status")["ready"]


def test_a_wrong_setting_is_named(refusal, tmp_path):
    (tmp_path / "mine.toml").write_text("[limits]\nchat_line = 3")
    assert refusal("--config", "mine.toml") == "gamed: mine.toml: limits.chat_line: no such key"


def test_a_faulty_room_file_is_named(refusal, tmp_path):
    (rooms := tmp_path / "gamed-data/rooms").mkdir(parents=True)
    (rooms / "yard.toml").write_text('name = "Yard"\ndoor = [5, 5]\nplan = "00"')
    assert refusal() == "gamed: gamed-data/rooms/yard.toml: door: nobody can stand at [5, 5]"


def test_a_newer_database_is_one_line(refusal, tmp_path):
    Sqlite(tmp_path / "gamed.db").migrate()
    with closing(sqlite3.connect(tmp_path / "gamed.db")) as db:
        db.execute("PRAGMA user_version = 999")
    assert "is from a newer gamed" in refusal("--data", tmp_path)


def test_a_folder_whose_restore_was_cut_short_is_refused_and_given_no_database(refusal, tmp_path):
    (tmp_path / "gamed-data/restoring").mkdir(parents=True)
    line = "gamed: the restore of gamed-data was cut short; run `gamedctl restore` again"
    assert (refusal(), (tmp_path / "gamed-data/gamed.db").exists()) == (line, False)


def test_only_its_owner_can_reach_the_data_or_the_control_socket(daemon):
    assert stat.S_IMODE(daemon.remote.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((daemon.remote.data / "control.sock").stat().st_mode) == 0o600


def test_it_starts_again_after_being_killed(daemon):
    daemon.process.kill()
    daemon.process.wait()
    daemon.start()
    assert [room["name"] for room in daemon.remote.ask("rooms")][:2] == ["Stadium", "Tag Park"]


@ensureDeferred
async def test_a_stop_during_a_storage_fault_loses_no_edit(daemon):
    client = await Client.connect(reactor, daemon.tcp, {"plaza": VOCABULARY})
    key = (await client.hello(name="Ada")).key
    client.send(order())
    await client.expect(Scene)
    with closing(sqlite3.connect(daemon.remote.data / "gamed.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        client.send(place_ball())
        await client.expect(Edited)
        await client.close()
        daemon.stop()
    assert "gamed.db.unsaved for the next start" in daemon.log.read_text()
    daemon.start()
    client = await Client.connect(reactor, daemon.tcp, {"plaza": VOCABULARY})
    await client.hello(key=key)
    scene = await client.expect(Scene)
    assert "football" in [scene.kinds[item.kind].name for item in scene.items]
    await client.close()


@ensureDeferred
@pytest.mark.cold_start
async def test_a_stop_says_goodbye_and_waits_for_queued_writes(daemon):
    client = await Client.connect(reactor, daemon.tcp, {"plaza": VOCABULARY})
    await client.hello(name="Ada")
    client.send(Join(daemon.remote.ask("rooms")[0]["id"]))
    with closing(sqlite3.connect(daemon.remote.data / "gamed.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")  # The daemon's writes queue up behind this.
        for colour in range(20):
            client.send(Dress(Gender.FEMALE, f"hd-180-{colour}"))
        client.send(Walk(1, 13))
        await client.expect(Heading)
        assert daemon.remote.ask("status")["storage_queue"] >= 1
        daemon.process.terminate()
        assert (await client.expect(Goodbye)).reason == "stopping"
        await client.close()
        db.execute("COMMIT")
        daemon.process.wait()
        (profile,) = db.execute("SELECT profile FROM profiles").fetchone()
    assert json.loads(profile)["figure"] == "hd-180-19"
    assert "stopped, with everything stored" in daemon.log.read_text()


def test_logs_can_be_json_lines_and_nothing_but_the_data_folder_is_made(tmp_path):
    command = [*TWISTD, "-n", "--logger", "gamed.logs.json_lines", "gamed", *PORTS]
    with running(command, tmp_path) as process:
        ready = next(e for e in map(json.loads, process.stdout) if "is ready" in e["message"])
        assert [path.name for path in tmp_path.iterdir()] == ["gamed-data"]
    assert ready["level"] == "info"
    assert ready["http"].startswith("http://127.0.0.1:")


def test_old_log_files_are_removed_as_new_ones_are_begun(tmp_path):
    log = tmp_path / "my.log"
    for number in range(1, OLD_FILES + 5):
        (tmp_path / f"my.log.{number}").touch()
    with running([*TWISTD, "-n", "--logfile", "my.log", "gamed", *PORTS], tmp_path) as process:
        eventually(lambda: log.exists() and "is ready" in log.read_text())
        process.send_signal(signal.SIGUSR1)
        eventually(lambda: any("is ready" in p.read_text() for p in tmp_path.glob("my.log.1")))
    assert len(list(tmp_path.glob("my.log.*"))) == OLD_FILES


BACKWARD_CLOCK = """
import itertools, time
from twisted.scripts.twistd import run
from twisted.python import runtime
hours = itertools.count(500_000, -1)
runtime.seconds = time.time = lambda: next(hours) * 3600.0
run()
"""


@ensureDeferred
@pytest.mark.cold_start
async def test_ticks_go_on_while_the_wall_clock_is_set_back(start_daemon, monkeypatch):
    monkeypatch.setattr("gamed.ctl.spawn.TWISTD", (sys.executable, "-c", BACKWARD_CLOCK))
    daemon = start_daemon()
    client = await Client.connect(reactor, daemon.tcp, {"plaza": VOCABULARY})
    await client.hello(name="Ada")
    client.send(Join(daemon.remote.ask("rooms")[0]["id"]))
    assert (await client.expect(Frame, lambda frame: frame.tick > 1)).tick == 2
    await client.close()
