"""The examples in deploy/, in a real nginx."""

import json
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPSConnection
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from pytest_twisted import ensureDeferred

from tests.loopback import UPGRADE, request
from tests.service import nginx
from tests.service.outside import Caller, addresses, free_port, trusting
from tests.service.test_internet import play_over_tls

CROWD = 800  # With Debian's own main file, a worker has room for fewer than 384.


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True


@pytest.fixture
def site(start_daemon, issue, program, tmp_path):
    """nginx.conf, with nginx-path.conf in a second site beside it."""
    limits = "limits.connections_per_address = 1000\nlimits.hello_seconds = 600"
    daemon, certificate = start_daemon(nginx.TRUSTED + limits), issue()
    secure, plain, other = (free_port() for _ in range(3))
    upstream = {"http://127.0.0.1:8080": daemon.http}
    ipv6 = "listen [::1]" if has_ipv6() else "# [::1]"
    changes = {
        "listen 443": f"listen 127.0.0.1:{secure}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen [::]:443": f"{ipv6}:{secure}",
        "listen [::]:80": f"{ipv6}:{plain}",
        "/etc/letsencrypt/live/games.example.org/fullchain.pem": certificate.chain,
        "/etc/letsencrypt/live/games.example.org/privkey.pem": certificate.key,
    }
    text = nginx.example("nginx.conf", changes | upstream)
    text += f"server {{ listen 127.0.0.1:{other}; {nginx.example('nginx-path.conf', upstream)} }}"
    with nginx.running(program, tmp_path, text, secure):
        yield SimpleNamespace(
            daemon=daemon, certificate=certificate, secure=secure, plain=plain, other=other
        )


def ask(site, port, target, headers=None, host="127.0.0.1"):
    if port == site.secure:
        (context := trusting(site.certificate)).check_hostname = False
        connection = HTTPSConnection(host, port, context=context)
    else:
        connection = HTTPConnection(host, port)
    with closing(connection):
        connection.request("GET", target, headers=headers or {})
        response = connection.getresponse()
        response.body = response.read()
    return response


@ensureDeferred
async def test_it_carries_a_match_and_the_players_address(site):
    ada = await play_over_tls(site.secure, site.certificate, source="127.0.0.9")
    assert addresses(site.daemon) == {"Ada": "127.0.0.9"}
    await ada.close()
    assert ask(site, site.secure, "/api/matches/1/replay").body[:2] == b"\x1f\x8b"


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
def test_plain_http_leads_to_https_on_either_family(site, host):
    if host == "::1" and not has_ipv6():
        pytest.skip("this machine has no IPv6")
    moved = ask(site, site.plain, "/room/7?key=abc", {"Host": "games.example.org"}, host)
    assert moved.status == 301
    assert moved.headers["Location"] == "https://games.example.org/room/7?key=abc"
    assert ask(site, site.secure, "/healthz", host=host).status == 200


def test_no_key_reaches_a_log_even_when_requests_fail(site, tmp_path):
    site.daemon.stop()
    referrer = {"Referer": "https://games.example.org/room/7?key=SECRET"}
    for port, root, statuses in (
        (site.secure, "", [502, 413]),
        (site.other, "/play", [502, 413]),
        (site.plain, "", [301, 301]),
    ):
        for target in (f"{root}/room/7?key=SECRET", f"{root}/team/SECRET"):
            heads = referrer, referrer | {"Content-Length": "9999999"}
            assert [ask(site, port, target, head).status for head in heads] == statuses
    ask(site, site.other, "/elsewhere")
    assert "/elsewhere" in nginx.logs(tmp_path)
    assert "SECRET" not in nginx.logs(tmp_path)


def test_one_worker_holds_a_crowd(site):
    context = trusting(site.certificate)
    with ExitStack() as stack:
        for _ in range(CROWD):
            plain = socket.create_connection(("127.0.0.1", site.secure), 30)
            player = stack.enter_context(context.wrap_socket(plain, server_hostname="localhost"))
            player.sendall(request("/ws", headers=UPGRADE))
            assert player.recv(1024).startswith(b"HTTP/1.1 101")
        metrics = ask(site, site.secure, "/metrics").body.decode()
        assert f'gamed_connections{{transport="websocket"}} {CROWD}.0' in metrics


def test_under_a_path_the_rest_of_a_url_arrives_as_it_was_sent(site):
    name = "a//./b%41?"
    Caller(site.daemon.tcp).greeted(name)
    profile = ask(site, site.other, f"/play/api/players/{quote(name, safe='')}")
    assert json.loads(profile.body)["name"] == name
    assert ask(site, site.other, "/play").headers["Location"].endswith("/play/")
