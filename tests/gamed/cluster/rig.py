"""Whole nodes on fake clocks, with a bus in memory and one SQLite file, any of which can fail."""

from collections import deque
from functools import partial
from random import Random
from types import SimpleNamespace

from twisted.internet.defer import Deferred, ensureDeferred, maybeDeferred
from twisted.python.failure import Failure

from gamed.accounts.roles import OPERATOR
from gamed.games.endgame.game import Endgame
from gamed.games.fencing.game import Fencing
from gamed.games.plaza.game import Plaza
from gamed.service.assembly.surroundings import Surroundings
from gamed.service.node.commands import NodeControl
from gamed.service.node.node import Node
from gamed.service.node.run import Ties
from gamed.service.settings import load_settings
from protocols.limits.budget import Budget
from protocols.messages import Entered, Hello, Join, Welcome
from protocols.routes import Rerouted, Rerouting
from storage.database import Database, Unavailable
from storage.engines.sqlite import Sqlite
from storage.unsaved import UnsavedFile
from tests.gamed.cluster.clocks import Clock
from tests.melee import Melee
from tests.rig import ADDRESS, WALL, InlineDatabase, Visitor
from tests.toy import Toy

SETTLE_SECONDS = 0.15  # Enough for a command, its hops and its transactions.
GAMES = {"endgame": Endgame, "fencing": Fencing, "plaza": Plaza, "toy": Toy}
GAMES["melee"] = partial(Melee, 1, 1, 3, 4)


class Lane:
    """Calls that are each delayed on a clock, and keep their order."""

    def __init__(self, cluster, clock):
        self._cluster, self._clock = cluster, clock
        self._calls, self._last = deque(), 0

    def carry(self, *call):
        self._last = max(self._last, (now := self._clock.seconds()) + self._cluster.delay())
        self._calls.append(partial(*call))
        self._clock.callLater(self._last - now, lambda: self._calls.popleft()())


class Bus:
    """One node's connection to it."""

    def __init__(self, cluster, member):
        self._cluster, self._member = cluster, member
        self._channel = self._receive = None
        self._inward, self._unsent = Lane(cluster, member.clock), deque()

    @property
    def connected(self):
        return self._cluster.bus_up and self._member.on_bus

    async def start(self):
        pass

    def listen(self, channel, receive):
        self._channel, self._receive = channel, receive

    def publish(self, messages):
        self._unsent += messages if self.connected else ()
        while self._unsent and not self._member.muffled:
            channel, message = self._unsent.popleft()
            for bus in (member.bus for member in self._cluster.nodes.values()):
                if bus._channel == channel and bus.connected and not self._cluster.loses():
                    bus._inward.carry(bus._receive, message)

    def stop(self):
        self._channel = None


class FarDatabase(Database):
    """A transaction takes a while to get there, and its answer a while to come back."""

    def __init__(self, cluster, member, guard=None):
        self._cluster, self._member = cluster, member
        self._there, self._back = Lane(cluster, member.backend), Lane(cluster, member.clock)
        super().__init__(member.clock, None, guard=guard)

    def _connect(self, engine):
        return SimpleNamespace(runWithConnection=self._send, close=lambda: None)

    def _send(self, transaction):
        watched = self._cluster.watch(self._member, transaction)
        self._there.carry(self._serve, watched, answer := Deferred())
        return answer

    def _serve(self, transaction, answer):
        outcome = Failure(Unavailable("out of reach"))
        if self._cluster.database_up and self._member.on_database:
            try:
                result = transaction(self._cluster.db)
            except Exception:
                result = Failure()
            outcome = outcome if self._cluster.loses_answer() else result
        self._back.carry(answer.callback, outcome)


class Member:
    """
    One process. While it is `frozen` its timers wait, while `stalled` its transactions, and while
    `muffled` what it publishes.
    """

    def __init__(self, cluster, name, games):
        self.name, self.cluster = name, cluster
        self.frozen = self.stalled = self.muffled = False
        self.on_bus = self.on_database = True
        self.visitors = []
        self.clock = clock = Clock(cluster.seconds)
        self.backend = Clock(cluster.seconds)
        (folder := cluster.folder / name).mkdir(exist_ok=True)
        (config := folder / "gamed.toml").write_text(cluster.settings)
        self.settings = settings = load_settings(config, {"data": str(folder)}, games)
        self.bus = Bus(cluster, self)
        connect = partial(FarDatabase, cluster, self)
        budget = Budget(clock, settings.limits, lambda: 0.0)
        stores = budget, connect(), UnsavedFile(folder / "gamed.db", reserved_bytes=0)
        random = Random(cluster.random.random())
        around = Surroundings(settings, clock, lambda: WALL, random, *stores, maybeDeferred)
        self.core = Node(around, games, Ties(name, self.bus, connect, lambda: 0.0))
        self.stopping, self.listening = None, False
        self.control = NodeControl(name, self, lambda: self.core.run)
        self.wire = None

    @property
    def rooms(self):
        return self.core.run.host.rooms.directory.rooms

    def about(self):
        return {}

    def shut_down(self):
        self.stopping = ensureDeferred(self.core.stop())

    def stop(self):
        self.shut_down()
        self.cluster.result_of(self.stopping, seconds=Node.stop_seconds)
        del self.cluster.nodes[self.name]

    def kill(self):
        del self.cluster.nodes[self.name]
        self.on_database = False

    def flush(self):
        pass

    def advance(self, seconds):
        self.cluster.advance(seconds or SETTLE_SECONDS)

    def command(self, command, /, **arguments):
        return self.cluster.result_of(self.control.run(OPERATOR, command, arguments))

    def connect(self, address=ADDRESS, transport="tcp"):
        visitor = Visitor(self, address)
        visitor._protocol.name = transport
        self.visitors.append(visitor)
        return visitor

    def greet(self, hello, **how):
        visitor = self.connect(**how)
        visitor.send(hello)
        self.cluster.until(lambda: visitor.events)
        self.advance(0)
        visitor.welcome = visitor.last(Welcome)
        visitor.name = visitor.welcome.name
        return visitor

    def guest(self, name, room=None, spectate=False, **how):
        visitor = self.greet(Hello(name=name), **how)
        if room:
            assert visitor.do(Join(room, spectate=spectate)) == ""
            visitor.seat = visitor.last(Entered).seat
        return visitor

    def resume(self, visitor, **how):
        return self.greet(Hello(token=visitor.welcome.token), **how)

    def reroute(self, old):
        """Their new connection."""
        new = self.connect(transport="websocket")
        new.name, new.welcome, new._game = old.name, old.welcome, getattr(old, "_game", "")
        old.send(Rerouting())
        new.send(Rerouted(old.welcome.token))
        return new


class Cluster:
    """
    Each letter of `names` is a node, and the first coordinates. The bus loses a share of `loss` of
    its messages, and the database a share of `lost_answers` of its answers, after their commits.
    """

    def __init__(self, folder, names="ab", settings="", games=("toy",), seed=7):
        self.folder, self.settings, self.random = folder, settings, Random(seed)
        self.games = games
        self.nodes = {}
        self._now = 0.0
        self.clock = Clock(self.seconds)
        self.watch = lambda member, transaction: transaction
        self.bus_up = self.database_up = True
        self.most_delay, self.loss, self.lost_answers = 0.002, 0, 0
        self.db = InlineDatabase(self.clock, Sqlite(folder / "gamed.db")).connection
        self.db.create_function("now_seconds", 0, self.clock.seconds)
        for name in names:
            self.start(name)
        self.advance(0.6)

    def __getitem__(self, name):
        return self.nodes[name]

    @property
    def coordinator(self):
        return next(node for node in self.nodes.values() if node.core.run.coordinator)

    def seconds(self):
        return self._now

    def delay(self):
        return self.random.uniform(0, self.most_delay)

    def loses(self):
        return self.random.random() < self.loss

    def loses_answer(self):
        return self.random.random() < self.lost_answers

    def launch(self, name, games=None):
        """The node, and the `Deferred` of its start."""
        member = Member(self, name, games or {game: GAMES[game]() for game in self.games})
        self.nodes[name if name not in self.nodes else f"{name} again"] = member
        return member, ensureDeferred(member.core.start())

    def start(self, name, games=None):
        member, starting = self.launch(name, games)
        self.result_of(starting, seconds=20)
        return member

    def hosts_of(self, room):
        return [node for node in self.nodes.values() if room in node.rooms and not node.frozen]

    def room(self, number):
        (host,) = self.hosts_of(number)
        return host.rooms[number]

    def open(self, on, game="toy", **options):
        """Its id."""
        room = self[on].command("open", game=game, options=options, bots=0)
        self[on].command("move", room=room, node=on)
        return room

    def advance(self, seconds):
        """Stops at every timer of every clock on the way, as real time would."""
        end = self._now + seconds
        while True:
            clocks = [self.clock]
            for node in self.nodes.values():
                clocks += [node.clock] * (not node.frozen) + [node.backend] * (not node.stalled)
            clock = min(clocks, key=Clock.due)
            if (due := clock.due()) > end:
                break
            self._now = max(self._now, due + 1e-9)
            clock.run_next()
        self._now = max(self._now, end)

    def until(self, condition, seconds=15):
        """Gives how long it took."""
        began = self.clock.seconds()
        while not condition():
            assert self.clock.seconds() < began + seconds, "it never happened"
            self.advance(0.01)
        return self.clock.seconds() - began

    def result_of(self, awaitable, seconds=15):
        outcomes = []
        ensureDeferred(awaitable).addBoth(outcomes.append)
        self.until(lambda: outcomes, seconds)
        if isinstance(outcomes[0], Failure):
            outcomes[0].raiseException()
        return outcomes[0]
