"""A real daemon as its operator and its clients see it. Everything here blocks."""

import socket
import ssl
import time
from urllib.parse import urlsplit

from protocols.messages import VOCABULARY, Hello, Welcome
from protocols.vocabulary import FIRST_GAME_TYPE, encode, type_of


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def trusting(certificate):
    certificate.root.configure_trust(context := ssl.create_default_context())
    return context


class Caller:
    """A raw TCP client. `first` goes ahead of everything, even of TLS."""

    def __init__(self, url, certificate=None, source="127.0.0.1", first=b""):
        self.socket = socket.create_connection(("127.0.0.1", urlsplit(url).port), 30, (source, 0))
        self.socket.sendall(first)
        if certificate:
            self.socket = trusting(certificate).wrap_socket(
                self.socket, server_hostname="localhost"
            )
        self._file = self.socket.makefile("rb")

    def send(self, *commands):
        self.socket.sendall(b"".join(len(p).to_bytes(4) + p for p in map(encode, commands)))

    def expect(self, kind):
        seen = []
        while head := self._file.read(4):
            payload = self._file.read(int.from_bytes(head))
            if type_of(payload) < FIRST_GAME_TYPE:
                seen.append(VOCABULARY.decode_event(payload))
                if isinstance(seen[-1], kind):
                    return seen[-1]
        raise ConnectionResetError(f"the stream ended after {seen[-3:]}")

    def greeted(self, name):
        self.send(Hello(name=name))
        self.welcome = self.expect(Welcome)
        return self

    def close(self):
        self._file.close()
        self.socket.close()


def addresses(daemon):
    return {player["name"]: player["address"] for player in daemon.remote.ask("players")}
