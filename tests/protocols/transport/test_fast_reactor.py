"""The short cuts past Twisted give the same stream as the ordinary path, over real sockets."""

import socket
import ssl
import struct
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest
import trustme
from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.internet import reactor
from twisted.internet.endpoints import TCP4ClientEndpoint, connectProtocol
from twisted.internet.epollreactor import EPollReactor
from twisted.internet.error import ConnectionRefusedError
from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.internet.protocol import Factory, Protocol
from twisted.internet.ssl import PrivateCertificate
from twisted.internet.utils import getProcessOutputAndValue
from twisted.protocols.tls import TLSMemoryBIOFactory
from zope.interface import alsoProvides

from gamed.limits import Limits
from protocols.limits.budget import NOBODY, SECONDS_PER_SEND, Budget
from protocols.limits.outbox import MOST_GATHERED_BYTES, Outbox
from protocols.limits.turns import Turns
from protocols.transport.direct_writer import direct_writer
from protocols.transport.fast_reactor import Poller, hasten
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
    received = b""

    def dataReceived(self, data):
        self.received += data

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


@pytest.fixture(autouse=True)
def iterations():
    """Puts the reactor on the lean loop, and lists that loop's iterations."""
    begun, turns = [], Turns(reactor)
    turns.timers_ran = lambda: begun.append(None)
    poller = Poller(reactor, turns, Outbox(), None)
    poller.take_over()
    yield begun
    poller.hand_back()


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
    @given(STEPS, st.booleans())
    def check(steps, held):
        with connected(tls) as (end, client):
            short = direct_writer(end.transport, outbox := Outbox())
            writers = {"short": short, "ordinary": lambda data: end.transport.write(data)}
            sent, received = bytearray(), bytearray()
            with ExitStack() as holding:
                for number, (step, size) in enumerate(steps):
                    if step in writers:
                        if held and not outbox.held:
                            holding.enter_context(outbox)
                        writers[step](data := bytes([number]) * size)
                        sent += data
                        continue
                    holding.close()
                    if step == "turn":
                        turn()
                    else:
                        read_up_to(client, received, min(len(sent), len(received) + size))
            read_up_to(client, received, len(sent))
            assert received == sent

    check()


def test_an_idle_socket_is_written_without_a_turn_of_the_reactor():
    with connected() as (end, client):
        direct_writer(end.transport, Outbox())(b"now")
        client.settimeout(5)
        assert (client.recv(9), end.transport in reactor.getWriters()) == (b"now", False)


def test_a_held_outbox_gathers_writes_up_to_a_bound_and_charges_whoever_made_them():
    budget, costs = Budget(reactor, Limits(), lambda: 0.0), []
    with connected() as (end, client):
        write = direct_writer(end.transport, budget.outbox)
        with budget.outbox:
            for data in (b"1", b"2"):
                budget.measure(NOBODY, lambda _, cost: costs.append(cost), write, (data,))
            assert not succeeds(lambda: client.recv(9))
        assert until(lambda: succeeds(lambda: client.recv(9))) == [b"12"]
        with budget.outbox:
            write(bytes(MOST_GATHERED_BYTES + 1))
            client.settimeout(5)
            assert client.recv(1) == bytes(1)
    assert costs == [SECONDS_PER_SEND, 0]


@pytest.mark.parametrize("ending", ["loseConnection", "loseWriteConnection"])
def test_what_an_outbox_holds_goes_before_the_end(ending):
    with connected() as (end, client), (outbox := Outbox()):
        direct_writer(end.transport, outbox)(b"last words")
        getattr(end.transport, ending)()
        assert until(lambda: succeeds(lambda: client.recv(99))) == [b"last words"]


def test_a_second_write_does_not_wait_for_the_first_to_be_acknowledged():
    with connected() as (end, _):
        direct_writer(end.transport, Outbox())
        assert end.transport.getTcpNoDelay()


def test_a_full_buffer_pauses_the_producer_until_it_has_been_read():
    with connected() as (end, client):
        write, written = direct_writer(end.transport, Outbox()), 0
        while not end.paused:
            write(bytes(1000))
            written += 1000
        read_up_to(client, bytearray(), written)
        assert not end.paused


@pytest.mark.parametrize("ending", ["loseWriteConnection", "abortConnection"])
def test_nothing_is_sent_after_the_end(ending):
    with connected() as (end, client):
        write = direct_writer(end.transport, Outbox())
        getattr(end.transport, ending)()
        if ending == "loseWriteConnection":
            turn()
        write(b"too late")
        with suppress(ConnectionResetError):
            assert until(lambda: succeeds(lambda: client.recv(9))) == [b""]


def test_a_write_to_a_broken_connection_only_ends_it():
    with connected() as (end, client):
        write = direct_writer(end.transport, Outbox())
        client.close()
        for _ in range(3):
            write(b"anyone there?")


def test_what_was_buffered_before_there_was_a_direct_writer_goes_first():
    with connected() as (end, client):
        end.transport.write(b"1")
        direct_writer(end.transport, Outbox())(b"2")
        read_up_to(client, received := bytearray(), 2)
        assert received == b"12"


@pytest.mark.parametrize("tls", [False, True])
def test_any_pieces_are_read_whole_and_in_order_and_then_the_end(tls):
    @settings(max_examples=25)
    @given(st.lists(st.tuples(st.sampled_from([1, 14, 5000]), st.booleans()), max_size=12))
    def check(pieces):
        with connected(tls) as (end, client):
            sent = b""
            for number, (size, pause) in enumerate(pieces):
                client.sendall(piece := bytes([number]) * size)
                sent += piece
                if pause:
                    turn()
            until(lambda: len(end.received) >= len(sent))
            assert end.received == sent

    check()


def test_a_protocol_that_fails_loses_its_connection_and_no_other(failures):
    with connected() as (bad, one), connected() as (good, other):
        bad.received = None
        one.send(b"1"), other.send(b"2")
        until(lambda: bad.lost and good.received)
        assert (good.lost, failures.pop().type) == (False, TypeError)


def test_a_connection_that_was_aborted_earlier_in_the_same_turn_is_not_read():
    with connected() as (first, one), connected() as (second, other):
        heard = []

        def abort_both(data):
            heard.append(data)
            for end in (first, second):
                end.transport.abortConnection()
                end.transport.write(b"x")  # It puts the descriptor back in the reactor.

        first.dataReceived = second.dataReceived = abort_both
        one.send(b"1"), other.send(b"2")
        until(lambda: first.lost and second.lost)
        assert len(heard) == 1


def test_a_reset_ends_the_connection():
    with connected() as (_, client):
        client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def test_the_start_of_each_iteration_is_announced(iterations):
    iterations.clear()
    reactor.iterate(), reactor.iterate()
    assert len(iterations) == 2


def test_a_client_that_has_finished_sending_can_still_be_answered():
    with connected() as (end, client):
        alsoProvides(end, IHalfCloseableProtocol)
        end.readConnectionLost = lambda: (end.transport.write(b"!"), end.transport.loseConnection())
        client.shutdown(socket.SHUT_WR)
        assert until(lambda: succeeds(lambda: client.recv(9))) == [b"!"]


def test_a_reset_ends_a_connection_that_is_only_being_written():
    with connected() as (end, client):
        end.transport.pauseProducing()
        end.transport.write(bytes(2**24))
        turn()
        client.close()


def test_a_refused_call_fails():
    with socket.socket() as deaf:
        deaf.bind((HOME, 0))
        with pytest.raises(ConnectionRefusedError):
            wait(connectProtocol(TCP4ClientEndpoint(reactor, *deaf.getsockname()), Protocol()))


def test_a_stopping_reactor_drops_every_socket_but_keeps_its_own_waker():
    other = EPollReactor()
    earlier = other.listenTCP(0, Factory(), interface=HOME)
    hasten(other, Turns(other), Outbox(), None)
    later = other.listenTCP(0, Factory(), interface=HOME)
    with earlier.socket, later.socket:
        assert (set(other.removeAll()), other.getReaders()) == ({earlier, later}, [other.waker])
    other.waker.connectionLost(None)


def test_a_child_process_is_fed_and_heard_through_its_pipes():
    data = bytes(300_000)
    assert wait(getProcessOutputAndValue("/bin/cat", stdinBytes=data)) == (data, b"", 0)
