"""What a dialect is written against: its translator's interface, and the line to its client."""

from typing import Any

from zope.interface import Interface

from protocols.transport.connection import Connection, Gateway
from protocols.vocabulary import Command, encode


class Line:
    """A connection, as its translator uses it. `port` is the one that the client called."""

    def __init__(self, gateway: Gateway, connection: Connection, write: Any, host: object) -> None:
        self.limits = gateway.limits
        self.connection = connection
        self.port: int | None = getattr(host, "port", None)
        self.paid_for = False  # The WebSocket frame around the next message has been counted.
        self._write = write
        self._traffic = gateway.traffic

    def message_began(self) -> bool:
        """Counts one of the client's messages towards its rate. Says whether we are still open."""
        if self.connection.open and not self.paid_for:
            self.connection.frame_began()
        self.paid_for = False
        return self.connection.open

    def command(self, command: Command) -> None:
        """Gives the daemon a command, as if the client had sent it."""
        self.connection.payload_received(encode(command))

    def reply(self, data: bytes) -> None:
        """Sends the client what the translator answers by itself."""
        if self.connection.has_room_for(len(data)):
            self._traffic.sent_bytes += len(data)
            self._write(data)


class ITranslator(Interface):
    """Turns one client's dialect into gamed's commands, and gamed's events into the dialect."""

    def connected(line: Line) -> None:
        """Hands over the line: before any data arrives, but perhaps after a `Goodbye`."""

    def data_received(data: bytes) -> None:
        """Takes the client's next bytes, which may be split anywhere."""

    def translate(payload: bytes) -> bytes:
        """What to tell the client of one of gamed's events, if anything."""
