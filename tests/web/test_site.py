from contextlib import suppress

import pytest
from twisted.logger import capturedLogs

from protocols.transport.connection import LINGER_SECONDS
from tests.loopback import NEXT_DOOR, UPGRADE, request, turn, until
from web import assets

BIG = 2**20
CHUNKED = request("/healthz", headers={"Transfer-Encoding": "chunked"})


@pytest.fixture
def big_file(tmp_path, monkeypatch):
    (tmp_path / "big.js").write_bytes(bytes(BIG))
    monkeypatch.setattr(assets, "SHELL", tmp_path)
    return "/static/big.js"


def test_requests_may_follow_one_another_on_a_connection(server):
    stream = server.http()
    stream.write(request("/api/matches") + request("/nothing") + request("/healthz"))
    assert [stream.response().status for _ in range(3)] == [200, 404, 200]


def test_a_connection_that_has_served_http_can_become_a_websocket(server):
    stream = server.http()
    assert stream.ask("/healthz").status == 200
    response = stream.ask("/ws", headers=UPGRADE)
    assert response.headers["sec-websocket-accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="


def test_a_plain_get_of_the_websocket_is_told_to_upgrade(server):
    assert server.get("/ws").status == 426
    assert not server.gateway.connections


@pytest.mark.parametrize(
    "change",
    [
        {"Sec-WebSocket-Version": "99"},
        {"Sec-WebSocket-Version": "x"},
        {"Sec-WebSocket-Key": "short"},
        {"Sec-WebSocket-Key": "\xff" * 22 + "=="},
        {"Upgrade": "\xff"},
        {"Host": "a:b"},
        {"Sec-WebSocket-Extensions": "permessage-deflate; client_max_window_bits=x"},
    ],
    ids=str,
)
def test_a_broken_upgrade_is_400(server, change):
    assert server.get("/ws", headers=UPGRADE | change).status == 400
    assert not server.gateway.connections


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"nonsense\r\n\r\n", id="no request"),
        pytest.param(request("/api/players/%ff"), id="path"),
        pytest.param(request("/", headers={"Host": "\xff"}), id="host bytes"),
        pytest.param(request("/", headers={"Host": "a..b"}), id="host labels"),
        pytest.param(request("/", headers={"Content-Length": "-1"}), id="length"),
        pytest.param(request("/", headers={"Content-Length": "9" * 5000}), id="long length"),
        pytest.param(request("/", headers={f"X-{n}": "x" * 99 for n in range(170)}), id="headers"),
        pytest.param(request("/", headers={"X": "x" * 9000, "Y": "y" * 9000}), id="long head"),
        pytest.param(request("/", headers={"X": "\r\n x" * 100}), id="folded lines"),
        pytest.param(request("/", headers={"Cookie": ";" * 401}), id="cookies"),
        pytest.param(request("/", headers={"Accept-Encoding": "a," * 401}), id="list"),
        pytest.param(request("/?" + "a=&" * 401), id="query"),
        pytest.param(request("/" + "%41" * 1001), id="escapes"),
        pytest.param(request("/" * 401), id="segments"),
        pytest.param(CHUNKED + b"1\r\nx\r\n" * 300, id="chunks"),
        pytest.param(CHUNKED + b"0\r\n" + b"a\r\n" * 400, id="trailers"),
    ],
)
def test_a_broken_request_is_400_and_no_fault_of_ours(server, data):
    stream = server.http()
    stream.write(data)
    assert stream.response().status == 400


def test_each_request_on_a_connection_may_have_many_headers_and_some_small_chunks(server):
    stream, headers = server.http(), {f"X-{n}": "a, b; c=d/e" for n in range(90)}
    for _ in range(3):
        assert stream.ask("/healthz", headers=headers).status == 200
        stream.write(CHUNKED + b"1\r\nx\r\n" * 200 + b"0\r\nChecksum: 1\r\n\r\n")
        assert stream.response().status == 200


def test_a_body_may_be_as_long_as_a_message(server):
    assert server.get("/healthz", body=bytes(4096)).status == 200


@pytest.mark.parametrize("more", [{}, {"Expect": "100-continue"}])
def test_a_longer_body_is_413_before_it_comes(server, more):
    stream = server.http()
    response = stream.ask("/healthz", "POST", {"Content-Length": 4097, **more})
    assert response.status == 413
    assert response.json == {
        "reason": "message_bytes",
        "detail": "That is too large: the limit is 4096 bytes.",
    }


def test_a_chunked_body_is_413_once_it_passes_the_limit(server):
    stream, chunk = server.http(), b"800\r\n" + bytes(0x800) + b"\r\n"
    stream.write(CHUNKED + chunk * 3 + b"0\r\n\r\n" + request("/healthz"))
    assert stream.response().status == 413
    assert stream.rest() == b""


def test_a_refusal_reaches_a_client_that_is_still_sending(server):
    assert server.get("/healthz", "POST", body=bytes(8 * BIG)).status == 413


def test_a_client_that_ignores_its_refusal_is_dropped(server):
    assert server.http().ask("/", "POST", {"Content-Length": BIG}).status == 413
    server.advance(LINGER_SECONDS)
    until(lambda: not server.sockets())


def test_an_address_past_its_share_is_429_until_it_closes_one(serve):
    server = serve(connections_per_address=2)
    held = [server.http(), server.http()]
    assert [stream.ask("/healthz").status for stream in held] == [200, 200]
    response = server.get("/healthz")
    assert response.status == 429
    assert response.json["reason"] == "connections_per_address"
    assert server.get("/healthz", address=NEXT_DOOR).status == 200
    held[0].cut()
    until(lambda: len(server.sockets()) == 1)
    assert server.get("/healthz").status == 200


def test_an_exempt_address_has_no_share_to_pass(serve):
    server = serve(connections_per_address=1, exempt_addresses=["127.0.0.0/8"])
    assert [server.http().ask("/healthz").status for _ in range(3)] == [200] * 3


def test_websockets_and_failed_upgrades_do_not_use_up_the_share_for_http(serve):
    server = serve(connections_per_address=1)
    server.player("ws", "Ada")
    assert server.get("/ws").status == 426
    assert server.get("/healthz").status == 200


def test_an_idle_connection_is_closed_without_a_word_in_the_log(server):
    stream = server.http()
    assert stream.ask("/healthz").status == 200
    with capturedLogs() as events:
        server.advance(10.1)
    assert (stream.rest(), events) == (b"", [])


def test_a_connection_in_use_stays_open(server):
    stream = server.http()
    for _ in range(10):
        assert stream.ask("/healthz").status == 200
        server.advance(9)


def test_a_request_that_trickles_in_for_ever_is_cut_off(serve):
    server = serve(hello_seconds=1000)
    stream = server.http()
    stream.write(b"GET / HTTP/1.1\r\n")
    for _ in range(5):
        stream.write(b"X-More: soon\r\n")
        assert server.get("/healthz").status == 200
        server.advance(9.1)
    until(lambda: not server.sockets())


@pytest.mark.parametrize("headers", [{}, {"Connection": "close"}])
def test_a_download_that_is_never_read_is_cut_off(server, big_file, headers):
    stream = server.http()
    stream.write(request(big_file, headers=headers))
    assert stream.response(bodiless=True).status == 200

    def dropped():
        server.advance(45)
        return not server.sockets()

    until(dropped)


@pytest.mark.parametrize("size", [BIG, 20_000])
def test_little_is_held_for_a_client_that_asks_on_and_does_not_read(
    server, big_file, tmp_path, size
):
    (tmp_path / "big.js").write_bytes(bytes(size))
    stream, count = server.http(), 8 * BIG // size
    stream.write(request(big_file) * count)
    with suppress(BlockingIOError):
        for _ in range(100):
            stream.socket.sendall(request("/healthz", headers={"X": "x" * 10_000}))
            turn()
    (end,) = server.sockets()
    assert len(end.dataBuffer) + end._tempDataLen < 200_000
    assert sum(map(len, end.protocol._dataBuffer)) < 200_000
    assert [len(stream.response().body) for _ in range(count)] == [size] * count


def test_a_slow_download_that_moves_is_not(server, big_file):
    stream = server.http()
    stream.write(request(big_file))
    assert stream.response(bodiless=True).status == 200
    for _ in range(2):
        server.advance(30)
        assert stream.read(BIG // 2) == bytes(BIG // 2)
