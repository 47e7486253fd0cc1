"""`gamedctl doctor`, against a real daemon behind a real nginx that is set up well and badly."""

import json
import os
import resource
import socket
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import trustme
from twisted.internet.task import Clock

from gamed import compiled
from gamed.admin.probes import LIFE_SECONDS, Probes
from gamed.ctl.doctor import inside, outside, visitor
from gamed.ctl.trial.proxy import find_nginx
from gamed.service import datafolder
from gamed.service.checkup import Checkup
from tests.forked import Forked
from tests.gamed.ctl.test_ctl import gamedctl
from tests.programs import needed
from tests.rig import result_of
from tests.service import nginx
from tests.service.outside import eventually, free_port
from web.probe import SECRET_HEADER, Arrival

SETTINGS = """
games.plaza.standing_bots = false
limits.store_bytes = 100_000_000
limits.tick_lateness_ms = 10_000
"""
FORWARDED = "proxy_set_header X-Forwarded-For $remote_addr;"
HOST = "proxy_set_header Host $http_host;"
PASS = "proxy_http_version 1.1;"
PROXIES = {
    "good": {},
    "appending": {"$remote_addr": "$proxy_add_x_forwarded_for"},
    "silent": {FORWARDED: ""},
    "garbling": {"$remote_addr": "nobody"},
    "own host": {HOST: ""},
    "own origin": {HOST: f"{HOST} proxy_set_header Origin http://$http_host;"},
    "no upgrade": {"proxy_set_header Upgrade $http_upgrade;": ""},
    "moved": {PASS: f"{PASS} return 301 https://new.example.org$request_uri;"},
    "other site": {PASS: f"{PASS} return 200 Hello;"},
    "no daemon": {PASS: f"{PASS} return 502;"},
}


def certificates(root):
    """Each with its key, as one PEM file."""
    now, link = datetime.now(UTC), root.create_child_ca()

    def issued(name="127.0.0.1", days=(-1, 89.5), by=link, links=2):
        begins, ends = (now + timedelta(day) for day in days)
        leaf = by.issue_cert(name, not_before=begins, not_after=ends)
        return b"".join(
            pem.bytes() for pem in (leaf.private_key_pem, *leaf.cert_chain_pems[:links])
        )

    return {
        "good": issued(),
        "short-lived": issued(days=(-2, 4.5)),
        "ending": issued(days=(-85, 5.5)),
        "ended": issued(days=(-90, -1)),
        "early": issued(days=(1, 90)),
        "misnamed": issued("games.example.org"),
        "no chain": issued(links=1),
        "stranger's": issued(by=trustme.CA()),
    }


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    program, folder, root = needed(find_nginx), tmp_path_factory.mktemp("doctor"), trustme.CA()
    root.cert_pem.write_to_path(folder / "root.pem")
    for name, content in (pems := certificates(root)).items():
        (folder / f"{name}.pem").write_bytes(content)
    with Forked(folder, SETTINGS) as daemon:
        upstream = {"http://127.0.0.1:8080": daemon.http}
        ports = {}
        while len({*ports.values()}) < len(names := {*PROXIES, *pems, "path"}):
            ports = {name: free_port() for name in names}
        text = nginx.example("nginx.conf", {}).split("server {")[0]
        for name in names - {"path"}:
            pem = f'"{folder}/{name if name in pems else "good"}.pem"'
            changes = {
                "listen 443": f"listen 127.0.0.1:{ports[name]}",
                "listen [::]:443 ssl;": "",
                "/etc/letsencrypt/live/games.example.org/fullchain.pem": pem,
                "/etc/letsencrypt/live/games.example.org/privkey.pem": pem,
            }
            example = nginx.example("nginx.conf", changes | upstream | PROXIES.get(name, {}))
            text += "server {" + example.split("server {")[1]
        under_a_path = nginx.example("nginx-path.conf", upstream)
        text += f"server {{ listen 127.0.0.1:{ports['path']}; {under_a_path} }}"
        with nginx.running(lambda _: program, folder, text, ports["good"]):
            yield SimpleNamespace(daemon=daemon, folder=folder, ports=ports)
    assert "Traceback" not in daemon.log.read_text()


@pytest.fixture
def site(served):
    settle(served.daemon, nginx.TRUSTED)
    datafolder.note_backup(served.daemon.remote.data, time.time())
    return served


def settle(daemon, settings):
    daemon.config.write_text(SETTINGS + settings)
    daemon.remote.ask("reload")


def doctor(daemon, *words):
    """Each check's line, by its name."""
    result = gamedctl("--data", daemon.remote.data, "doctor", "--json", *words)
    rows = json.loads(result.stdout)
    levels = {row["level"] for row in rows}
    assert result.exit_code == (1 if "fault" in levels else 3 if "warning" in levels else 0)
    assert all(bool(row["mend"]) == (row["level"] in ("fault", "warning")) for row in rows)
    return {row["check"]: f"{row['level']}: {row['found']} {row['mend']}" for row in rows}


def through(site, proxy):
    url = f"https://127.0.0.1:{site.ports[proxy]}"
    return doctor(site.daemon, "--ca", site.folder / "root.pem", url)


def troubles(lines):
    """A checkout may be uncompiled."""
    return {c: line for c, line in lines.items() if not line.startswith("ok") and c != "compiled"}


@pytest.mark.parametrize("proxy", ["good", "appending", "short-lived"])
def test_a_sound_site_has_nothing_to_mend(site, proxy):
    lines = through(site, proxy)
    assert troubles(lines) == {}
    assert [*lines] == [
        *("daemon", "site", "address", "host", "scheme", "websocket", "certificate"),
        *("descriptors", "disk", "backup", "compiled"),
    ]
    assert lines["compiled"].startswith("ok" if compiled.is_compiled() else "warning")


@pytest.mark.parametrize(
    ("proxy", "expected"),
    [
        ("silent", {"address": "fault: What stands at 127.0.0.1 does not pass on"}),
        ("garbling", {"address": "fault: The proxy passes on nobody as an address"}),
        ("own host", {"host": "fault: The Host header", "websocket": "refused with 403"}),
        ("own origin", {"scheme": "fault: The Origin header"}),
        ("no upgrade", {"websocket": "pass on the Upgrade and Connection headers"}),
        ("moved", {"site": "redirects to https://new.example.org/ "}),
        ("other site", {"site": "answers 200, but not as this gamed would"}),
        ("no daemon", {"site": "answers 502"}),
        ("ending", {"certificate": "warning: It has 5 days left"}),
        ("ended", {"certificate": "fault: It ran out on"}),
        ("early", {"certificate": "fault: It is not trusted: certificate is not yet valid"}),
        ("misnamed", {"certificate": "fault: It is not for 127.0.0.1"}),
        ("no chain", {"certificate": "fault: Its chain leads to no known authority"}),
        ("stranger's", {"certificate": "fault: Its chain leads to no known authority"}),
    ],
)
def test_each_mistake_in_the_proxy_is_named_and_no_other(site, proxy, expected):
    found = troubles(through(site, proxy))
    assert found.keys() == expected.keys()
    assert all(words in found[check] for check, words in expected.items()), found


def test_too_little_and_too_much_trust_are_named(site):
    settle(site.daemon, "")
    assert 'Add "127.0.0.1" to access.trusted_proxies' in through(site, "good")["address"]
    assert troubles(doctor(site.daemon, site.daemon.http)) == {}
    settle(site.daemon, 'access.trusted_proxies = ["0.0.0.0/0"]')
    assert "A player can claim any address" in through(site, "appending")["address"]


def test_a_site_under_a_path_is_checked_there(site):
    url = f"http://127.0.0.1:{site.ports['path']}"
    assert troubles(doctor(site.daemon, f"{url}/play")) == {}
    assert "the site's whole path" in doctor(site.daemon, url)["site"]
    assert "TLS failed" in doctor(site.daemon, url.replace("http", "https"))["site"]


def test_plain_http_is_a_fault_anywhere_but_on_loopback():
    address = visitor.Address.read("http://games.example.org")
    arrival = Arrival("", 0, False, "", "", address.host, address.origin)
    assert outside._scheme(arrival, address).mend == "Serve the site over https."


def test_without_a_url_it_asks_the_daemons_own_listener_with_its_own_certificate(site):
    assert troubles(doctor(site.daemon)).keys() == {"address"}
    settle(site.daemon, 'tls = {certificate = "ending.pem", key = "ending.pem"}')
    assert doctor(site.daemon)["certificate"].startswith("warning: It has 5 days left")
    lines = gamedctl("--data", site.daemon.remote.data, "doctor").stdout.splitlines()
    assert [line.split()[:2] for line in lines[1:4]] == [
        *(["ok", "site"], ["skipped", "address"], ["ok", "websocket"])
    ]


def test_a_stopped_daemon_and_a_draining_one_are_named(site, tmp_path):
    nobody = SimpleNamespace(remote=SimpleNamespace(data=tmp_path))
    assert doctor(nobody)["daemon"].startswith("fault: No gamed is running")
    status = site.daemon.remote.ask("status")
    changes = {"storage_fault": "disk full"}, {"ready": False}, {"draining": True}, {"full": True}
    levels = [inside.daemon(status | change).level for change in changes]
    assert levels == ["fault", "fault", "warning", "warning"]


def test_descriptors_are_weighed_against_one_addresss_share_and_those_in_use(site):
    pid = site.daemon.process.pid
    usual = resource.prlimit(pid, resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (232, usual[1]))
        stack.callback(resource.prlimit, pid, resource.RLIMIT_NOFILE, usual)
        assert "and one address may take 512" in doctor(site.daemon)["descriptors"]
        settle(site.daemon, nginx.TRUSTED + "limits.connections_per_address = 5")
        assert doctor(site.daemon)["descriptors"].startswith("ok")
        port = int(site.daemon.http.rpartition(":")[2])
        for _ in range(170 - len(os.listdir(f"/proc/{pid}/fd"))):  # noqa: PTH208
            stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        eventually(lambda: doctor(site.daemon)["descriptors"].startswith("warning"))


def test_the_disk_is_weighed_against_what_the_database_may_take(site):
    site.daemon.config.write_text(SETTINGS.replace("100_000_000", str(2**60)))
    site.daemon.remote.ask("reload")
    assert "Free some, or lower limits.store_bytes" in doctor(site.daemon)["disk"]
    own = replace(Checkup(**site.daemon.remote.ask("checkup")), store_bytes=100)
    levels = [inside.disk(own, {"stored_bytes": stored}).level for stored in (80, 81, 101)]
    assert levels == ["ok", "warning", "fault"]


def test_a_disk_under_its_reserve_is_named_and_so_is_the_backup_that_it_stops(start_daemon):
    daemon = start_daemon(f"backups = {{folder = 'backups', reserve_bytes = {2**60}}}")
    eventually(lambda: daemon.remote.ask("checkup")["backup_fault"])
    lines = doctor(daemon)
    assert "under the reserve" in lines["disk"]
    assert "fault: The scheduled backup failed" in lines["backup"]
    assert "(backups.reserve_bytes)" in lines["backup"]


def test_a_backup_that_is_missing_or_old_is_named(site):
    data = site.daemon.remote.data
    datafolder.note_backup(data, time.time() - 8 * 86_400)
    assert "192 h ago. Add [backups]" in doctor(site.daemon)["backup"]
    own = Checkup(**site.daemon.remote.ask("checkup"))
    levels = [inside.backup(replace(own, backup_hours=h), time.time()).level for h in (6, 200)]
    assert levels == ["warning", "ok"]
    (data / datafolder.LAST_BACKUP).unlink()
    assert doctor(site.daemon)["backup"].startswith("warning: No backup")


def test_plain_and_stale_code_are_named(site):
    own = Checkup(**site.daemon.remote.ask("checkup"))
    cases = (True, False), (False, False), (True, True)
    mends = [inside.compiled(replace(own, compiled=c, stale=s)).mend[:11] for c, s in cases]
    assert mends == ["", "Install a C", "Run `make i"]


@pytest.mark.parametrize(
    ("change", "level"),
    [
        ({}, "ok"),
        ({"coordinator": False}, "fault"),
        ({"on_bus": False}, "fault"),
        ({"version": "2"}, "warning"),
        ({"full": True}, "warning"),
        ({"leaving": True}, "warning"),
    ],
)
def test_a_node_in_trouble_is_named(change, level):
    node = {"version": "1", "coordinator": False, "on_bus": True, "full": False, "leaving": False}
    roster = [node | {"name": "a", "coordinator": True} | change, node | {"name": "b"}]
    assert inside.nodes(roster).level == level


def test_without_the_secret_the_probe_is_like_any_missing_page(site):
    def ask(path, **headers):
        with closing(HTTPConnection(site.daemon.http.removeprefix("http://"))) as connection:
            connection.request("GET", path, headers=headers)
            return (response := connection.getresponse()).status, response.read()

    secret = site.daemon.remote.ask("probe")
    assert ask("/probe", **{SECRET_HEADER: secret})[0] == 200
    for wrong in ("", "x", secret[:-1], "é"):
        assert ask("/probe", **{SECRET_HEADER: wrong}) == ask("/nothing")


def test_the_secret_lapses():
    probes = Probes(clock := Clock())
    assert not probes.admits("")
    secret = result_of(probes.do_probe())
    clock.advance(LIFE_SECONDS - 1)
    assert probes.admits(secret)
    clock.advance(1)
    assert not probes.admits(secret)
    assert result_of(probes.do_probe()) != secret


@contextmanager
def rude_site(answer, trickle=b""):
    def serve():
        with suppress(OSError), server.accept()[0] as client:
            client.recv(4096)
            client.sendall(answer)
            while not done.wait(0.02):
                client.sendall(trickle)

    done = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}"
        done.set()


@pytest.mark.parametrize(
    "answer",
    [
        b"\x1b]0;title\x07\x1b[2J\x9b2J" + b"x" * 5000 + b"\r\n",
        b"HTTP/1.1 302 Found\r\nContent-Length: 0\r\nLocation: \x1b[2J\x9b\r\n ok  all\r\n\r\n",
    ],
)
def test_what_a_site_answers_stays_a_short_line_of_text(site, answer):
    with rude_site(answer) as url:
        line = doctor(site.daemon, url)["site"]
    assert (line.startswith("fault"), "2J" in line, line.isprintable()) == (True, True, True)
    assert len(line) < 300


def test_a_site_that_trickles_is_given_up(site, monkeypatch):
    monkeypatch.setattr(visitor, "SECONDS", 0.2)
    with rude_site(b"HTTP/1.1 200 OK\r\nSlow: ", b"z") as url:
        assert "nothing came within 0.2 s" in doctor(site.daemon, url)["site"]


@pytest.mark.parametrize("url", ["", "ftp://x", "https://me:SECRET@x", "http://x:port", "a b"])
def test_a_wrong_url_is_refused_and_not_repeated(tmp_path, url):
    result = gamedctl("--data", tmp_path, "doctor", url)
    assert (result.exit_code, result.output[:22]) == (1, "Error: Give an address")
    assert "SECRET" not in result.output
