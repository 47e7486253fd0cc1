"""TLS and the PROXY protocol."""

import json
import signal
import socket
import ssl
from urllib.request import urlopen

import pytest
from pytest_twisted import ensureDeferred
from twisted.internet import reactor
from twisted.internet.endpoints import TCP4ClientEndpoint, wrapClientTLS
from twisted.internet.ssl import Certificate, optionsForClientTLS

from gamed.ctl import spawn
from gamed.games.fencing.messages import VOCABULARY, Board
from protocols.client import Client
from protocols.lobby import Option
from protocols.messages import Finished, Goodbye, Hello, Leave, Open, Refused
from tests.service.nginx import TRUSTED
from tests.service.outside import Caller, addresses, eventually, free_port, trusting

VERSION_1 = b"PROXY TCP4 203.0.113.7 192.0.2.1 4000 7777\r\n"
VERSION_2 = (
    b"\r\n\r\n\0\r\nQUIT\n\x21\x21\0\x24" + b"\x20\x01\x0d\xb8" + bytes(11) + b"\7" + bytes(20)
)
MAPPED = (
    b"PROXY TCP6 ::ffff:203.0.113.7 ::1 4000 7777\r\n",
    VERSION_2[:16] + bytes(10) + b"\xff\xff" + bytes([203, 0, 113, 7]) + bytes(20),
)


async def play_over_tls(port, certificate, source="127.0.0.1"):
    """One short match of Fencing against a bot. Gives the client."""
    root = Certificate.loadPEM(certificate.root.cert_pem.bytes())
    plain = TCP4ClientEndpoint(reactor, "127.0.0.1", port, bindAddress=(source, 0))
    endpoint = wrapClientTLS(optionsForClientTLS("localhost", root), plain)
    url = f"wss://localhost:{port}/ws"
    client = await Client.connect(reactor, url, {"fencing": VOCABULARY}, endpoint)
    await client.hello(name="Ada")
    client.send(Open("fencing", [Option("seconds", "1"), Option("countdown_seconds", "0")], bots=2))
    await client.expect(Board, lambda board: board.clues)
    assert (await client.expect(Finished)).match == 1
    return client


@ensureDeferred
async def test_both_listeners_speak_tls_and_say_goodbye_through_it(start_daemon, issue):
    certificate = issue()
    daemon = start_daemon(certificate.settings)
    assert (daemon.http[:6], daemon.tcp[:4]) == ("https:", "tls:")
    assert json.load(urlopen(f"{daemon.http}/healthz", context=trusting(certificate)))["ready"]
    with pytest.raises(OSError, match="413"):
        urlopen(f"{daemon.http}/api/rooms/1/file", bytes(5000), context=trusting(certificate))
    ada = await play_over_tls(int(daemon.http.rpartition(":")[2]), certificate)
    bo = Caller(daemon.tcp, certificate).greeted("Bo")
    with pytest.raises(ConnectionResetError):
        Caller(daemon.tcp).greeted("Plain")
    daemon.process.terminate()
    assert bo.expect(Goodbye).reason == (await ada.expect(Goodbye)).reason == "stopping"


@pytest.mark.parametrize("by_endpoint", [False, True])
def test_sighup_brings_a_new_certificate_and_keeps_the_connections(
    start_daemon, issue, monkeypatch, by_endpoint
):
    old = issue()
    if by_endpoint:
        files = f"privateKey={old.key}:certKey={old.chain}:extraCertChain={old.chain}"
        monkeypatch.setattr(
            spawn, "_endpoint", lambda _: f"ssl:{free_port()}:interface=127.0.0.1:{files}"
        )
    daemon = start_daemon("" if by_endpoint else old.settings)
    ada = Caller(daemon.tcp, old).greeted("Ada")
    new = issue()
    daemon.process.send_signal(signal.SIGHUP)
    eventually(lambda: "Reloaded" in daemon.log.read_text())
    with pytest.raises(ssl.SSLCertVerificationError):
        Caller(daemon.tcp, old)
    new.key.write_text("Not yet written")
    daemon.process.send_signal(signal.SIGHUP)
    eventually(lambda: "The old settings stay" in daemon.log.read_text())
    Caller(daemon.tcp, new).greeted("Bo")
    ada.send(Leave())
    assert ada.expect(Refused).reason == "no_room"


@pytest.fixture
def behind_a_proxy(monkeypatch):
    monkeypatch.setattr(spawn, "ANY_PORT", f"haproxy:{spawn.ANY_PORT}")


@pytest.mark.usefixtures("behind_a_proxy")
def test_a_proxy_header_is_believed_only_from_a_trusted_proxy(start_daemon):
    daemon = start_daemon(TRUSTED)
    callers = [
        Caller(daemon.tcp, first=VERSION_1).greeted("One"),
        Caller(daemon.tcp, first=VERSION_2).greeted("Two"),
        Caller(daemon.tcp, first=b"PROXY UNKNOWN\r\n").greeted("Unknown"),
        Caller(daemon.tcp, source="127.0.0.2").greeted("Direct"),
        slow := Caller(daemon.tcp),
    ]
    slow.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    for byte in VERSION_1:
        slow.socket.send(bytes([byte]))
        daemon.remote.ask("rooms")
    slow.greeted("Slow")
    forger = Caller(daemon.tcp, source="127.0.0.2", first=VERSION_1)
    assert forger.expect(Goodbye).reason == "message_bytes"
    for header in (b"", b"PROXY TCP4 nonsense\r\n", b"PROXY " + bytes(5000)):
        with pytest.raises(ConnectionError):
            Caller(daemon.tcp, first=header).greeted("Headless")
    assert addresses(daemon) == {
        "One": "203.0.113.7",
        "Two": "2001:db8::7",
        "Unknown": "127.0.0.1",
        "Direct": "127.0.0.2",
        "Slow": "203.0.113.7",
    }
    assert len(callers) == daemon.remote.ask("status")["players"]


@pytest.mark.usefixtures("behind_a_proxy")
def test_tls_may_follow_a_proxy_header(start_daemon, issue):
    daemon = start_daemon(TRUSTED + (certificate := issue()).settings)
    ada = Caller(daemon.tcp, certificate, first=VERSION_1).greeted("Ada")
    assert addresses(daemon) == {"Ada": "203.0.113.7"}
    daemon.remote.ask("ban", target="203.0.113.0/24", is_name=False, seconds=None, reason="")
    assert ada.expect(Goodbye).reason == "banned"
    for header in (VERSION_1, *MAPPED):
        again = Caller(daemon.tcp, certificate, first=header)
        again.send(Hello(name="Other"))
        assert again.expect(Goodbye).reason == "banned"
