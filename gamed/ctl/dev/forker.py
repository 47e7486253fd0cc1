"""
The process that imports gamed once, and forks a daemon from itself for each save.

It has one daemon at a time. When the supervisor ends, however that comes about, it ends the daemon
and deletes the data.
"""

import gc
import inspect
import os
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from select import select
from typing import NoReturn

from gamed.ctl.dev import pipes
from gamed.ctl.dev.faults import HALTED
from gamed.ctl.dev.project import Project

STOP_SECONDS = 5


def main(project: Project, folder: Path) -> None:
    from twisted.internet import selectreactor

    selectreactor.install()  # Unlike an epoll, it leaves nothing of one daemon to the next.

    from gamed.ctl.dev.daemon import run

    # pydantic does this for a game's options. The first time, it loads all lazy modules.
    inspect.getmodule(inspect.currentframe())
    gc.freeze()
    for descriptor in (pipes.WAKE, pipes.ORDERS, pipes.REPORTS):
        os.set_inheritable(descriptor, False)
    while asked := os.read(pipes.WAKE, 4096):
        if pipes.AFRESH in asked:
            shutil.rmtree(folder / pipes.DATA, ignore_errors=True)
        pipes.report("starting")
        _look_after(partial(run, project, folder))


def _look_after(daemon: Callable[[], NoReturn]) -> None:
    """Runs it until it ends, or until the supervisor wants another or has gone."""
    ended, held = os.pipe()
    if not (pid := os.fork()):
        os.setsid()  # So that whatever the game starts can be ended with it.
        daemon()
    os.close(held)
    if replaced := pipes.WAKE in select([ended, pipes.WAKE], [], [])[0]:
        os.kill(pid, signal.SIGTERM)
        select([ended], [], [], STOP_SECONDS)
    os.close(ended)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if not (replaced or status == HALTED):
        cause = signal.strsignal(-status) if status < 0 else f"Exit status {status}"
        pipes.report("fault", title="The game's process has ended", traceback=cause)


if __name__ == "__main__":
    os.setsid()  # Ctrl-C is for the supervisor alone.
    drop_in, temporary = map(Path, sys.argv[1:])
    try:
        main(Project(drop_in), temporary)
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
