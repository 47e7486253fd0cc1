"""A seam that serialises every call and its answer, and delays each by a seeded amount."""

import io
import pickle
from collections import defaultdict, deque
from dataclasses import is_dataclass
from enum import Enum
from functools import partial

from twisted.internet.defer import Deferred, maybeDeferred
from twisted.python.failure import Failure

from gamed.rooms.allowance import Tenant
from gamed.rooms.seams import IRoomHandle, IViewer
from protocols.limits.budget import Payer
from protocols.refusal import Refusal
from protocols.vocabulary import Packet

INSTANT = 1e-8  # Enough to put calls out of step, and too little to move any deadline.


class _Values(pickle.Pickler):
    def reducer_override(self, value):
        if isinstance(value, Packet):
            return Packet, (value.payload,)
        is_value = isinstance(value, type | Enum | Payer | Tenant | Refusal) or is_dataclass(value)
        assert is_value or getattr(value, "__module__", "") in ("copyreg", "builtins"), (
            f"{value!r} is no value"
        )
        return NotImplemented


def copied(value):
    _Values(file := io.BytesIO()).dump(value)
    return pickle.loads(file.getvalue())


class Wire:
    """Each room has a lane in and a lane out. Only within a lane is order kept."""

    def __init__(self, clock, random, most_seconds=INSTANT):
        self.most_seconds = most_seconds
        self._clock, self._random = clock, random
        self._lanes = defaultdict(deque)
        self._delivering = False

    def __call__(self, interface, target, room):
        return _Far(self, interface, target, room)

    def flush(self):
        """Lets the time pass that all calls under way need."""
        while not self._delivering and (dues := [q[0][0] for q in self._lanes.values() if q]):
            self._clock.advance(max(0, min(dues) - self._clock.seconds()) + 1e-12)

    def carry(self, lane, deliver):
        queue, delay = self._lanes[lane], self._random.uniform(0, self.most_seconds)
        due = max(self._clock.seconds() + delay, queue[-1][0] if queue else 0)
        queue.append((due, deliver))
        self._clock.callLater(due - self._clock.seconds(), self._deliver, queue)

    def _deliver(self, queue):
        self._delivering = True
        try:
            queue.popleft()[1]()
        finally:
            self._delivering = False


class _Far:
    """A viewer is the one thing that crosses as a reference, for which another stands in."""

    lane = None

    def __init__(self, wire, interface, target, room):
        self._wire, self._interface, self._target, self._room = wire, interface, target, room
        self._inward = interface is IRoomHandle

    def __getattr__(self, name):
        assert name in self._interface, f"{name} is no part of {self._interface.__name__}"
        return self._target.congested if name == "congested" else partial(self._call, name)

    def shortcut(self, visit):
        return None

    def _call(self, name, *args):
        wire, room, answer = self._wire, self._room, Deferred()
        sent = [wire(IViewer, a, room) if IViewer.providedBy(a) else copied(a) for a in args]

        def reply(outcome):
            if isinstance(outcome, Failure):
                outcome.trap(Refusal)
                outcome = outcome.value
            fire = answer.errback if isinstance(outcome, Refusal) else answer.callback
            wire.carry((room, False), partial(fire, copied(outcome)))

        def deliver():
            if self._inward and name != "command":
                maybeDeferred(getattr(self._target, name), *sent).addBoth(reply)
            else:
                getattr(self._target, name)(*sent)

        wire.carry((room, self._inward), deliver)
        return answer
