"""
The rig behind real loopback ports, and clients on bare sockets that share no code with it.

The rig's clock is fake, so only a test moves deadlines. The reactor runs while a test waits.
"""

import inspect
import json
import socket
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

import pytest
from pytest_twisted import blockon
from twisted.internet import reactor
from twisted.internet.defer import ensureDeferred
from twisted.internet.task import deferLater

from protocols.messages import VOCABULARY, Entered, Goodbye, Hello, Join, Refused, Welcome
from protocols.transport.connection import LINGER_SECONDS
from protocols.transport.tcp import TCPFactory
from protocols.vocabulary import FIRST_GAME_TYPE, encode, type_of
from tests.rig import Rig
from web.site import Site

HOME, NEXT_DOOR = "127.0.0.1", "127.0.0.2"
PATIENCE_SECONDS = 20  # Only a failing test waits this long.
SOCKET_BUFFER = 32 * 1024  # Small, so that a client who does not read is soon felt.

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """For a conftest. pytest-twisted would call each test inside the reactor, unable to wait."""
    test = pyfuncitem.obj
    test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    return True


def wait(awaitable):
    return blockon(ensureDeferred(awaitable).addTimeout(PATIENCE_SECONDS, reactor))


def turn():
    blockon(deferLater(reactor, 0.0005))


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        turn()
    return result


@pytest.fixture
def serve(tmp_path):
    """Starts a `Server`, given the limits that differ from the defaults."""
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(closing(Server(tmp_path, **limits)))


@pytest.fixture
def server(serve):
    return serve()


class Server(Rig):
    def __init__(self, folder, **limits):
        super().__init__(folder, "".join(f"limits.{k} = {v!r}\n" for k, v in limits.items()))
        self.gateway = self.core.gateway
        self.ports = {}
        self.streams = []
        site = Site(self.gateway, self.api, self.core.catalogue.translators)
        factories = {"ws": site, "tcp": TCPFactory(self.gateway)}
        for name, factory in factories.items():
            port = self.ports[name] = reactor.listenTCP(0, factory, interface=HOME)
            port.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SOCKET_BUFFER)

    def url(self, scheme):
        return f"{scheme}://{HOME}:{self.ports[scheme].getHost().port}/ws"

    def sockets(self):
        """The server's ends of the connections that it has not closed."""
        selectables = {*reactor.getReaders(), *reactor.getWriters()}
        return [s for s in selectables if getattr(s, "server", None) in self.ports.values()]

    def dial(self, scheme, address=HOME):
        return {"ws": WebSocketPeer, "tcp": TCPPeer}[scheme](self, address)

    def player(self, scheme, name, room=None, address=HOME):
        peer = self.dial(scheme, address)
        peer.send(Hello(name=name))
        peer.welcome = peer.expect(Welcome)
        if room:
            peer.send(Join(room.charter.id))
            peer.seat = peer.expect(Entered).seat
        return peer

    def http(self, address=HOME):
        return HTTPStream(self, "ws", address)

    def get(self, target, method="GET", headers=None, body=b"", address=HOME):
        stream = self.http(address)
        response = stream.ask(target, method, headers, body)
        stream.cut()
        return response

    def close(self):
        for stream in self.streams:
            stream.cut()
        for port in self.ports.values():
            wait(port.stopListening())
        until(lambda: not self.sockets())
        stopped = ensureDeferred(self.core.stop())
        self.advance(LINGER_SECONDS)  # The rig's own visitors never hang up.
        wait(stopped)


class Stream:
    """It reads only when asked to, so left alone it is a client that has stopped reading."""

    def __init__(self, server, port, address):
        self.server = server
        self.unread = bytearray()
        self.ended = False
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SOCKET_BUFFER)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.socket.bind((address, 0))
        self.socket.connect((HOME, server.ports[port].getHost().port))
        self.socket.setblocking(False)
        server.streams.append(self)

    def write(self, data):
        left = bytearray(data)

        def sent():
            with suppress(BlockingIOError):
                del left[: self.socket.send(left)]
            return not left

        until(sent)

    def read(self, count):
        until(lambda: len(self.unread) >= count or not self._fill())
        assert len(self.unread) >= count, f"the stream ended with {bytes(self.unread[:200])}"
        data, self.unread = bytes(self.unread[:count]), self.unread[count:]
        return data

    def rest(self):
        """All that comes before an orderly end. A reset raises."""
        until(lambda: not self._fill())
        return self.read(len(self.unread))

    def cut(self):
        self.socket.close()

    def _fill(self):
        with suppress(BlockingIOError):
            data = self.socket.recv(2**16)
            self.unread += data
            self.ended = not data
        return not self.ended


@dataclass
class Response:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        assert self.headers["content-type"] == "application/json"
        return json.loads(self.body)


def request(target, method="GET", headers=None):
    lines = [f"{name}: {value}" for name, value in {"Host": HOME, **(headers or {})}.items()]
    return "\r\n".join([f"{method} {target} HTTP/1.1", *lines, "", ""]).encode("latin-1")


class HTTPStream(Stream):
    def ask(self, target, method="GET", headers=None, body=b""):
        length = {"Content-Length": len(body)} if body else {}
        self.write(request(target, method, {**length, **(headers or {})}) + body)
        return self.response(bodiless=method == "HEAD")

    def response(self, bodiless=False):
        status = int(self._line().split()[1])
        fields = (line.split(": ", 1) for line in iter(self._line, ""))
        headers = {name.lower(): value for name, value in fields}
        if bodiless or status in (101, 204, 304):
            body = b""
        elif "content-length" in headers:
            body = self.read(int(headers["content-length"]))
        elif "transfer-encoding" in headers:
            body = b"".join(iter(self._chunk, b""))
        else:
            body = self.rest()
        return Response(status, headers, body)

    def _line(self):
        until(lambda: b"\r\n" in self.unread or not self._fill())
        return self.read(self.unread.index(b"\r\n") + 2)[:-2].decode("latin-1")

    def _chunk(self):
        return self.read(int(self._line(), 16) + 2)[:-2]


class Peer:
    """A player's end. It answers nothing by itself, and `events` has all that it has read."""

    def __init__(self):
        self.events = []
        self._game = None

    def framed(self, message):
        payload = message if isinstance(message, bytes) else encode(message)
        return self.header(len(payload)) + payload

    def send(self, *messages):
        self.write(b"".join(map(self.framed, messages)))

    def expect(self, kind, where=lambda _: True):
        while True:
            payload = self.payload()
            vocabulary = VOCABULARY if type_of(payload) < FIRST_GAME_TYPE else self._game
            self.events.append(event := vocabulary.decode_event(payload))
            if isinstance(event, Entered):
                self._game = self.server.core.games[event.game].vocabulary
            if isinstance(event, kind) and where(event):
                return event
            assert not isinstance(event, Goodbye | Refused), event

    def is_served(self):
        """A round trip, after which the server has handled all that was sent before."""
        self.send(b"\x7f\xff")
        return self.expect(Refused).command == 0x7FFF

    def goodbye(self, code=1000):
        """Why the server closed, which must be the last thing that it says."""
        goodbye = self.expect(Goodbye)
        assert self.rest() == self.farewell(code)
        return goodbye


class TCPPeer(Peer, Stream):
    def __init__(self, server, address):
        Peer.__init__(self)
        Stream.__init__(self, server, "tcp", address)

    def farewell(self, code):
        return b""

    def header(self, length):
        return length.to_bytes(4)

    def payload(self):
        return self.read(int.from_bytes(self.read(4)))


class WebSocketPeer(Peer, HTTPStream):
    def __init__(self, server, address):
        Peer.__init__(self)
        HTTPStream.__init__(self, server, "ws", address)
        assert self.ask("/ws", headers=UPGRADE).status == 101

    def farewell(self, code):
        return bytes([0x80 | CLOSE, 2]) + code.to_bytes(2)

    def header(self, length, opcode=BINARY, final=True):
        """Its mask is all zeros, so the payload follows as it is."""
        size = bytes([0x80 | length]) if length < 126 else b"\xfe" + (length & 0xFFFF).to_bytes(2)
        if length >= 2**16:
            size = b"\xff" + length.to_bytes(8)
        return bytes([final << 7 | opcode]) + size + bytes(4)

    def send_frame(self, opcode, payload=b"", final=True):
        self.write(self.header(len(payload), opcode, final) + payload)

    def frame(self):
        first, length = self.read(2)
        if length >= 126:
            length = int.from_bytes(self.read(2 if length == 126 else 8))
        return first & 0x0F, self.read(length)

    def next_frame(self, wanted):
        while (frame := self.frame())[0] != wanted:
            assert frame[0] != CLOSE, "the server has closed"
        return frame[1]

    def payload(self):
        return self.next_frame(BINARY)
