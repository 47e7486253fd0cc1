"""
Two short cuts past Twisted, which spends more on a small message than a game does.

Both use its private names, so setup.cfg bounds its version, and tests/protocols/test_shortcuts.py
holds them equal to the ordinary path. Anything unusual is left to that path.
"""

import time
from collections.abc import Callable
from typing import Any

from twisted.internet import tcp
from twisted.logger import Logger

# When messages come faster than this, waking for each costs more than handling it.
BUSY_EVENTS, BUSY_SECONDS = 100, 0.1
NAP_SECONDS = 0.005

_log = Logger()


def direct_writer(transport: Any) -> Callable[[bytes], object]:
    """
    A `write` that sends at once when nothing is waiting to go first. Twisted would ask epoll to
    say when the socket is writable, and then ask it to stop: two more system calls each time.
    """
    write: Callable[[bytes], object] = transport.write
    if type(transport) not in (tcp.Server, tcp.Client):
        return write  # Under TLS or a wrapper, these may not be the bytes to send.
    plain: Any = transport

    def write_directly(data: bytes) -> None:
        waiting = plain._tempDataLen or plain.dataBuffer
        if plain.connected and not (waiting or plain._writeDisconnected or plain._aborting):
            try:  # noqa: SIM105
                data = data[plain.socket.send(data) :]
            except OSError:  # It is full or broken, and Twisted knows what to do about either.
                pass
        if data:
            write(data)

    return write_directly


class Poller:
    """
    The epoll reactor's `doIteration`, without the legacy log context that it builds for each event.
    While busy it naps before it looks, and so takes many messages for each waking. A nap never
    delays a timer, and what arrives during one is read before the timer fires.
    """

    def __init__(self, reactor: Any, sleep: Callable[[float], object] = time.sleep) -> None:
        self._reactor = reactor
        self._sleep = sleep
        self._busy = False
        self._events = 0
        self._counted_from = self._polled_at = reactor.seconds()

    def __call__(self, timeout: float | None) -> None:
        reactor = self._reactor
        if self._busy and timeout != 0:
            nap = max(0, self._polled_at + NAP_SECONDS - reactor.seconds())
            self._sleep(nap if timeout is None else min(nap, timeout))
            timeout = None if timeout is None else max(0, timeout - nap)
        selectables, handle = reactor._selectables, reactor._doReadOrWrite
        events = reactor._poller.poll(timeout, len(selectables))
        self._count(len(events))
        for descriptor, event in events:
            if selectable := selectables.get(descriptor):
                try:
                    handle(selectable, descriptor, event)
                except Exception:  # In `connectionLost`, since `handle` catches the rest.
                    _log.failure("A connection failed as it closed")

    def _count(self, events: int) -> None:
        self._polled_at = now = self._reactor.seconds()
        self._events += events
        if (elapsed := now - self._counted_from) >= BUSY_SECONDS:
            self._busy = self._events / elapsed >= BUSY_EVENTS / BUSY_SECONDS
            self._events, self._counted_from = 0, now


def hasten(reactor: Any) -> None:
    if type(reactor).__name__ == "EPollReactor":
        reactor.doIteration = Poller(reactor)
