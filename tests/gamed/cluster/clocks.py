"""Fake clocks that share one time. Twisted's own sorts all its calls whenever one is added."""

from heapq import heappop, heappush, heapreplace
from itertools import count
from math import inf

from twisted.internet.base import DelayedCall


class Clock:
    """The timers of one process. Whoever keeps the time runs each when it is due."""

    def __init__(self, seconds):
        self.seconds = seconds
        self._heap, self._serials = [], count()

    def callLater(self, delay, function, *args, **kwargs):
        when = self.seconds() + delay
        call = DelayedCall(when, function, args, kwargs, lambda _: None, self._add, self.seconds)
        self._add(call)
        return call

    def getDelayedCalls(self):
        return list({call: None for *_, call in self._heap if call.active()})

    def due(self):
        while self._heap:
            when, _, call = self._heap[0]
            if call.cancelled or call.called:
                heappop(self._heap)
            elif call.delayed_time:
                call.activate_delay()
                heapreplace(self._heap, (call.time, next(self._serials), call))
            else:
                return when
        return inf

    def run_next(self):
        """Ask what is `due` first."""
        *_, call = heappop(self._heap)
        call.called = 1
        call.func(*call.args, **call.kw)

    def _add(self, call):
        heappush(self._heap, (call.time, next(self._serials), call))
