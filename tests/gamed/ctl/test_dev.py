"""`gamedctl dev` without a browser: whom it answers, what it watches, and how it ends."""

from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from click.testing import CliRunner
from twisted.internet.task import Clock

from gamed.ctl.dev import faults
from gamed.ctl.dev.project import Project
from gamed.ctl.dev.sockets import Delay
from gamed.ctl.dev.watch import POLL_SECONDS, Watch
from gamed.ctl.main import main
from tests.dev_server import DevServer, is_running
from tests.service.outside import eventually

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
STRANGERS = [
    {"Host": "rebound.example"},
    {"Host": "localhost.example"},
    {"Host": "rebound.example", "Origin": "http://rebound.example"},
    {"Origin": "https://other.example"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
]


def ask(host, path, headers):
    with closing(HTTPConnection(host, timeout=30)) as connection:
        connection.request("GET", path, headers=(UPGRADE if path.endswith("ws") else {}) | headers)
        return connection.getresponse()


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("")


def test_it_answers_only_its_own_pages_and_leaves_nothing_even_when_killed(tmp_path_factory):
    server = DevServer(tmp_path_factory.mktemp("d"), source="game/src")
    drop_in = "twisted/plugins/gamed_fourfall.py"
    (server.source / drop_in).write_text("")
    with server:
        server.says("gamed_fourfall.py makes no game")
        assert ask(server.host, "/seat/Ann/", {}).status == 503
        server.edit(drop_in, "import nowhere\n")
        server.says("No module named 'nowhere'")
        server.edit(drop_in)
        server.says("fourfall is running")

        own = {"Origin": server.url, "Sec-Fetch-Site": "same-origin"}
        for path in ("/", "/dev/index.js", "/api/games", "/seat/Ann/", "/ws", "/seat/Ann/ws"):
            assert ask(server.host, path, own).status == (101 if path.endswith("ws") else 200)
            assert {ask(server.host, path, headers).status for headers in STRANGERS} == {403}
        for path, framers in (("/", "'none'"), ("/seat/Ann/", "'self'")):
            policy = ask(server.host, path, own).headers["Content-Security-Policy"]
            assert f"frame-ancestors {framers}" in policy

        children = server.children()
        ports = [
            f"{socket.laddr.ip}:{socket.laddr.port}"
            for process in (psutil.Process(server.process.pid), *children)
            for socket in process.net_connections()
            if socket.status == psutil.CONN_LISTEN
        ]
        assert ports == [server.host]
        assert not (server.home / "real").exists()

        server.process.kill()
        eventually(lambda: not any(map(is_running, children)))
        assert (len(children), [*server.home.iterdir()]) == (2, [])


@pytest.mark.parametrize(
    ("games", "flags", "complaint"),
    [
        ([], [], "holds no game"),
        (["ludo", "snap"], [], "with --game: ludo, snap"),
        (["ludo"], ["--game", "snap"], "with --game: ludo"),
    ],
)
def test_it_says_so_when_it_cannot_tell_which_game_is_meant(tmp_path, games, flags, complaint):
    write(tmp_path, *(f"twisted/plugins/gamed_{game}.py" for game in games))
    result = CliRunner().invoke(main, ["dev", str(tmp_path), *flags])
    assert (result.exit_code, complaint in result.output) == (1, True)


def test_only_a_games_own_sources_are_watched(tmp_path):
    sources = {"twisted/plugins/gamed_ludo.py", "ludo/rules.py", "ludo/maps/first.toml"}
    write(tmp_path, *sources, "output.txt", "ludo/.#rules.py", "ludo/client/index.js")
    write(tmp_path, "tests/test_ludo.py", ".venv/a.py", "env/pyvenv.cfg", "env/b.py", "build/c.py")
    assert set(Project.find(tmp_path).sources()) == {tmp_path / name for name in sources}


def test_a_save_in_several_steps_is_one_change(tmp_path):
    clock, changes, file = Clock(), [], tmp_path / "rules.py"
    Watch(clock, tmp_path.iterdir, lambda: changes.append(file.exists() and file.read_text()))
    for text in ("", "x", "x = 1"):
        file.write_text(text)
        clock.advance(POLL_SECONDS * 1.01)
    clock.pump([POLL_SECONDS] * 5)
    file.unlink()
    clock.pump([POLL_SECONDS] * 5)
    assert changes == ["x = 1", False]


def test_a_loop_that_never_ends_is_interrupted(monkeypatch):
    def spin():
        faults.expect_turn()
        for _ in range(10**9):
            pass

    monkeypatch.setattr(faults, "STUCK_SECONDS", 0.01)
    with pytest.raises(TimeoutError, match="may never end"):
        spin()


def test_latency_delays_each_message_alike_and_keeps_their_order():
    clock, arrivals, seconds = Clock(), [], iter([3, 3, 0, 0])
    delay = Delay(clock, seconds.__next__)
    for name, wait in (("a", 1), ("b", 1), ("c", 5), ("d", 0)):
        delay.call(lambda name: arrivals.append((name, clock.seconds())), name)
        clock.pump([0] + [1] * wait)
    assert arrivals == [("a", 3), ("b", 4), ("c", 4), ("d", 7)]
