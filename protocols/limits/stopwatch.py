"""The processor time of the reactor's thread, cheaply enough to be read for every message."""

from math import inf
from time import monotonic, thread_time

_EXACT_EVERY_SECONDS = 0.001


class Stopwatch:
    """
    A clock that runs only while this thread has the processor.

    Real time would charge a player for every moment that another thread or process had the core.
    The thread's own clock is a system call, so between two readings of it, real time stands in.
    """

    def __init__(self) -> None:
        self._lost = 0.0
        self._due = -inf

    def seconds(self) -> float:
        if (now := monotonic()) > self._due:
            self._lost, self._due = now - thread_time(), now + _EXACT_EVERY_SECONDS
        return now - self._lost
