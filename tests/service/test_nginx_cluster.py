"""deploy/nginx-cluster.conf, in a real nginx, in front of servers that say who they are."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from signal import SIGCONT, SIGSTOP
from threading import Thread

import pytest

from gamed.ctl.trial.proxy import PrivateProxy, main_file
from gamed.ctl.trial.server import free_port
from tests.loopback import UPGRADE, request
from tests.programs import needed
from tests.service import nginx
from tests.service.outside import eventually


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = self.server.health if self.path == "/healthz" else 200
        if "full" in self.path:
            status = 503
        if self.path != "/healthz":
            self.server.requests.append((self.path, self.headers["X-Forwarded-For"], body))
        self.send_response(status)
        self.send_header("Node", self.server.name)
        self.end_headers()

    do_POST = do_GET

    def log_message(self, *_):
        pass


class StandIn:
    """A node that can be ill, frozen or dead."""

    def __init__(self, name):
        self.name, self.port = name, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        self.http = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.http.name, self.http.health, self.http.requests = self.name, 200, []
        Thread(target=self.http.serve_forever, args=[0.01], daemon=True).start()

    def sicken(self):
        self.http.health = 503

    def freeze(self):
        self.http.shutdown()

    def close(self):
        self.freeze()
        self.http.server_close()


@pytest.fixture
def nodes():
    with ExitStack() as stack:
        yield {name: stack.enter_context(closing(StandIn(name))) for name in "abc"}


@pytest.fixture
def proxy(nodes, tmp_path):
    with needed(PrivateProxy, tmp_path, {name: nodes[name].url for name in "ab"}) as proxy:
        yield proxy


def ask(proxy, target, body=None):
    """Gives the status, and who answered."""
    with closing(HTTPConnection("127.0.0.1", proxy.port, timeout=20)) as connection:
        connection.request("POST" if body else "GET", target, body)
        response = connection.getresponse()
        return response.status, response.headers["Node"]


def who(proxy, target, body=None):
    """Who answer a few requests, each of which succeeds."""
    answers = {ask(proxy, target, body) for _ in range(4)}
    assert {status for status, _ in answers} == {200}
    return "".join(sorted(name for _, name in answers))


def test_nginx_finds_no_fault_in_the_file_with_its_tls(issue, program, tmp_path):
    certificate = issue()
    changes = {
        "listen 443": f"listen 127.0.0.1:{free_port()}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen [::]": "# ",
        "/etc/letsencrypt/live/games.example.org/fullchain.pem": certificate.chain,
        "/etc/letsencrypt/live/games.example.org/privkey.pem": certificate.key,
    }
    site = nginx.example("nginx-cluster.conf", changes)
    (file := tmp_path / "nginx.conf").write_text(main_file(tmp_path, site))
    subprocess.run([program("nginx"), "-t", "-c", file, "-e", "stderr"], check=True)


def test_a_named_node_serves_and_otherwise_any(proxy, nodes):
    for target, names in {
        "/ws?node=a": "a",
        "/ws?x=1&node=B": "b",
        "/ws?node=c": "ab",
        f"/ws?node=127.0.0.1:{nodes['c'].port}": "ab",
        "/api/rooms": "ab",
    }.items():
        eventually(lambda target=target, names=names: who(proxy, target) == names)
    assert nodes["c"].http.requests == []
    proxy.add("c", nodes["c"].url)
    eventually(lambda: who(proxy, "/ws?node=c") == "c")


def test_a_request_arrives_once_and_as_it_was_sent(proxy, nodes):
    target, body = "/api/players/a%2F/./b%2541?node=a&full=1", b"x" * 100_000
    assert ask(proxy, target, body)[0] == 503
    assert nodes["a"].http.requests + nodes["b"].http.requests == [(target, "127.0.0.1", body)]
    eventually(lambda: who(proxy, "/") == "ab")


@pytest.mark.parametrize("fault", [StandIn.close, StandIn.freeze, StandIn.sicken])
def test_a_node_is_passed_over_until_it_is_well(proxy, nodes, fault):
    fault(nodes["a"])
    assert ask(proxy, "/ws?node=a") == (200, "b")
    assert who(proxy, "/") == who(proxy, "/api/admin/me", b"{}") == "b"
    nodes["a"].close()
    nodes["a"].start()
    eventually(lambda: who(proxy, "/") == "ab")


def test_when_none_is_healthy_all_still_serve_and_no_key_is_logged(proxy, nodes):
    for node in nodes.values():
        node.sicken()
    assert (who(proxy, "/"), who(proxy, "/ws?node=a")) == ("ab", "a")
    for node in nodes.values():
        node.close()
    assert ask(proxy, "/room/7?key=SECRET")[0] == 502
    assert "SECRET" not in proxy.log.read_text() + (proxy.folder / "access.log").read_text()


def test_a_websocket_passes_a_frozen_daemon_and_may_then_be_quiet(start_daemon, tmp_path):
    a, b = (start_daemon(nginx.TRUSTED + "limits.hello_seconds = 600") for _ in "ab")
    with (
        needed(PrivateProxy, tmp_path, {"a": a.http, "b": b.http}) as proxy,
        socket.create_connection(("127.0.0.1", proxy.port), 20) as player,
        ExitStack() as stack,
    ):
        os.kill(a.process.pid, SIGSTOP)
        stack.callback(os.kill, a.process.pid, SIGCONT)
        player.sendall(request("/ws?node=a", headers=UPGRADE))
        assert player.recv(1024).startswith(b"HTTP/1.1 101")
        time.sleep(1.2)  # Longer than a node may take over its /healthz.
        player.sendall(b"\x89\x80mask")
        assert player.recv(1024) == b"\x8a\x00"
