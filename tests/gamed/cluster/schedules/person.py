"""Someone at a client, which comes back by token and follows a `Reroute`, as the real ones do."""

from itertools import count

from protocols.lobby import Answer, Duel, Situation
from protocols.messages import Entered, Finished, Goodbye, Hello, Join, Leave, Left, Open, Welcome
from protocols.routes import NO_OUTAGE, Outage, Reroute, Rerouted, Rerouting
from tests.gamed.cluster.rig import Lane
from tests.rig import ADDRESS, Visitor
from tests.toy import Do, Step

RETRY_SECONDS = 0.7
FIRST_ROOM = 1  # The standing one, if there is one.


class Socket(Visitor):
    """What is sent on it waits while its node is frozen. `heard` is called for each event."""

    def __init__(self, node, heard):
        self.node = node
        self._heard, self._lane = heard, Lane(node.cluster, node.clock)
        super().__init__(node, ADDRESS)
        self._protocol.name, self._game = "websocket", "toy"

    @property
    def broken(self):
        return self._gone or self.node not in self.node.cluster.nodes.values()

    def say(self, message):
        self._lane.carry(self.post, message)

    def close(self):
        self._lane.carry(self.hang_up)

    def post(self, message):
        if not self._gone:
            super().post(message)

    def write(self, data):
        super().write(data)
        self._heard()


class Person:
    """`room` is where they believe that they are, and `told` has the results that they heard of."""

    def __init__(self, cluster, random, name):
        self.name, self.welcome, self.socket = name, None, None
        self.room, self.seated, self.outage, self.frames = 0, False, NO_OUTAGE, 0
        self.logged_in = False
        self.told, self.moves = set(), []
        self._cluster, self._random = cluster, random
        self._next = self._requests = None
        self._key, self._by_key, self._tries = "", False, count()

    @property
    def settled(self):
        return self.logged_in and not self._next

    def look(self):
        """Connects, if they have no connection."""
        if any(socket and socket.broken for socket in (self.socket, self._next)):
            self.hang_up()
        if not self.socket and (nodes := self._serving()):
            self.socket = Socket(self._random.choice(nodes), self._read_soon)
            self.socket.say(self._hello())
        self._cluster.clock.callLater(RETRY_SECONDS, self.look)

    def hang_up(self):
        for socket in filter(None, (self.socket, self._next)):
            socket.close()
        self.socket = self._next = None
        self.logged_in = False

    def say(self, message):
        if self.logged_in:
            (self._next or self.socket).say(message)

    def move(self):
        self.moves.append(f"{self.name} {len(self.moves)}")
        self.say(Do(self.moves[-1]))

    def act(self, others):
        random, other = self._random, self._random.choice(others)
        if self._requests:
            self.say(Answer(self._requests.pop().id, True))
        elif self.seated and random.random() < 0.6:
            self.move()
        elif self.seated and random.random() < 0.7:
            self.say(Do("next"))
        elif self.room and random.random() < 0.5:
            self.say(Leave())
        elif random.random() < 0.15:
            self.hang_up()
        elif random.random() < 0.2:
            self.say(Join(FIRST_ROOM))
        elif other.room:
            self.say(Join(other.room, spectate=random.random() < 0.3))
        elif other is not self and not self.room and random.random() < 0.6:
            self.say(Duel(other.name, "toy", []))
        else:
            self.say(Open("toy", []))

    def _serving(self):
        return [node for node in self._cluster.nodes.values() if node.listening]

    def _hello(self):
        if not self.welcome:
            return Hello(name=f"{self.name}{next(self._tries)}")
        return Hello(key=self._key) if self._by_key else Hello(token=self.welcome.token)

    def _read_soon(self):
        self._cluster.clock.callLater(0, self._read)

    def _read(self):
        while self.socket and self.socket.events:
            self._hear(self.socket.events.pop(0))

    def _hear(self, event):
        match event:
            case Step():
                self.frames += 1
            case Welcome():
                self._key = event.key or self._key
                self.welcome, self.name, self._by_key = event, event.name, False
                self.logged_in, self.room, self.seated, self.outage = True, 0, False, NO_OUTAGE
            case Entered():
                self.room, self.seated = event.room, bool(event.seat)
            case Left():
                self.room, self.seated = 0, False
            case Finished():
                self.told.add((event.match, self.room))
            case Outage():
                self.outage = event
            case Situation():
                self._requests = [each for each in event.requests if not each.outgoing]
            case Reroute():
                self._reroute(event.node)
            case Goodbye(reason="rerouted") if self._next:
                self.socket.close()
                self.socket, self._next, self.outage = self._next, None, NO_OUTAGE
            case Goodbye():
                self._by_key |= event.reason in ("expired", "replaced")
                self.hang_up()

    def _reroute(self, name):
        nodes = [node for node in self._serving() if node.name == name and not node.frozen]
        if nodes and not self._next and self._random.random() < 0.7:
            self._next = Socket(nodes[0], self._read_soon)
            self.socket.say(Rerouting())
            self._next.say(Rerouted(self.welcome.token))
