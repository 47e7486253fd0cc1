"""The short cuts past Twisted give the same stream as the ordinary path, over real sockets."""

import socket
import ssl
from contextlib import closing, contextmanager, suppress
from types import SimpleNamespace

import pytest
import trustme
from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.internet import reactor
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.ssl import PrivateCertificate
from twisted.protocols.tls import TLSMemoryBIOFactory

from protocols.shortcuts import BUSY_EVENTS, BUSY_SECONDS, NAP_SECONDS, Poller, direct_writer
from tests.loopback import HOME, turn, until, wait

AUTHORITY = trustme.CA()
CERTIFICATE = PrivateCertificate.loadPEM(
    AUTHORITY.issue_cert(HOME).private_key_and_cert_chain_pem.bytes()
)

SIZES = st.sampled_from([0, 1, 200, 5000, 70_000, 300_000])
STEPS = st.lists(
    st.tuples(st.sampled_from(["short", "ordinary", "turn", "read"]), SIZES), max_size=25
)


class End(Protocol):
    """The server's end. It is its own producer, to hear when the buffer is full."""

    paused = lost = False

    def connectionMade(self):
        self.transport.registerProducer(self, True)
        self.factory.ends.append(self)

    def connectionLost(self, reason):
        self.lost = True

    def pauseProducing(self):
        self.paused = True

    def resumeProducing(self):
        self.paused = False

    def stopProducing(self):
        pass


def succeeds(attempt):
    with suppress(BlockingIOError, ssl.SSLWantReadError):
        return [attempt()]


@contextmanager
def connected(tls=False):
    factory = Factory.forProtocol(End)
    factory.ends = []
    served = TLSMemoryBIOFactory(CERTIFICATE.options(), False, factory) if tls else factory
    port = reactor.listenTCP(0, served, interface=HOME)
    port.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32_768)
    client = socket.create_connection((HOME, port.getHost().port))
    client.setblocking(False)
    if tls:
        AUTHORITY.configure_trust(context := ssl.create_default_context())
        client = context.wrap_socket(client, server_hostname=HOME, do_handshake_on_connect=False)
        until(lambda: succeeds(client.do_handshake))
    with closing(client):
        (end,) = until(lambda: factory.ends)
        yield end, client
    until(lambda: end.lost)
    wait(port.stopListening())


def read_up_to(client, received, length):
    def enough():
        while len(received) < length and (more := succeeds(lambda: client.recv(2**20))):
            received.extend(*more)
        return len(received) >= length

    until(enough)


@pytest.mark.parametrize("tls", [False, True])
def test_any_mix_of_short_and_ordinary_writes_arrives_whole_and_in_order(tls):
    @settings(max_examples=25)
    @given(STEPS)
    def check(steps):
        with connected(tls) as (end, client):
            writers = {"short": direct_writer(end.transport), "ordinary": end.transport.write}
            sent, received = bytearray(), bytearray()
            for number, (step, size) in enumerate(steps):
                if step in writers:
                    writers[step](data := bytes([number]) * size)
                    sent += data
                elif step == "turn":
                    turn()
                else:
                    read_up_to(client, received, min(len(sent), len(received) + size))
            read_up_to(client, received, len(sent))
            assert received == sent

    check()


def test_an_idle_socket_is_written_without_a_turn_of_the_reactor():
    with connected() as (end, client):
        direct_writer(end.transport)(b"now")
        client.settimeout(5)
        assert (client.recv(9), end.transport in reactor.getWriters()) == (b"now", False)


def test_a_full_buffer_pauses_the_producer_until_it_has_been_read():
    with connected() as (end, client):
        write, written = direct_writer(end.transport), 0
        while not end.paused:
            write(bytes(1000))
            written += 1000
        read_up_to(client, bytearray(), written)
        assert not end.paused


@pytest.mark.parametrize("ending", ["loseWriteConnection", "abortConnection"])
def test_nothing_is_sent_after_the_end(ending):
    with connected() as (end, client):
        write = direct_writer(end.transport)
        getattr(end.transport, ending)()
        if ending == "loseWriteConnection":
            turn()
        write(b"too late")
        with suppress(ConnectionResetError):
            assert until(lambda: succeeds(lambda: client.recv(9))) == [b""]


def test_a_write_to_a_broken_connection_only_ends_it():
    with connected() as (end, client):
        write = direct_writer(end.transport)
        client.close()
        for _ in range(3):
            write(b"anyone there?")


class Bench:
    """A reactor whose sockets are all always ready, with a clock that only waiting moves."""

    def __init__(self, ready):
        self.now, self.naps, self.handled = 0.0, [], []
        self._selectables = {number: f"socket {number}" for number in range(ready)}
        self._poller = SimpleNamespace(poll=self.poll)
        self.iterate = Poller(self, self.sleep)

    def seconds(self):
        return self.now

    def sleep(self, seconds):
        self.naps.append(seconds)
        self.now += seconds

    def poll(self, timeout, most):
        self.waited = timeout
        return [(number, 1) for number in self._selectables]

    def _doReadOrWrite(self, selectable, descriptor, event):
        self.handled.append(selectable)


@pytest.mark.parametrize("timeout", [None, 0, NAP_SECONDS / 4, 1])
@pytest.mark.parametrize("ready", [BUSY_EVENTS // 2, BUSY_EVENTS * 2])
def test_a_nap_is_taken_only_when_busy_and_never_past_a_timer(timeout, ready):
    bench = Bench(ready)
    bench.now += BUSY_SECONDS
    bench.iterate(0)
    bench.iterate(timeout)
    longest = NAP_SECONDS if timeout is None else min(timeout, NAP_SECONDS)
    assert sum(bench.naps) == pytest.approx(longest if ready > BUSY_EVENTS else 0)
    assert timeout is bench.waited is None or sum(bench.naps) + bench.waited == pytest.approx(
        timeout
    )
    assert len(bench.handled) == 2 * ready


def test_a_socket_that_closes_or_fails_in_the_middle_of_a_round_holds_up_no_other(failures):
    bench = Bench(3)

    def handle(selectable, descriptor, event):
        bench.handled.append(selectable)
        del bench._selectables[1]

    bench._doReadOrWrite = handle
    bench.iterate(0)
    assert bench.handled == ["socket 0", "socket 2"]
    assert failures.pop().check(KeyError)
