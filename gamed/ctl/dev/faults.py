"""
Ends the daemon at a game's first fault, with its traceback.

A service would close the room, and so delete its checkpoint. Ending as if killed leaves the last
one in the database, for the next daemon.
"""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile
from pathlib import Path
from traceback import FrameSummary, TracebackException
from typing import NoReturn

from twisted.logger import LogEvent, formatEvent

from gamed.ctl.dev.pipes import report

HALTED = 3  # The exit status of a daemon that has said why.
STUCK_SECONDS = 5  # Of processor time, so that a debugger may wait as long as it likes.

_RECOVERY = "gamed.persistence.recovery"


class Faults:
    """A log observer that halts at any exception. Tracebacks begin where they enter `source`."""

    def __init__(self, source: Path) -> None:
        self._source = source

    def __call__(self, event: LogEvent) -> None:
        if failure := event.get("log_failure"):
            self.halt(formatEvent(event) or "The game failed", failure.value)
        if event.get("log_namespace") == _RECOVERY and (error := sys.exception()):
            self.halt("The checkpoint no longer loads", error)

    @contextmanager
    def halting(self, title: str) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.halt(title, error)

    def halt(self, title: str, error: BaseException) -> NoReturn:
        try:
            report("fault", title=title, traceback=self._traceback(error))
        finally:
            os._exit(HALTED)

    def _traceback(self, error: BaseException) -> str:
        told = TracebackException.from_exception(error)
        told.stack[:] = [*dropwhile(self._is_foreign, told.stack)] or told.stack
        return "".join(told.format()).rstrip()

    def _is_foreign(self, frame: FrameSummary) -> bool:
        file = Path(frame.filename)
        return "site-packages" in file.parts or not file.is_relative_to(self._source)


def expect_turn() -> None:
    """Unless it is called again in time, whatever is running raises an exception."""
    signal.signal(signal.SIGVTALRM, _stuck)
    signal.setitimer(signal.ITIMER_VIRTUAL, STUCK_SECONDS)


def _stuck(*_: object) -> NoReturn:
    raise TimeoutError(f"this has been running for {STUCK_SECONDS} s, and may never end")
