"""One seeded run of a cluster: people play, things go wrong, and then all must come right."""

from contextlib import contextmanager
from random import Random

from twisted.internet.defer import ensureDeferred
from twisted.logger import formatEvent, globalLogPublisher

from gamed.accounts.roles import OPERATOR
from gamed.service.node.node import Node
from protocols.refusal import Refusal
from storage.database import Unavailable
from tests.gamed.cluster.rig import Cluster
from tests.gamed.cluster.schedules import verdict
from tests.gamed.cluster.schedules.auditor import Auditor
from tests.gamed.cluster.schedules.person import Person
from tests.gamed.cluster.schedules.story import Story
from tests.rig import EVERY_MATCH_COUNTS

SETTINGS = EVERY_MATCH_COUNTS + "limits.restore_wait_seconds = 3\n"
PEOPLE = "Ada", "Bo", "Cy", "Di"
TROUBLE_SECONDS = 7  # In which faults begin.
LENGTHS = (0, 0.3), (0, 3), (3, 6), (5, 10)  # Of faults: a blink, and under, near and over a lease.
MENDING_SECONDS = 45  # From the end of the last. A stop may take 25 s, and a start 4 s.


class Schedule:
    """`trace` is given a line for each fault, and for each that the nodes log."""

    def __init__(self, folder, seed, trace=lambda line: None):
        self._random = random = Random(seed)
        self._trace = trace
        self._names = random.choice(["ab", "abc", "abc"])
        self._game = Story(standing=random.random() < 0.5)
        self._cluster = cluster = Cluster(folder, "", SETTINGS, seed=seed)
        self._later = cluster.clock.callLater
        self._auditor = Auditor(cluster, self._game)
        self._people = [Person(cluster, random, name) for name in PEOPLE]
        self._failures = []
        self._calm_at = 0
        self._acting = True

    def run(self):
        """It raises `AssertionError` at the first broken promise."""
        cluster, random = self._cluster, self._random
        with self._listening():
            for name in self._names:
                self._start(name)
            self._advance(0.6)
            for person in self._people:
                person.look()
            self._act()
            self._advance(random.choice([1, 3, 3]))  # Only after a lease do nodes end each other.
            if random.random() < 0.4:
                self._weather(seconds=TROUBLE_SECONDS)
            for _ in range(random.randint(1, 7)):
                self._later(random.uniform(0, TROUBLE_SECONDS), self._trouble)
            self._advance(TROUBLE_SECONDS)
            while cluster.seconds() < self._calm_at:
                self._advance(0.5)
            self._acting = False
            self._mend()
            verdict.check_play(cluster, self._people)
            self._stop_all()

    # What goes wrong.

    def _trouble(self):
        random = self._random
        faults = [self._kill, self._stop, self._freeze, self._cut_off, self._outage, self._weather]
        fault = random.choice(faults)
        if random.random() < 0.5:  # In the middle of a move.
            seconds = random.uniform(0, 0.03 + 6 * self._cluster.most_delay)
            self._calm_at = max(self._calm_at, self._cluster.seconds() + seconds)
            self._later(seconds, self._hit, fault, self._move())
        else:
            self._hit(fault, self._names)

    def _hit(self, fault, names):
        if node := self._cluster.nodes.get(self._random.choice(names)):
            fault(node)

    def _move(self):
        """Gives the nodes that it concerns."""
        random, nodes = self._random, self._cluster.nodes.values()
        if not (rooms := [(room, node) for node in nodes for room in node.rooms]):
            return self._names
        (room, host), target = random.choice(rooms), random.choice(self._names)
        self._note(f"room {room} is to move from {host.name} to {target}")
        host.clock.callLater(0, _order_move, host, room, target)
        return host.name, target

    def _kill(self, node):
        self._note(f"{node.name} is killed")
        self._end(node)

    def _stop(self, node):
        if node.listening:
            self._note(f"{node.name} is to stop")
            node.listening = False
            node.clock.callLater(0, self._shut_down, node)

    def _freeze(self, node):
        """Its transactions may be caught halfway."""
        knobs = self._random.choice([["frozen"], ["frozen", "stalled"], ["stalled"], ["muffled"]])
        self._set(node, dict.fromkeys(knobs, (True, False)))

    def _cut_off(self, node):
        knobs = self._random.choice([["on_bus"], ["on_database"], ["on_bus", "on_database"]])
        self._set(node, dict.fromkeys(knobs, (False, True)))

    def _outage(self, node):
        self._set(self._cluster, {self._random.choice(["bus_up", "database_up"]): (False, True)})

    def _weather(self, node=None, seconds=0):
        knob, most, usual = self._random.choice(
            [("loss", 0.3, 0), ("lost_answers", 0.5, 0), ("most_delay", 0.8, 0.002)]
        )
        self._set(self._cluster, {knob: (self._random.uniform(usual, most), usual)}, seconds)

    def _set(self, subject, knobs, seconds=0):
        """Each has a value for a while, and one for afterwards."""
        seconds = seconds or self._while()
        self._note(f"{getattr(subject, 'name', 'all')}: {knobs} for {seconds:.2f} s")
        for knob, (bad, good) in knobs.items():
            setattr(subject, knob, bad)
            self._later(seconds, setattr, subject, knob, good)

    def _while(self):
        seconds = self._random.uniform(*self._random.choice(LENGTHS))
        self._calm_at = max(self._calm_at, self._cluster.seconds() + seconds)
        return seconds

    # As the daemon and its supervisor do.

    def _start(self, name):
        def failed(failure):
            failure.trap(Refusal, Unavailable)
            self._note(f"{name} cannot start: {failure.value}")
            self._shut_down(node)

        self._note(f"{name} starts")
        node, starting = self._cluster.launch(name, {"toy": self._game})
        starting.addCallbacks(lambda _: setattr(node, "listening", not node.stopping), failed)

    def _shut_down(self, node):
        """Some are given little time, so that they leave writes unsaved."""

        def give_up():
            self._note(f"{node.name} has not stopped in time")
            assert hurried, f"{node.name} cannot stop"
            node.core.set_aside_unsaved()
            self._end(node)

        node.shut_down()
        hurried = self._random.random() < 0.3
        seconds = self._random.uniform(0, 3) if hurried else Node.stop_seconds
        deadline = node.clock.callLater(seconds, give_up)
        node.stopping.addCallback(lambda _: (deadline.cancel(), self._end(node)))

    def _end(self, node):
        node.kill()
        if self._names:
            seconds = self._random.choice([0, self._while()]) if self._acting else 0
            self._later(seconds, self._start, node.name)

    # The rest.

    def _act(self):
        if self._acting:
            self._random.choice(self._people).act(self._people)
            if self._random.random() < 0.03:
                self._move()
            self._later(self._random.expovariate(6), self._act)

    def _mend(self):
        """All must come right in time, and be right twice running."""
        cluster, well = self._cluster, 0
        deadline = cluster.seconds() + MENDING_SECONDS
        while well < 2:
            self._advance(1)
            try:
                assert len(cluster.nodes) == len(self._names), "a node is missing"
                verdict.check_nodes(cluster)
                verdict.check_rooms(cluster, self._auditor.stories, self._game.standing)
                verdict.check_people(cluster, self._people)
                verdict.check_leaks(cluster)
                well += 1
            except AssertionError:
                well = 0
                if cluster.seconds() > deadline:
                    raise

    def _stop_all(self):
        """No run, old or new, may leave a timer that goes on."""
        cluster, self._names = self._cluster, ""
        nodes = list(cluster.nodes.values())
        for node in nodes:
            node.listening = False
            node.shut_down()
        cluster.until(lambda: all(node.stopping.called for node in nodes), Node.stop_seconds)
        self._advance(12)
        timers = [call for node in nodes for call in node.clock.getDelayedCalls()]
        assert not timers, f"timers are left: {timers}"
        cluster.db.close()

    def _advance(self, seconds):
        self._cluster.advance(seconds)
        assert not self._auditor.faults, self._auditor.faults[0]
        assert not self._failures, self._failures[0]

    def _note(self, line):
        self._trace(f"{self._cluster.seconds():7.3f} {line}")

    @contextmanager
    def _listening(self):
        def observe(event):
            self._note(f"    {formatEvent(event)}")
            if "log_failure" in event:
                self._failures.append(event["log_failure"].getTraceback())

        globalLogPublisher.addObserver(observe)
        try:
            yield
        finally:
            globalLogPublisher.removeObserver(observe)


def _order_move(node, room, target):
    moving = node.control.run(OPERATOR, "move", {"room": room, "node": target})
    ensureDeferred(moving).addErrback(lambda failure: failure.trap(Refusal))
