"""Writes that wait for the end of a stretch of work, and then go one after another."""

from collections.abc import Callable
from typing import Final, final

MOST_GATHERED_BYTES: Final = 16 * 1024  # More goes at once, so that a slow reader is noticed.


@final
class Outbox:
    """
    Inside `with`, its writers gather what they are given. A system call leaves the caches cold, so
    work that none breaks up is quicker, and each socket then needs only one. `postponed` counts
    those calls, for whoever caused one must still pay for it.
    """

    def __init__(self) -> None:
        self.held = False
        self.postponed = 0
        self._writers: list[Writer] = []

    def __enter__(self) -> None:
        self.held = True

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        writers, self._writers, self.held = self._writers, [], False
        for writer in writers:
            writer.flush()

    def postpone(self, writer: "Writer") -> None:
        self._writers.append(writer)
        self.postponed += 1


@final
class Writer:
    """Writes straight to a socket. Its transport's `buffer` gets what the socket does not take."""

    def __init__(
        self, send: Callable[[bytes], int], buffer: Callable[[bytes], object], outbox: Outbox
    ) -> None:
        self.buffering = False  # The transport has something that must go first.
        self._send = send
        self._buffer = buffer
        self._outbox = outbox
        self._gathered = b""

    def write(self, data: bytes) -> None:
        first = not self._gathered
        self._gathered = data if first else self._gathered + data
        if self.buffering or not self._outbox.held or len(self._gathered) > MOST_GATHERED_BYTES:
            self.flush()
        elif first:
            self._outbox.postpone(self)

    def flush(self) -> None:
        data, self._gathered = self._gathered, b""
        try:
            sent = self._send(data) if data and not self.buffering else 0
        except OSError:  # It is full or broken, and Twisted knows what to do about either.
            sent = 0
        if sent < len(data):
            self._buffer(data[sent:])
