"""The bus's client, on a real server."""

import os
import socket
import time
from contextlib import ExitStack
from signal import SIGCONT, SIGSTOP

import pytest
import trustme
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.task import Clock, deferLater

from gamed.cluster import valkey_connection
from gamed.cluster.valkey import UNSENT_BYTES, Valkey
from gamed.cluster.valkey_connection import BEAT_SECONDS, SILENT_BEATS
from gamed.ctl.trial.server import free_port
from gamed.ctl.trial.valkey import PrivateValkey
from protocols.refusal import Refusal
from tests.programs import needed

USERS = """
user least on >p@ss/SECRET resetchannels &gamed* +publish +subscribe +unsubscribe +ping
user dumb on >SECRET allchannels +@all -publish
user deaf on >SECRET allchannels +@all -subscribe
"""
MEGABYTE = bytes(range(256)) * 4096


async def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        await deferLater(reactor, 0.002)


@pytest.fixture(autouse=True)
def beats(monkeypatch):
    """Connections count silence on this clock, so a busy machine drops none."""
    clock, real = Clock(), valkey_connection.Connection
    monkeypatch.setattr(valkey_connection, "Connection", lambda _: real(clock))
    return clock


@pytest.fixture
def server(tmp_path):
    """With the ways into it as `urls`."""
    ca, port = trustme.CA(), free_port()
    ca.cert_pem.write_to_path(tmp_path / "ca.pem")
    ca.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(tmp_path / "both.pem")
    tls = f"tls-port {port}\ntls-cert-file both.pem\ntls-key-file both.pem\ntls-ca-cert-file ca.pem"
    with needed(PrivateValkey, tmp_path, USERS + tls) as server:
        server.tls = f"valkeys://:{server.password}@localhost:{port}"
        server.ca, server.own = (
            f"ssl_ca_certs={tmp_path}/ca.pem",
            f"ssl_certfile={tmp_path}/both.pem",
        )
        server.urls = {
            "plain": server.url,
            "tls": f"{server.tls}?{server.ca}&{server.own}",
            "least": f"redis://least:p%40ss%2FSECRET@127.0.0.1:{server.port}",
        }
        yield server


@pytest.fixture
def join(server):
    """Gives a client whose channel's messages gather in `heard`."""
    with ExitStack() as stack:

        async def join(channel, way="plain"):
            bus = Valkey(reactor, server.urls[way])
            bus.heard = []
            bus.listen(channel, bus.heard.append)
            stack.callback(bus.stop)
            await bus.start()
            assert bus.connected
            return bus

        yield join


async def refusal(url):
    with pytest.raises(Refusal) as refused:
        await Valkey(reactor, url).start()
    assert "\n" not in refused.value.detail
    assert "SECRET" not in refused.value.detail
    return refused.value.detail


def about_the_bus(log):
    return [line.split(" ", 4)[4] for line in log if line.startswith("The bus at")]


@pytest.mark.parametrize("way", ["plain", "tls", "least"])
@ensureDeferred
async def test_messages_arrive_whole_and_in_order_and_a_stop_lets_them_out(join, way):
    a, b = await join("gamed:a", way), await join("gamed:b", way)
    sent = [b"", b"12", b"\r\n\xff", MEGABYTE * 6, *(b"%d" % n for n in range(1000))]
    a.publish([("gamed:a", b"own"), *(("gamed:b", payload) for payload in sent[:500])])
    await until(lambda: a.heard)
    a.publish([("gamed:b", payload) for payload in sent[500:]])
    a.stop()
    assert not a.connected
    await until(lambda: len(b.heard) == len(sent))
    assert (a.heard, b.heard == sent) == ([b"own"], True)


@pytest.mark.parametrize("way", ["plain", "tls"])
@ensureDeferred
async def test_last_words_need_no_turn_of_the_reactor(server, join, way):
    a = await join("a", way)
    with socket.create_connection(("127.0.0.1", server.port), 30) as other:
        other.sendall(f"AUTH {server.password}\r\nSUBSCRIBE b\r\n".encode())
        lines = other.makefile("rb")
        assert b":1\r\n" in lines
        a.publish([("b", b"farewell")])
        a.stop()
        assert b"farewell\r\n" in lines


@ensureDeferred
async def test_a_new_subscription_replaces_the_old_and_misses_no_answer(join):
    a, heard = await join("old"), []
    a.publish([("old", b"on its way")])
    a.listen("passing", heard.append)
    a.listen("new", heard.append)
    assert not a.connected
    a.publish([("old", b"stale"), ("passing", b"stale"), ("new", b"fresh")])
    await until(lambda: heard)
    assert (a.connected, a.heard, heard) == (True, [], [b"fresh"])


@ensureDeferred
async def test_a_receiver_that_fails_costs_only_its_message(join, failures):
    a, heard = await join("a"), []
    a.listen("a", lambda payload: heard.append(int(payload)))
    a.publish([("a", b"one"), ("a", b"2")])
    await until(lambda: heard)
    assert (heard, a.connected, failures.pop().type) == ([2], True, ValueError)


@pytest.mark.parametrize("way", ["plain", "tls"])
@ensureDeferred
async def test_it_outlives_its_server_and_says_so_once(server, join, log, way):
    a = await join("a", way)
    server.kill()
    await until(lambda: not a.connected)
    a.publish([("a", b"lost")])
    await deferLater(reactor, 0.4)  # For some tries that fail.
    server.start()
    await until(lambda: a.connected)
    a.publish([("a", b"found")])
    await until(lambda: a.heard)
    assert a.heard == [b"found"]
    assert about_the_bus(log) == ["closed the connection; reconnecting", "is back"]


@ensureDeferred
async def test_a_server_that_returns_with_another_password_is_named(server, join, log):
    a = await join("a")
    server.password = "another"
    server.start()
    await until(lambda: len(about_the_bus(log)) == 2)
    assert "refused the login" in about_the_bus(log)[1]
    assert not a.connected


@pytest.mark.parametrize("way", ["plain", "least"])
@ensureDeferred
async def test_pings_keep_it_until_the_server_freezes(server, join, beats, log, way):
    a = await join("gamed:a", way)
    for _ in range(2 * SILENT_BEATS):
        beats.advance(60)  # As after a stall of this process.
        await until(lambda: not (a._publisher._silent_beats or a._subscriber._silent_beats))
    os.kill(server.pid, SIGSTOP)
    beats.pump([BEAT_SECONDS] * int(3 / BEAT_SECONDS))
    assert not a.connected
    os.kill(server.pid, SIGCONT)
    await until(lambda: a.connected)
    assert about_the_bus(log) == ["does not answer; reconnecting", "is back"]


@pytest.mark.parametrize("way", ["plain", "tls"])
@ensureDeferred
async def test_only_what_is_unsent_is_bounded(server, join, log, way):
    a, most = await join("a", way), UNSENT_BYTES // len(MEGABYTE)
    for _ in range(most // 6 + 1):
        a.publish([("nobody", MEGABYTE * 6), ("a", b"")])
        await until(lambda: a.heard)
        a.heard.clear()
    os.kill(server.pid, SIGSTOP)
    for _ in range(2 * most):
        a.publish([("nobody", MEGABYTE)])
    assert not a.connected
    os.kill(server.pid, SIGCONT)
    await until(lambda: a.connected)
    assert about_the_bus(log) == ["does not keep up; reconnecting", "is back"]


@ensureDeferred
async def test_once_stopped_it_stays_away(server, join):
    a = await join("a")
    server.start()
    await until(lambda: not a.connected)
    a.stop()
    await deferLater(reactor, 0.3)
    assert not a.connected


@ensureDeferred
async def test_a_start_that_fails_names_the_cause(server):
    there, tls = f"127.0.0.1:{server.port}", server.tls
    for url, cause in {
        f"redis://:SECRET@127.0.0.1:{free_port()}": "cannot be reached: connection was refused",
        f"redis://{there}": "it needs a password",
        f"redis://:SECRET@{there}": "the password is wrong",
        f"redis://dumb:SECRET@{there}": "may not publish",
        f"redis://deaf:SECRET@{there}": "may not subscribe",
        tls.replace("valkeys", "valkey"): "use rediss://",
        f"{tls}?{server.own}": "certificate that is not trusted",
        server.urls["tls"].replace("localhost", "127.0.0.1"): "certificate for another name",
        f"{tls}?{server.ca}": "ssl_certfile",
        f"{tls}?ssl_ca_certs={server.folder}/none.pem": "none.pem: No such file",
    }.items():
        assert cause in await refusal(url)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (b"-ERR unknown command `HELLO`, with args beginning with: `SECRET`\r\n", "too old"),
        (b"HTTP/1.1 400 Bad Request\r\n", "neither Valkey nor Redis"),
        (b"", "does not answer"),
    ],
)
@ensureDeferred
async def test_a_start_names_a_server_that_is_of_no_use(beats, answer, cause):
    class Other(Protocol):
        def dataReceived(self, data):
            self.transport.write(answer)
            beats.pump([] if answer else [BEAT_SECONDS] * SILENT_BEATS)

    port = reactor.listenTCP(0, Factory.forProtocol(Other), interface="127.0.0.1")
    assert cause in await refusal(f"redis://:SECRET@127.0.0.1:{port.getHost().port}")
    await port.stopListening()
