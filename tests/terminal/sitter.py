"""The terminal client without a terminal, on the rig's clock and in-memory connections."""

import urwid
from twisted.internet.address import IPv4Address
from twisted.internet.defer import succeed
from twisted.internet.error import ConnectionDone, ConnectionRefusedError
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from gamed.terminal.drawing import width_of
from gamed.terminal.keyring import Keyring
from gamed.terminal.screen import Screen
from gamed.terminal.session import Session
from protocols.client import Client
from protocols.messages import Join
from protocols.transport.tcp import TCPFactory

urwid.set_encoding("utf-8")


class Wire(StringTransport):
    """One direction of a connection. What is written arrives with the next turn of the clock."""

    def __init__(self, sitter, far_end):
        super().__init__(peerAddress=IPv4Address("TCP", "192.0.2.9", 1))
        self.far_end, self.up, self.silent = far_end, True, False
        self._sitter = sitter

    def write(self, data):
        self._sitter.clock.callLater(0, self._deliver, data)

    def _deliver(self, data):
        if self.up and not self.silent:
            self.far_end.dataReceived(data)

    def loseConnection(self):
        if not (self.silent and self is self.pair[1]):  # The client would not hear of it.
            self._sitter.clock.callLater(0, self._sitter.cut, self.pair)

    abortConnection = loseWriteConnection = loseConnection

    def setTcpNoDelay(self, enabled):
        pass


class Sitter:
    """Someone at a terminal. Connections go to `rig`, and are refused while that is None."""

    def __init__(self, rig, name=None, installed=None):
        self.rig, self.clock = rig, rig.clock
        self.size = (80, 24)
        self.dials = 0
        self.wires = ()
        self.keys = rig.settings.data / "config" / "keys.json"
        self._vocabularies = {name: game.vocabulary for name, game in rig.core.games.items()}
        self.session = Session(
            rig.clock, self._dial, installed or rig.core.games, Keyring(self.keys, "test")
        )
        self.screen = Screen(self.session, "test")
        self.session.changed = self.screen.hear
        self._advance = rig.advance
        if name:
            self.session.log_in(name)
            self.wait(0)

    async def _dial(self):
        self.dials += 1
        if self.rig is None:
            raise ConnectionRefusedError
        return await Client.connect(self.clock, "tcp://test:1", self._vocabularies, self)

    def connect(self, factory):
        """It is its own endpoint."""
        ours = factory.buildProtocol(None)
        theirs = TCPFactory(self.rig.core.gateway).buildProtocol(None)
        out, back = self.wires = Wire(self, theirs), Wire(self, ours)
        out.pair = back.pair = self.wires
        theirs.makeConnection(back)
        ours.makeConnection(out)
        return succeed(ours)

    def cut(self, wires=None):
        for wire in wires or self.wires:
            if wire.up:
                wire.up = False
                wire.far_end.connectionLost(Failure(ConnectionDone()))

    def wait(self, seconds):
        self._advance(seconds)
        return self.text

    @property
    def text(self):
        lines = [line.decode() for line in self.screen.render(self.size).text]
        assert [width_of(line) for line in lines] == [self.size[0]] * self.size[1]
        return "\n".join(lines)

    def press(self, *keys):
        for key in keys:
            self.screen.keypress(self.size, key)
            self._advance(0)
        return self.text

    def choose(self, *labels):
        """Goes down each list in turn, to the first row with that text."""
        for label in labels:
            self.press("home")
            for _ in range(30):
                canvas = self.screen.render(self.size)
                column, row = canvas.cursor
                if label in canvas.text[row].decode()[column:]:
                    break
                self.screen.keypress(self.size, "down")
            else:
                raise AssertionError(f"no {label!r} to choose:\n{self.text}")
            self.press("enter")
        return self.text

    def enter(self, room, spectate=False):
        self.session.send(Join(room.charter.id, spectate=spectate))
        self.wait(0)
        return self
