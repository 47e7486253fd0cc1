"""A Habbo client that shares no code with the server's packets."""

import struct
from types import SimpleNamespace

from twisted.internet.address import IPv4Address
from twisted.internet.testing import StringTransport

from protocols.transport.dialects import DialectTCPFactory
from tests.rig import result_of


def body(*fields):
    def packed(field):
        if isinstance(field, bool):
            return bytes([field])
        if isinstance(field, int):
            return struct.pack(">i", field)
        if isinstance(field, str):
            return struct.pack(">h", len(field.encode())) + field.encode()
        return field

    return b"".join(map(packed, fields))


def packet(header, *fields):
    return struct.pack(">IH", len(data := body(*fields)) + 2, header) + data


def split(data):
    """The whole packets, as headers and bodies, and what is left."""
    packets = []
    while len(data) >= 4 and len(data) >= (end := 4 + int.from_bytes(data[:4])):
        packets.append((int.from_bytes(data[4:6]), data[6:end]))
        data = data[end:]
    return packets, data


def ticket(rig, name):
    return result_of(rig.core.people.accounts.ticket_for(name))


class Habbo(StringTransport):
    """On an in-memory transport."""

    def __init__(self, rig):
        super().__init__(IPv4Address("TCP", "192.0.2.9", 30000), IPv4Address("TCP", "192.0.2.1", 1))
        self.rig, self.ended = rig, False
        factory = DialectTCPFactory(
            rig.core.gateway, "habbo", rig.core.catalogue.translators["habbo"]
        )
        self.protocol = factory.buildProtocol(None)
        self.protocol.makeConnection(self)

    def send(self, header, *fields):
        self.protocol.dataReceived(packet(header, *fields))
        return self

    def log_in(self, name):
        self.send(4000, "NITRO-1-6-6", "HTML5", 2, 1).send(2419, ticket(self.rig, name), 0)
        self.send(357).take()
        return self

    def enter(self, room, key=""):
        return self.send(2312, room.charter.id, key).send(2300).take()

    def wait(self, seconds):
        for _ in range(int(seconds * 2)):
            self.rig.advance(0.5)
            self.send(2596)
        return self

    def take(self):
        """What has come since last time: `headers`, and `of(header)` for the bodies."""
        packets, rest = split(self.value())
        assert rest == b""
        self.clear()
        return SimpleNamespace(
            all=packets,
            headers=[header for header, _ in packets],
            of=lambda wanted: [data for header, data in packets if header == wanted],
        )

    def loseWriteConnection(self):
        self.ended = True

    def abortConnection(self):
        self.ended = True
