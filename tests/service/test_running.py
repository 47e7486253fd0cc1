"""Reloading, stopping, backups and faults, with a real daemon."""

import json
import resource
import signal
import socket
import sqlite3
import stat
import time
from contextlib import closing
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from gamed.ctl.spawn import Spawned
from protocols.lobby import Notice, Option
from protocols.messages import (
    Entered,
    Finished,
    Goodbye,
    Hello,
    Join,
    Open,
    Paused,
    Pong,
    Refused,
    Said,
    Say,
    Stakes,
    Welcome,
)
from tests.gamed.ctl.test_ctl import gamedctl
from tests.gamed.games.fencing.files.samples import XD
from tests.service.outside import Caller, eventually


def fencing(seconds):
    options = [Option("seconds", str(seconds)), Option("countdown_seconds", "0")]
    return Open("fencing", options, bots=2)


def in_a_match(daemon, seconds):
    ada = Caller(daemon.tcp).greeted("Ada")
    ada.send(fencing(seconds))
    ada.expect(Stakes)
    return ada


def ctl(daemon, *words):
    return gamedctl("--data", daemon.remote.data, *words)


def test_a_reload_applies_what_it_can_and_names_the_rest(daemon):
    ada = Caller(daemon.tcp).greeted("Ada")
    ada.send(Join(1))
    daemon.config.write_text("limits.chat_lines = 1\ngames.plaza.standing_bots = true")
    restart = "Reloaded. These need a restart: games.plaza.standing_bots\n"
    assert ctl(daemon, "reload").stdout == restart
    daemon.config.write_text("limits.chat_lines = 9\nlimits.chat_line = 9")
    assert "limits.chat_line: no such key" in ctl(daemon, "reload").stderr
    daemon.process.send_signal(signal.SIGHUP)
    eventually(lambda: "The old settings stay" in daemon.log.read_text())
    ada.send(Say("One"), Say("Two"))
    assert (ada.expect(Said).text, ada.expect(Refused).reason) == ("One", "chat_lines")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is good"),
        ('http = "haproxy:systemd:domain=INET:name=http"', "is good"),
        ('http = "haproxy:ssl:443"', "use the [tls] settings"),
        ('http = "8080"', "http: cannot listen on 8080"),
        ('access.trusted_proxies = ["proxy.example"]', "'proxy.example' is no address or range"),
        ('access.allowed_origins = ["example.org"]', "'example.org' is no origin"),
        ('tls = {certificate = "none.pem", key = "key.pem"}', "none.pem: No such file"),
        ('tls = {certificate = "key.pem", key = "key.pem"}', "key.pem: holds no PEM certificate"),
        ('tls = {certificate = "chain.pem", key = "old.pem"}', "old.pem is not the key of"),
        ('tls = {certificate = "chain.pem", key = "key.pem", listeners = ["HTTP"]}', "is good"),
    ],
)
def test_config_check_names_the_fault(tmp_path, issue, text, cause):
    issue().key.rename(tmp_path / "old.pem")
    issue()
    (file := tmp_path / "gamed.toml").write_text(text)
    checked = gamedctl("config", "check", file)
    assert (cause in checked.output, checked.exit_code) == (True, cause != "is good")


@pytest.mark.cold_start
def test_a_drain_lets_the_match_end_and_then_stops(daemon):
    ada = in_a_match(daemon, 2)
    assert ctl(daemon, "drain").stdout == "Draining. Matches to wait for: 1.\n"
    assert ada.expect(Notice).reason == "announcement"
    assert "about to stop" in ctl(daemon, "open", "fencing").stderr
    assert (ada.expect(Finished).match, ada.expect(Goodbye).reason) == (1, "stopping")
    ada.close()
    assert daemon.process.wait(30) == 0


def test_an_operator_bans_lists_unbans_kicks_announces_and_resets(daemon):
    ada, bo = (Caller(daemon.tcp).greeted(name) for name in ("Ada", "Bo"))
    assert ctl(daemon, "announce", "Back", "soon").stdout == "Players told: 2.\n"
    assert "such as 10m" in ctl(daemon, "ban", "Ada", "--for", "soon").stderr
    assert ctl(daemon, "ban", "Ada", "--for", "2D").stdout == "Banned. Removed: Ada.\n"
    assert [ban["target"] for ban in json.loads(ctl(daemon, "bans", "--json").stdout)] == ["Ada"]
    ctl(daemon, "unban", "Ada"), ctl(daemon, "kick", "Bo")
    assert (ada.expect(Goodbye).reason, bo.expect(Goodbye).reason) == ("banned", "kicked")
    again = Caller(daemon.tcp)
    again.send(Hello(name="Ada", password=ctl(daemon, "reset-password", "Ada").stdout.strip()))
    assert again.expect(Welcome).player == ada.welcome.player
    top = ctl(daemon, "top").stdout
    assert ("of a core" in top, "Stadium" in top) == (True, True)


def test_a_backup_taken_while_serving_restores_players_files_and_the_live_match(daemon, tmp_path):
    (puzzle := tmp_path / "mine.xd").write_text(XD)
    assert ctl(daemon, "puzzle", "add", puzzle).exit_code == 0
    ada, backup = in_a_match(daemon, 600), tmp_path / "backup.db"
    with closing(sqlite3.connect(daemon.remote.data / "gamed.db")) as db:
        eventually(lambda: db.execute("SELECT 1 FROM checkpoint_recordings").fetchall())
    assert ctl(daemon, "backup", backup).exit_code == 0
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "exists already" in ctl(daemon, "backup", backup).stderr
    assert "another gamed is using" in ctl(daemon, "restore", backup).stderr
    elsewhere = Spawned(tmp_path)
    assert "not a database" in ctl(elsewhere, "restore", puzzle).stderr
    assert ctl(elsewhere, "restore", backup).exit_code == 0
    assert "has a database" in ctl(elsewhere, "restore", backup).stderr
    assert ctl(elsewhere, "puzzle", "list").stdout == ctl(daemon, "puzzle", "list").stdout
    with elsewhere:
        again = Caller(elsewhere.tcp)
        again.send(Hello(key=ada.welcome.key))
        assert (again.expect(Entered).game, again.expect(Paused).missing) == ("fencing", [])


@pytest.mark.cold_start
def test_a_locked_database_shows_in_healthz_and_does_not_prevent_a_stop(daemon):
    def health():
        try:
            return urlopen(f"{daemon.http}/healthz").status
        except HTTPError as error:
            return json.load(error)

    in_a_match(daemon, 1)
    with closing(sqlite3.connect(daemon.remote.data / "gamed.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        fault = eventually(lambda: (now := health()) != 200 and now["unsaved_results"] and now)
        assert fault["storage_fault"] == "database is locked"
        daemon.process.terminate()
        daemon.process.wait(30)
    assert "lacks the writes" in ctl(daemon, "backup", daemon.log.with_name("b.db")).stderr
    daemon.start()
    assert len(json.load(urlopen(f"{daemon.http}/api/matches"))) == 1


@pytest.mark.cold_start
def test_a_stop_gives_up_on_a_database_that_was_locked_just_before(daemon):
    in_a_match(daemon, 600)
    with closing(sqlite3.connect(daemon.remote.data / "gamed.db", isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        ctl(daemon, "ban", "10.0.0.1")
        daemon.process.terminate()
        daemon.process.wait(30)
        assert "for the next start" in daemon.log.read_text()
        (rooms := daemon.remote.data / "rooms").mkdir()
        (rooms / "yard.toml").write_text('name = "Yard"\ndoor = [0, 0]\nplan = "000"')
        daemon.launch()
        assert daemon.process.wait(30) == 1
    assert "could not start: database is locked" in daemon.log.read_text()


def test_running_out_of_descriptors_turns_newcomers_away_and_spares_the_rest(daemon):
    ada = Caller(daemon.tcp).greeted("Ada")
    resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (100, 100))
    crowd = [socket.create_connection(("127.0.0.1", urlsplit(daemon.tcp).port)) for _ in range(150)]
    assert crowd[-1].recv(1) == b""
    ada.send(fencing(1))
    assert ada.expect(Finished).match == 1
    assert daemon.remote.ask("status")["refusals"] > 50
    for connection in crowd:
        connection.close()
    eventually(lambda: daemon.remote.ask("status")["connections"] == 1)
    Caller(daemon.tcp).greeted("Bo")


def test_what_was_sent_during_a_stall_is_no_flood(daemon):
    ada = in_a_match(daemon, 600)
    daemon.process.send_signal(signal.SIGSTOP)
    ada.send(*[Pong()] * 200, Say("Still here"))
    time.sleep(2.5)
    daemon.process.send_signal(signal.SIGCONT)
    assert ada.expect(Said).text == "Still here"
    ada.send(*[Pong()] * 1000)
    assert ada.expect(Goodbye).reason == "messages_per_second"
