"""Origins, forwarded addresses, security headers and metrics."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from gamed.service.settings import Access
from protocols.messages import Goodbye, Hello, Join
from tests import loopback
from tests.loopback import HOME, NEXT_DOOR, UPGRADE
from tests.rig import STANDING_ROOMS
from tests.toy import Do


def allow(server, **access):
    server.settings.access.adopt(Access(**access))


@pytest.mark.parametrize(
    ("origin", "allowed", "status"),
    [
        (f"http://{HOME}", [], 101),
        (f"http://{HOME}:81", [], 403),
        ("https://evil.example", [], 403),
        ("null", [], 403),
        ("http://[", [], 403),
        ("https://friend.example", ["HTTPS://Friend.example:443/"], 101),
        ("http://friend.example", ["https://friend.example"], 403),
        ("https://friend.example.evil.example", ["https://friend.example"], 403),
        ("https://any.example", ["*"], 101),
    ],
)
def test_only_our_own_pages_and_allowed_ones_may_connect(server, origin, allowed, status):
    allow(server, allowed_origins=allowed)
    assert server.get("/ws", headers=UPGRADE | {"Origin": origin}).status == status


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("example.org:443", "https://example.org", 101),
        ("Example.org:80", "http://example.org", 101),
        ("[2001:db8::1]:443", "https://[2001:db8::1]", 101),
        ("example.org:8443", "https://example.org:8443", 101),
        ("example.org:443", "http://example.org", 403),
        ("example.org:8443", "https://example.org", 403),
    ],
)
def test_a_host_may_name_its_schemes_usual_port(server, host, origin, status):
    assert server.get("/ws", headers=UPGRADE | {"Host": host, "Origin": origin}).status == status


def test_a_unix_sockets_peer_or_a_mapped_range_may_be_a_proxy():
    assert Access(trusted_proxies=["local"]).trusts("local")
    assert not Access(trusted_proxies=["local", "0.0.0.0/0", "::/0"]).trusts("unknown")
    assert Access(trusted_proxies=["::ffff:10.0.0.0/104"]).trusts("10.1.2.3")


def test_only_an_allowed_origin_may_read_the_api(server):
    allow(server, allowed_origins=["https://friend.example"])
    for origin, shown in (("https://friend.example", True), ("https://evil.example", False)):
        headers = server.get("/api/rooms", headers={"Origin": origin}).headers
        assert (headers.get("access-control-allow-origin") == origin) == shown


@pytest.mark.parametrize(
    ("peer", "header", "address"),
    [
        (NEXT_DOOR, "203.0.113.7", NEXT_DOOR),
        (HOME, "203.0.113.7", "203.0.113.7"),
        (HOME, "6.6.6.6, 203.0.113.7, 10.1.2.3", "203.0.113.7"),
        (HOME, "6.6.6.6, nonsense", "unknown"),
        (HOME, "6.6.6.6,", "unknown"),
        (HOME, "local", "unknown"),
        (HOME, "203.0.113.9:4711, 10.1.2.3:80", "203.0.113.9"),
        (HOME, "[2001:db8::1]:80", "2001:db8::1"),
        (HOME, "[2001:db8::1]", "2001:db8::1"),
        (HOME, "[::FFFF:cb00:7107]:80", "203.0.113.7"),
        (HOME, "2001:DB8:0::1%<b>", "2001:db8::1"),
        (HOME, "::ffff:203.0.113.7", "203.0.113.7"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_trusted_proxies(
    server, monkeypatch, peer, header, address
):
    allow(server, trusted_proxies=[HOME, "10.0.0.0/8"])
    monkeypatch.setitem(loopback.UPGRADE, "X-Forwarded-For", header)
    server.player("ws", "Ada", address=peer)
    assert [connection.address for connection in server.gateway.connections] == [address]


def test_players_behind_a_proxy_each_have_their_own_share(serve, monkeypatch):
    server = serve(connections_per_address=1)
    allow(server, trusted_proxies=[HOME])
    assert server.http().ask("/healthz").status == 200
    for name, address in (("Ada", "203.0.113.1"), ("Bo", "203.0.113.2")):
        monkeypatch.setitem(loopback.UPGRADE, "X-Forwarded-For", address)
        server.player("ws", name)
    assert server.dial("ws").expect(Goodbye).reason == "connections_per_address"


@pytest.mark.parametrize("target", ["/", "/api/rooms", "/static/index.js", "/no/such"])
def test_every_answer_has_the_security_headers(server, target):
    headers = server.get(target).headers
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert (headers["x-content-type-options"], headers["referrer-policy"]) == (
        "nosniff",
        "no-referrer",
    )


@pytest.mark.parametrize(
    ("access", "headers", "status"),
    [
        ({}, {}, 200),
        ({}, {"X-Forwarded-For": "127.0.0.1"}, 403),
        ({"trusted_proxies": [HOME]}, {"X-Forwarded-For": "203.0.113.7"}, 403),
        *(
            ({"trusted_proxies": [HOME]}, {"X-Forwarded-For": hop}, 403)
            for hop in ("203.0.113.9:4711", "[2001:db8::1]:80", "unknown", "127.0.0.1, unix:", ",")
        ),
        ({"trusted_proxies": [HOME]}, {}, 200),
        ({"metrics_addresses": ["10.0.0.0/8"]}, {}, 403),
        (
            {"trusted_proxies": [HOME], "metrics_addresses": ["10.0.0.0/8"]},
            {"X-Forwarded-For": "10.0.0.9"},
            200,
        ),
    ],
)
def test_metrics_are_for_loopback_unless_configured(server, access, headers, status):
    allow(server, **access)
    assert server.get("/metrics", headers=headers).status == status


def test_metrics_count_what_has_happened(server):
    ada = server.player("ws", "Ada", server.open())
    ada.send(Do("begin"), Join(404), Hello())
    ada.expect(loopback.Refused), ada.expect(loopback.Refused)
    server.get("/api/players/nobody")
    server.advance(1)
    families = text_string_to_metric_families(server.get("/metrics").body.decode())
    values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    expected = {
        ("gamed_connections", "websocket"): 1,
        ("gamed_connections", "tcp"): 0,
        ("gamed_rooms", "plaza"): STANDING_ROOMS,
        ("gamed_matches", "toy"): 1,
        ("gamed_refusals_total", "no_room"): 1,
        ("gamed_refusals_total", "out_of_turn"): 1,
        ("gamed_refusals_total", "no_player"): 1,
        ("gamed_tick_seconds_count", "toy"): 4,
        ("gamed_tick_lateness_seconds_count", "toy"): 4,
        ("gamed_ready",): 1,
        ("gamed_store_limit_bytes",): 8 * 2**30,
        ("gamed_storage_queue",): 0,
        ("gamed_storage_failures_total",): 0,
    }
    assert {key: values[key] for key in expected} == expected
    assert values["gamed_disk_free_bytes",] > 0
    assert values["gamed_sent_bytes_total",] > values["gamed_received_bytes_total",] > 30
