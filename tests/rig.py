"""The whole core on a fake clock, with players on in-memory transports and a real SQLite file."""

import os
import re
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from twisted.internet.address import IPv4Address
from twisted.internet.defer import Deferred, ensureDeferred, maybeDeferred
from twisted.internet.error import ConnectionDone
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from gamed.accounts.roles import OPERATOR
from gamed.games.endgame.game import Endgame
from gamed.games.fencing.game import Fencing
from gamed.games.plaza.game import Plaza
from gamed.games.plaza.roomfile import room_files
from gamed.rooms.seams import direct
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.core import Core
from gamed.service.settings import load_settings
from protocols.limits.budget import Budget
from protocols.messages import (
    VOCABULARY,
    Entered,
    Goodbye,
    Hello,
    Join,
    Ping,
    Pong,
    Refused,
    Welcome,
)
from protocols.transport.connection import LINGER_SECONDS
from protocols.transport.tcp import TCPFactory
from protocols.vocabulary import FIRST_GAME_TYPE, encode, type_of
from storage import matches
from storage.database import Database
from storage.engines.sqlite import Sqlite
from storage.unsaved import UnsavedFile
from tests.toy import Toy
from tests.wire import Wire

WALL = 1_800_000_000.0
ADDRESS = "192.0.2.1"
STANDING_ROOMS = len(room_files(Path(os.devnull)))  # Those built in.
EVERY_MATCH_COUNTS = """
limits.abort_seconds = 0
limits.listed_matches = 1
limits.listed_rivals = 1
limits.exempt_addresses = ["192.0.2.1", "127.0.0.1"]
"""


def result_of(awaitable):
    """The result of something that waits for nothing but the seam."""
    outcomes = []
    ensureDeferred(awaitable).addBoth(outcomes.append)
    if not outcomes:
        Rig.latest.flush()
    (outcome,) = outcomes
    if isinstance(outcome, Failure):
        outcome.raiseException()
    return outcome


def state_of(room):
    return room.game.state_json(room.logic.view(None))


@cache
def _new_database():
    with TemporaryDirectory() as folder:
        Sqlite(path := Path(folder, "gamed.db")).migrate()
        return path.read_bytes()


def _quick_link(engine):
    if engine.path.exists():
        engine.migrate()
    else:
        engine.path.write_bytes(_new_database())
    link = engine.connect()
    link.executescript("PRAGMA synchronous = OFF; PRAGMA busy_timeout = 0")
    return link


class InlineDatabase(Database):
    """Does its work at once, or on `release` after `stall`, rather than on a thread."""

    def _connect(self, engine):
        self.connection = _quick_link(engine) if isinstance(engine, Sqlite) else engine.connect()
        self._stalled = None
        return SimpleNamespace(runWithConnection=self._run_inline, close=self.connection.close)

    def _run_inline(self, transaction):
        if self._stalled is None:
            return maybeDeferred(transaction, self.connection)
        self._stalled.append(Deferred().addCallback(transaction))
        return self._stalled[-1]

    def stall(self):
        self._stalled = []

    def step(self):
        self._stalled.pop(0).callback(self.connection)

    def release(self):
        stalled, self._stalled = self._stalled, None
        for waiting in stalled:
            waiting.callback(self.connection)


class Rig:
    """With `wire`, a random source, or while `wired`, its rooms are across a `Wire`."""

    wired = False
    latest = None

    @staticmethod
    def engine_for(folder):
        return Sqlite(folder / "gamed.db")

    def __init__(self, folder, settings="", clock=None, wire=None, games=None):
        Rig.latest = self
        config = folder / "gamed.toml"
        config.write_text(settings)
        self._settings_text = settings
        self.toy = Toy()
        self._more_games = games
        games = {"endgame": Endgame(), "fencing": Fencing(), "plaza": Plaza(), "toy": self.toy}
        games |= self._more_games or {}
        self.settings = load_settings(config, {"data": str(folder)}, games)
        self.clock = clock or Clock()
        self.database = InlineDatabase(self.clock, Rig.engine_for(folder))
        self.budget = Budget(self.clock, self.settings.limits, self.clock.seconds)
        self.unsaved = UnsavedFile(folder / "gamed.db", reserved_bytes=0)
        wire = wire or (self.wired and Random(7))
        self.wire = wire and Wire(self.clock, wire)
        stores = self.budget, self.database, self.unsaved
        seam = self.wire or direct
        around = Surroundings(
            self.settings, self.clock, lambda: WALL, Random(7), *stores, maybeDeferred, seam
        )
        self.core = Core(around, games)
        self.api = self.core.api
        self.directory = self.core.rooms.directory
        self.start()

    def start(self):
        result_of(self.core.start())
        self.flush()

    def flush(self):
        if self.wire:
            self.wire.flush()

    def advance(self, seconds):
        """Stops at every timer on the way, as real time would."""
        end = self.clock.seconds() + seconds
        while (calls := self.clock.getDelayedCalls()) and calls[0].getTime() <= end + 1e-6:
            self.clock.advance(max(0, calls[0].getTime() - self.clock.seconds()) + 1e-9)
        self.clock.advance(max(0, end - self.clock.seconds()))

    def timers(self):
        """All but those that look after the database."""
        calls = self.clock.getDelayedCalls()
        return [call for call in calls if not re.search("_prune|Checkpoints", repr(call))]

    def stored(self):
        """The public matches, newest first."""
        self.advance(0)
        return matches.latest(self.database.connection, None, "", None)

    def crashed(self):
        """The next run, if this one is killed now."""
        self.database.connection.close()
        return Rig(self.settings.data, self._settings_text, games=self._more_games)

    def restarted(self):
        stopping = Deferred.fromCoroutine(self.core.stop())
        self.advance(LINGER_SECONDS)
        assert stopping.called
        return self.crashed()

    def standing(self, name):
        return next(r for r in self.directory.rooms.values() if r.charter.standing == name)

    def open(self, game="toy", bots=0, **options):
        room = self.directory.rooms[result_of(self.core.rooms.opener.open(game, options, bots))]
        self.flush()
        return room

    def command(self, command, /, actor=OPERATOR, **arguments):
        """A privileged one."""
        result = result_of(self.core.admin.commands.run(actor, command, arguments))
        self.advance(0)
        return result

    def connect(self, address=ADDRESS, device=""):
        return Visitor(self, address, device)

    def resume(self, visitor):
        again = self.connect()
        again.name = visitor.name
        again.do(Hello(token=visitor.welcome.token))
        again.welcome = again.last(Welcome)
        return again

    def log_in(self, visitor, address=ADDRESS, device=""):
        """By their key, as after a restart."""
        again = self.connect(address, device)
        again.name, again.welcome = visitor.name, visitor.welcome
        again.do(Hello(key=visitor.welcome.key))
        return again

    def guests(self, names, room=None):
        return [self.guest(name, room) for name in names.split()]

    def guest(self, name, room=None, address=ADDRESS, device="", **how):
        visitor = self.connect(address, device)
        visitor.send(Hello(name=name))
        visitor.welcome = visitor.last(Welcome)
        visitor.name = visitor.welcome.name
        if room:
            visitor.send(Join(room.charter.id, **how))
            visitor.seat = visitor.last(Entered).seat
        return visitor


class Visitor(StringTransport):
    """The far end of a connection. `events` has all that it was sent."""

    def __init__(self, rig, address, device=""):
        super().__init__(peerAddress=IPv4Address("TCP", address, 1))
        self._events = []
        self._rig = rig
        self._gone = False
        self._protocol = TCPFactory(rig.core.gateway).buildProtocol(None)
        self._protocol.makeConnection(self)
        self._protocol._connection.device = device

    @property
    def events(self):
        if self._rig.wire and self._rig.wire.most_seconds < 0.001:
            self._rig.flush()
        return self._events

    def send(self, message):
        self.post(message)
        self._rig.flush()

    def post(self, message):
        """Without waiting for what crosses the seam."""
        payload = message if isinstance(message, bytes) else encode(message)
        self._protocol.dataReceived(len(payload).to_bytes(4) + payload)

    def do(self, *commands):
        """Sends them, and lets what follows at once happen. Gives the reasons of any refusals."""
        before = len(self.events)
        for command in commands:
            self.send(command)
        self._rig.advance(0)
        return " ".join(e.reason for e in self.events[before:] if isinstance(e, Refused | Goodbye))

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        found = next((event for event in reversed(self.events) if isinstance(event, kind)), None)
        assert found is not None, f"no {kind} in {self.events[-5:]}"
        return found

    def write(self, data):
        payload = data[4:]
        vocabulary = VOCABULARY
        if type_of(payload) >= FIRST_GAME_TYPE:
            vocabulary = self._rig.core.games[self._game].vocabulary
        self._events.append(event := vocabulary.decode_event(payload))
        if isinstance(event, Entered):
            self._game = event.game
        if isinstance(event, Ping):
            self._rig.clock.callLater(0, self.post, Pong())

    def loseWriteConnection(self):
        pass

    def abortConnection(self):
        self._rig.clock.callLater(0, self.hang_up)

    def cut(self):
        self.hang_up()
        self._rig.flush()

    def hang_up(self):
        if not self._gone:
            self._gone = True
            self._protocol.connectionLost(Failure(ConnectionDone()))
