"""Runs a backup in a child process. In a thread, copying PostgreSQL's rows would hold up ticks."""

import os
import sys
from contextlib import suppress
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.error import ProcessDone, ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from gamed.service.backups.job import Job
from protocols.refusal import Refusal

COMPLAINT_BYTES = 1000


def in_child(reactor: Any, job: Job) -> Deferred[None]:
    """It fails with `Refusal`. Cancelling it kills the child."""
    child = _Child(job)
    command = [sys.executable, "-P", "-m", Job.__module__]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    reactor.spawnProcess(child, sys.executable, command, environment)
    return child.ended


class _Child(ProcessProtocol):
    transport: Any

    def __init__(self, job: Job) -> None:
        self.ended: Deferred[None] = Deferred(self._kill)
        self._job = job
        self._complaint = b""

    def connectionMade(self) -> None:
        self.transport.write(self._job.model_dump_json().encode())
        self.transport.closeStdin()

    def errReceived(self, data: bytes) -> None:
        self._complaint = (self._complaint + data)[-COMPLAINT_BYTES:]

    def processEnded(self, reason: Failure) -> None:
        if self.ended.called:
            return
        if reason.check(ProcessDone):
            self.ended.callback(None)
        else:
            last_line = self._complaint.decode(errors="replace").strip().rpartition("\n")[2]
            self.ended.errback(Refusal("storage", last_line or reason.getErrorMessage()))

    def _kill(self, _: Deferred[None]) -> None:
        with suppress(ProcessExitedAlready):
            self.transport.signalProcess("KILL")
