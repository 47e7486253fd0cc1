"""Keeps a child process from outliving its parent."""

import subprocess
from signal import Signals

_WAIT_AND_KILL = 'read released || { kill -s "$1" "$2"; kill -s CONT "$2"; }'


class Leash:
    """
    Sends a process a signal when this one ends, however that comes about.

    It is a shell that waits for the end of a pipe. Linux's own signal on a parent's death would
    come when the thread that started the child ends.
    """

    def __init__(self, pid: int, ending: Signals) -> None:
        self._shell = subprocess.Popen(
            ["sh", "-c", _WAIT_AND_KILL, "leash", ending.name.removeprefix("SIG"), str(pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def release(self) -> None:
        """For when the process has ended, since another may get its id."""
        if self._shell.returncode is None:
            self._shell.communicate(b"\n")
